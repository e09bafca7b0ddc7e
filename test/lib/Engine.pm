# Servers that have another extension, such as Citus.  All of them listen on
# private sockets only, and none reports home.
package Engine;

use strict;
use warnings;

use Exporter qw(import);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node start_node sql);

our @EXPORT_OK = qw(require_engine citus_node citus_cluster timescaledb_node);

# Skips the whole test unless the installation has this extension.
sub require_engine
{
	my ($name) = @_;
	my ($shared) = run_command([ $ENV{PG_CONFIG}, '--sharedir' ]);
	my $control = "$shared/extension/$name.control";
	plan skip_all => "$name is not installed" if !-f $control;
	diag "$name ", slurp_file($control) =~ /^default_version\s*=\s*'(.*)'/m;
	return;
}

sub citus_node
{
	my ($name) = @_;
	my $node = new_node(
		$name,
		'shared_preload_libraries = citus',
		'max_connections = 100',
		'client_min_messages = warning',
		'max_worker_processes = 16',
		'citus.shard_count = 4',
		'citus.enable_statistics_collection = off',
		q{citus.node_conninfo = 'sslmode=disable'});
	$node->append_conf('postgresql.conf', sprintf q{citus.local_hostname = '%s'}, $node->host);
	$node->start;
	sql($node, 'CREATE EXTENSION citus');
	return $node;
}

# A coordinator and its two workers, without this extension.
sub citus_cluster
{
	require_engine('citus');
	my ($coordinator, @workers) = map { citus_node($_) } qw(coordinator worker_1 worker_2);
	my $call = q{SELECT %s('%s', %d)};
	sql($coordinator, sprintf $call,
		'citus_set_coordinator_host', $coordinator->host, $coordinator->port);
	sql($coordinator, sprintf $call, 'citus_add_node', $_->host, $_->port) for @workers;
	return ($coordinator, @workers);
}

# With no background workers, a policy runs only when a test calls it.  Parallel
# ones would be started for each of the thousands of queries on compressed chunks.
sub timescaledb_node
{
	require_engine('timescaledb');
	my $node = start_node(
		'timescaledb',
		'shared_preload_libraries = timescaledb',
		'timescaledb.max_background_workers = 0',
		'timescaledb.telemetry_level = off',
		'max_parallel_workers_per_gather = 0',
		'client_min_messages = error');
	sql($node, 'CREATE EXTENSION timescaledb');
	return $node;
}

1;
