# Where an id is a hypertable's dimension, TimescaleDB misreads comparisons with
# it.  Our bounds must not be among them, however they would reach it.

use strict;
use warnings;

use Engine qw(timescaledb_node);
use Test::More;
use UlidTest qw(sql answers major);

my $node = timescaledb_node();

# Five ids share each of these times.  One is a chunk's edge.
sql($node, q{CREATE ROLE reader; CREATE TABLE one AS SELECT 1 AS n;
	CREATE TABLE twin AS SELECT gen_ulid_v7(at)::uuid AS id, at
	FROM generate_series(timestamptz '2026-01-03', '2026-01-07', '12 hours') day,
		unnest('{-1 ms,0,1 ms}'::interval[]) step, generate_series(1, 5),
		LATERAL (SELECT day + step) t (at)});

my @instants = map { "timestamptz '2026-01-05 $_'" } qw(00:00 12:00);

# Pairs of conditions, for the hypertable and for the twin.
sub conditions
{
	my ($time) = @_;
	my @forms;
	for my $at (@instants)
	{
		my ($first, $last) = split /\|/,
		  sql($node, "SELECT min(id::text), max(id::text) FROM twin WHERE at = $at");
		push @forms, (map { "@ $_ $at" } qw(< <= = >= >)),
		  "@ <= $at AND id > '$first'", "@ >= $at AND id < '$last'",
		  "@ IN ($at, NULL) AND id > '$first'",
		  "(@, id) <= ($at, '$last') AND id > '$first'";
	}
	return map { [ s/@/$time/r, s/@/at/r ] } @forms;
}

# Each of these has the rows of "hyper" once.
my @sources = (
	'hyper',
	'hyper JOIN plain USING (id)',
	'plain JOIN hyper USING (id)',
	'parted JOIN hyper USING (id)',
	'(SELECT id FROM hyper UNION ALL SELECT id FROM plain WHERE false) s',
	'(SELECT id FROM empty UNION ALL SELECT id FROM hyper) s',
	'(SELECT DISTINCT id FROM hyper) s',
	'(SELECT DISTINCT id FROM plain WHERE id IN (SELECT id FROM hyper)) s',
	'(WITH w AS (SELECT id FROM hyper) SELECT DISTINCT id FROM w) s',
	'(SELECT DISTINCT id FROM inlined()) s',
	'barrier');

# Bounds are added when a query's first table is set up, so one is put before each.
push @sources, map { "one, $_" } @sources;

my $delete =
  'BEGIN; WITH d AS (DELETE FROM hyper WHERE @ RETURNING 1) SELECT count(*) FROM d; ROLLBACK';

# The conditions that give a wrong count, though the count is right without our planning.
sub spoiled
{
	my ($statement, @conditions) = @_;
	my $counts = sub {
		my ($switch, @statements) = @_;
		return split /\n/,
		  sql($node, join ';', "SET ulid.enable_time_planning = $switch", @statements);
	};
	my @right = $counts->('off', map { "SELECT count(*) FROM twin WHERE $_->[1]" } @conditions);
	my @statements = map { $statement =~ s/@/$_->[0]/r } @conditions;
	my @on = $counts->('on', @statements);
	my @off = $counts->('off', @statements);
	my @comparable = grep { $off[$_] == $right[$_] } keys @conditions;

	@comparable >= @conditions / 2 or BAIL_OUT("$statement: TimescaleDB is mostly wrong by itself");
	return join "\n", map { $conditions[$_][0] } grep { $on[$_] != $right[$_] } @comparable;
}

my @uuid_times =
  ('ulid_timestamp(id::ulid)', major($node) >= 18 ? 'uuid_extract_timestamp(id)' : ());
for my $case (
	[ ulid => q{, partition_func => 'ulid_partition_time'}, 'ulid_timestamp(id)' ],
	[ ulid => q{, partition_func => 'ulid_timestamp'}, 'id::timestamptz' ],
	[ uuid => '', @uuid_times ])
{
	my ($type, $function, @times) = @$case;
	my $name = "$type$function";
	my @conditions = map { conditions($_) } @times;

	sql($node, "CREATE TABLE hyper (id $type PRIMARY KEY CHECK (uuid_is_v7(id::uuid)));
		SELECT create_hypertable('hyper', by_range('id', interval '1 day' $function));
		INSERT INTO hyper SELECT id FROM twin;
		CREATE TABLE plain (LIKE hyper INCLUDING CONSTRAINTS); INSERT INTO plain TABLE hyper;
		CREATE TABLE empty (LIKE plain);
		CREATE TABLE parted (LIKE plain) PARTITION BY RANGE (id);
		CREATE TABLE early PARTITION OF parted
			FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-05')::$type);
		CREATE TABLE late PARTITION OF parted
			FOR VALUES FROM (ulid_lower_bound('2026-01-05')::$type) TO (MAXVALUE);
		INSERT INTO parted TABLE hyper;
		CREATE VIEW barrier WITH (security_barrier) AS TABLE hyper;
		CREATE FUNCTION inlined() RETURNS SETOF hyper STABLE LANGUAGE sql AS 'TABLE hyper';
		GRANT SELECT ON hyper TO reader; ALTER TABLE hyper ENABLE ROW LEVEL SECURITY");

	is(spoiled("SELECT count(*) FROM $_ WHERE @", @conditions), '', "$name: $_") for @sources;
	is(spoiled($delete, @conditions), '', "$name: DELETE");
	is( spoiled(
			'BEGIN; CREATE POLICY p ON hyper USING (@); SET ROLE reader; SELECT count(*) FROM hyper; ROLLBACK',
			@conditions),
		'',
		"$name: a policy");

	# Core reduces this OR to its second part, for the arm that has the constant.
	my $arms = '(SELECT id, 0::ulid_flake AS flake FROM hyper
		UNION ALL SELECT id, 1::ulid_flake FROM empty) s';
	is( spoiled(
			"SELECT count(*) FROM one, $arms WHERE flake::timestamptz > '2025-01-01' OR (@)",
			@conditions),
		'',
		"$name: an OR that starts with a flake");

	my $filter = "WHERE $times[0] >= $instants[1]";
	like(
		sql($node,
			"SET enable_seqscan = off; SET enable_bitmapscan = off; EXPLAIN SELECT FROM $_ $filter"
		),
		qr/_chunk .*\n *Index Cond: [(]+id >=/,
		"$name: each chunk's key serves a filter on $_"
	) for 'hyper', sql($node, q{SELECT max(c::text) FROM show_chunks('hyper') c});
	unlike(sql($node, "EXPLAIN SELECT FROM parted $filter"),
		qr/ on early/, "$name: a query with no hypertable prunes its partitions");

	if ($type eq 'uuid')
	{
		answers(
			$node, "SELECT count(*) FROM hyper WHERE id::ulid >= timestamptz '-infinity';
			SELECT count(*) FROM hyper WHERE id::ulid IN (ulid_lower_bound($instants[0]), ulid_upper_bound($instants[0]));
			SELECT count(*) FROM plain JOIN (SELECT DISTINCT id FROM hyper) s USING (id)
			WHERE plain.id::ulid = ulid_lower_bound($instants[0])",
			"135\n0\n0", 'a cast of a uuid takes an id of any version');
	}

	# The five ids of one instant, less the first.
	my ($first, $last) = split /\|/,
	  sql($node, "SELECT min(id::text), max(id::text) FROM twin WHERE at = $instants[0]");
	answers($node, "SELECT count(*) FROM hyper WHERE id > '$first' AND id::ulid <= $_",
		4, "$name: the operator for a time, with $_")
	  for $instants[0], "$instants[0] + (now() - now())";
	my $page = $delete =~ s/@/id > '$first' AND id <= '$last'/r;
	answers($node, $page, 0, "$name: TimescaleDB misreads a user's own two bounds");
	answers(
		$node, "SET timescaledb.enable_constraint_exclusion = off; $page",
		4, "$name: but not with the setting that the changelog gives");

	sql($node, q{ALTER TABLE hyper DISABLE ROW LEVEL SECURITY;
		ALTER TABLE hyper SET (timescaledb.compress, timescaledb.compress_orderby = 'id');
		SELECT compress_chunk(chunk) FROM show_chunks('hyper') chunk});
	is(spoiled($_, @conditions), '', "$name, compressed: $_")
	  for 'SELECT count(*) FROM hyper WHERE @', $delete;

	sql($node, 'DROP TABLE hyper CASCADE; DROP TABLE plain, empty, parted');
}

done_testing();
