# Helpers for the tests that run servers.
package UlidTest;

use strict;
use warnings;

use Cwd qw(getcwd);
use Exporter qw(import);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

our @EXPORT_OK = qw(new_node start_node sql sql_error answers major clients
  in_workers test_module store_sample sample_state @GENERATORS);

# Every generator that reads the clock.
our @GENERATORS = qw[gen_ulid() gen_ulid_monotonic() gen_ulid_monotonic_random()
  gen_ulid_monotonic_shared() gen_ulid_flake() gen_ulid_flake_scalable(3)
  gen_uuid_v1() gen_ulid_v7()];

# A server that has not started yet; the settings are lines of its configuration.
sub new_node
{
	my ($name, @settings) = @_;
	my $node = PostgreSQL::Test::Cluster->new($name);
	$node->init(
		allows_streaming => 'logical',
		extra => [ '--encoding=UTF8', '--no-locale' ]);
	$node->append_conf(
		'postgresql.conf',
		join "\n",
		'shared_buffers = 128MB',
		'max_connections = 50',
		'max_wal_size = 1GB',
		'log_statement = none',
		'autovacuum = off',
		'jit = off',
		'TimeZone = UTC',
		@settings);
	return $node;
}

# A running server with the extension in its database "postgres".
sub start_node
{
	my @arguments = @_;
	my $node = new_node(@arguments);
	$node->start;
	sql($node, 'CREATE EXTENSION ulid');
	return $node;
}

sub sql
{
	my ($node, $sql, $database) = @_;
	return $node->safe_psql($database // 'postgres', $sql);
}

# What a statement writes to stderr, with its SQLSTATE.
sub sql_error
{
	my ($node, $sql, $database) = @_;
	my (undef, undef, $stderr) =
	  $node->psql($database // 'postgres', "\\set VERBOSITY verbose\n$sql");
	return $stderr;
}

# Tests that a query gives this output.
sub answers
{
	my ($node, $sql, $expected, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is(sql($node, $sql), $expected, $name);
}

sub major
{
	my ($node) = @_;
	return int(sql($node, 'SHOW server_version_num') / 10_000);
}

# Runs a script on several connections at once; true if none met an error.
sub clients
{
	my ($node, $connections, $times, $script, @options) = @_;
	my $ran = IPC::Run::run(
		[
			'pgbench', '--no-vacuum',
			'--file=-', '--jobs=2',
			"--client=$connections", "--transactions=$times",
			@options, $node->connstr('postgres')
		],
		'<',
		\$script,
		'>&',
		\my $output);
	diag $output if !$ran;
	return $ran;
}

# Settings under which workers alone scan any table.
sub in_workers
{
	return 'SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0;
		SET min_parallel_table_scan_size = 0;
		SET parallel_leader_participation = off;';
}

# Builds a library in test/modules, and gives its path.  PGXS chooses the suffix.
sub test_module
{
	my ($name) = @_;
	system_or_bail('make', '-C', 'test/modules', "MODULES=$name");
	my ($library) = grep { -f } glob "test/modules/$name.{so,dylib}";
	return getcwd() . "/$library";
}

sub store_sample
{
	my ($node, $database) = @_;
	sql($node, "CREATE DATABASE $database");
	return sql($node, slurp_file('test/data/sample.sql'), $database);
}

sub sample_state
{
	my ($node, $database) = @_;
	return sql($node, slurp_file('test/data/sample_state.sql'), $database);
}

1;
