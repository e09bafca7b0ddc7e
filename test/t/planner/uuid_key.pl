# The manual's tables with a uuid key: the first query of a new connection uses the
# primary key's index, with no superuser and no setting.

use strict;
use warnings;

use Manual qw(examples run_example ran_every_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql major);

# The test counts the rows that its own connection reads, so it allows no workers.
my $node = new_node('uuid_key', 'max_parallel_workers_per_gather = 0');
my $dump = PostgreSQL::Test::Utils::tempdir() . '/dump';
$node->start;
sql($node, 'CREATE ROLE owner LOGIN; CREATE ROLE reader LOGIN');

my ($in_readme) = examples('README.md', 'Keep your `uuid` key');
my ($stored, $rows) = examples('docs/time.md', 'On a `uuid` column');
my ($virtual) = examples('docs/time.md', 'A time column that takes no space', 'sql pg18');

# The manual inserts a row every ten minutes, from 1 January to 1 March 2026.
my $one_day = q{created_at >= '2026-02-10' AND created_at < '2026-02-11'};
my %queries = (
	'a range' => [ "SELECT count(*) FROM events WHERE $one_day", 24 * 6 ],
	'the newest row' => [
		'SELECT created_at FROM events ORDER BY created_at DESC LIMIT 1', '2026-03-01 00:00:00+00'
	],
	'min()' => [ 'SELECT min(created_at) FROM events', '2026-01-01 00:00:00+00' ],
	'a join that names another table first' =>
	  [ "SELECT count(*) FROM one_row, events WHERE $one_day", 24 * 6 ]);

# Each call is a new connection.
sub as_role
{
	my ($role, $database, $sql) = @_;
	return $node->safe_psql($database, $sql, extra_params => [ '-U', $role ]);
}

sub new_database
{
	my ($database) = @_;
	sql($node, "CREATE DATABASE $database OWNER owner");
	return $database;
}

sub create_events
{
	my ($database, $example, $partitions) = @_;

	as_role('owner', new_database($database), 'CREATE EXTENSION ulid');
	run_example($node, $database, $example, '-U', 'owner');
	as_role(
		'owner', $database, "$partitions $rows->{code}
		CREATE TABLE one_row AS SELECT 1 AS n;
		ANALYZE one_row;
		GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader");
	return;
}

# The query's result, and how many rows it read.
sub first_query
{
	my ($database, $query) = @_;
	return split /\n/, as_role(
		'reader', $database, "BEGIN; $query;
		SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ '^events'");
}

sub uses_index
{
	my ($database, $when) = @_;

	for my $name (sort keys %queries)
	{
		my ($query, $expected) = @{ $queries{$name} };
		my ($result, $read) = first_query($database, $query);

		is($result, $expected, "$when: $name has the right result");
		ok($read > 0 && $read < 200, "$when: $name uses the index") or diag "it read $read rows";
	}
	return;
}

sub restored_copy
{
	my ($database) = @_;
	my $copy = new_database("${database}_restored");

	system_or_bail('pg_dump', '-Fc', '-U', 'owner', '-f', $dump, $node->connstr($database));
	system_or_bail('pg_restore', '--exit-on-error', '-U', 'owner', '-d', $node->connstr($copy),
		$dump);
	return $copy;
}

sub check_first_queries
{
	my ($database) = @_;

	uses_index($database, $database);
	uses_index(restored_copy($database), "$database, restored and not analyzed");
	return;
}

sub check_table
{
	my ($database, $example) = @_;
	my ($query, $expected) = @{ $queries{'a range'} };

	create_events($database, $example, '');
	check_first_queries($database);

	as_role('owner', $database, 'DROP STATISTICS events_time');
	my ($result, $read) = first_query($database, $query);
	is($result, $expected, "$database: without the statistics, the result is the same");
	cmp_ok($read, '>', 8000, "$database: but the table is scanned");
	return;
}

sub check_partitions
{
	my ($database, $example) = @_;
	my $code = $example->{code} =~ s/^\);$/) PARTITION BY RANGE (id);/mr;
	my ($statistics) = $code =~ /^(CREATE STATISTICS .*)/m;
	my $explain = "EXPLAIN $queries{'a range'}[0]";
	my $direct = "SELECT count(*) FROM events_new WHERE $one_day";

	create_events(
		$database, { %{$example}, code => $code }, q{
		CREATE TABLE events_old PARTITION OF events
			FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-02-01'));
		CREATE TABLE events_new PARTITION OF events
			FOR VALUES FROM (ulid_lower_bound('2026-02-01')) TO (MAXVALUE);});
	check_first_queries($database);
	unlike(as_role('reader', $_, $explain), qr/events_old/, "$_: the other partition is pruned")
	  for $database, "${database}_restored";

	cmp_ok((first_query($database, $direct))[1],
		'>', 4000, "$database: the parent's statistics do not help a query on a partition");
	as_role('owner', $database, $statistics =~ s/events/events_new/gr);
	cmp_ok((first_query($database, $direct))[1], '<', 200, "$database: its own do");

	# Here core loads the library anyway, to read a partition's CHECK, but too late to prune.
	as_role('owner', $database, 'DROP STATISTICS events_time');
	like(as_role('reader', $database, $explain),
		qr/events_old/, "$database: without the statistics, nothing is pruned");
	return;
}

is(index($in_readme->{code}, $stored->{code}), 0, 'the README gives the same table');
check_table('stored', $stored);
check_partitions('stored_partitions', $stored);

# The recipe for an existing table, on the same rows as the others.
my ($old_table, $far_apart, $change) =
  map { $_->{code} =~ s/payments/events/gr } examples('docs/time.md', 'Change an existing table');
create_events('changed', { page => 'docs/time.md', code => $old_table =~ s/^INSERT.*//mr }, '');
is(as_role('owner', 'changed', $far_apart), 59 * 24 * 6 + 1, "times unlike the ids' are counted");
as_role('owner', 'changed', $change);
check_first_queries('changed');

if (major($node) < 18)
{
	Test::More->builder->skip('needs PostgreSQL 18: virtual columns');
	done_testing();
	exit;
}

check_table('virtual', $virtual);
check_partitions('virtual_partitions', $virtual);

ran_every_example('pg18');
done_testing();
