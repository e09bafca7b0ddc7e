# docs/partitions.md and docs/leaving.md, on pg_partman.

use strict;
use warnings;

use Engine qw(require_engine);
use Manual qw(examples steps run_example ran_every_example);
use Test::More;
use Twin;
use UlidTest qw(start_node sql sql_error answers);

require_engine('pg_partman');
my $node = start_node('pg_partman');
my $version =
  sql($node, q{SELECT default_version FROM pg_available_extensions WHERE name = 'pg_partman'});
plan skip_all => "pg_partman is $version, not 5.2 or later" if version->parse("v$version") < 'v5.2';

my ($recipe, $maintain) = examples('docs/partitions.md', 'pg_partman', 'sql pg_partman');
run_example($node, 'postgres', $recipe);

my $twin = Twin->new($node, 'logs', 'ulid');
answers(
	$node, q{
	SELECT count(DISTINCT logs.tableoid),
		bool_and(logs.tableoid::regclass::text = to_char(at, '"logs_p"YYYYMMDD'))
	FROM logs JOIN logs_twin ON logs.id = logs_twin.id},
	'4|t', 'each row is in the partition of its day');
$twin->agrees($_, 'logs') for qw(SELECT DELETE);
like(sql($node, 'INSERT INTO logs DEFAULT VALUES RETURNING id'),
	qr/\A\w{26}\z/, 'a key reads as a ULID');

sub partitions_read
{
	my ($condition) = @_;
	my $plan = sql($node, "EXPLAIN SELECT * FROM logs WHERE $condition");
	my %read = map { $_ => 1 } $plan =~ / on (logs_p\d+|logs_default) /g;
	return scalar keys %read;
}
is(partitions_read('id = ' . ($twin->edge_ids)[0] . '::ulid'), 1, 'a lookup reads one partition');
is(partitions_read("$_ >= current_date - 2 AND $_ < current_date"), 2, "two days of $_ read two")
  for 'id', 'ulid_timestamp(id)', 'id::timestamptz';

# pg_partman keeps four days ready beyond the newest row.
my $insert = q{INSERT INTO logs SELECT gen_ulid_v7(now() + days * interval '1 day'), days
	FROM unnest('{%s}'::int[]) days;};
sql($node, q{TRUNCATE logs; SELECT partman.create_partition_time('public.logs',
		ARRAY[current_date - 28, current_date - 32]::timestamptz[]);} . sprintf $insert, '-32,-28,3');
answers($node, 'SELECT count(*) FROM logs_default', 0, 'old days have partitions too');
run_example($node, 'postgres', $maintain);
answers(
	$node,
	sprintf($insert, 6)
	  . q{SELECT line FROM logs WHERE tableoid <> 'logs_default'::regclass ORDER BY id},
	"-28\n3\n6",
	'maintenance drops the old days and makes the next');

like(
	sql_error(
		$node,
		$recipe->{code} =~ s/.*(?=CREATE TABLE)//sr =~ s/logs/plain/gr =~ s/partman_keys.uuid/ulid/r
	),
	qr/Supplied column is of type ulid/,
	'without the domain, the key is refused');

{
	my ($portable) = steps('leaving', 'What replaces the functions');
	my ($leave) = examples('docs/leaving.md', 'With pg_partman', 'sql leaving-partman');
	my $drop = 'DROP EXTENSION ulid;';
	my $maintenance = 'SELECT partman.run_maintenance()';
	sql($node, 'CREATE DATABASE leaving');
	sql($node, "CREATE EXTENSION ulid; $recipe->{code} $portable" . sprintf($insert, '0,3'),
		'leaving');
	my $rows = sql($node, 'SELECT id::uuid, tableoid::regclass FROM logs ORDER BY 1', 'leaving');

	like(
		sql_error(
			$node, $leave->{code} =~ s/^UPDATE.*?;//msr =~ s/COMMIT;/$drop $maintenance/r,
			'leaving'),
		qr/(function|type) "?public.ulid.* does not exist/,
		'the trap: without the new names, maintenance stops');
	run_example($node, 'leaving', $leave);
	is(sql($node, "$drop SELECT id, tableoid::regclass FROM logs ORDER BY 1", 'leaving'),
		$rows, 'leaving keeps every row in its partition');
	run_example($node, 'leaving', $maintain);
	is( sql($node, q{INSERT INTO logs VALUES (portable.gen_ulid_v7(now() + interval '6 days'))
			RETURNING tableoid::regclass::text = to_char(now() + interval '6 days', '"logs_p"YYYYMMDD')},
			'leaving'),
		't',
		'and maintenance goes on making partitions');
}

ran_every_example('pg_partman');
ran_every_example('leaving-partman');
done_testing();
