# The planner hooks beside a new install, foreign tables, other
# extensions' hooks, and other tables that come and go.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql sql_error answers clients test_module);

my $node = new_node('planner_hook', 'enable_seqscan = off', 'enable_bitmapscan = off');
$node->start;

my $tables = join '', map {
	"CREATE TABLE ${_}_keyed (id $_ PRIMARY KEY, due timestamptz DEFAULT '2026-01-01');
		INSERT INTO ${_}_keyed VALUES (${_}_lower_bound('2025-01-01')), (${_}_lower_bound('2300-01-01'));"
} qw(ulid ulid_flake);

# One connection throughout, so that anything remembered would show.
my $session = $node->background_psql('postgres');

sub by_index
{
	my ($name, @queries) = @_;
	for my $type (qw(ulid ulid_flake))
	{
		for my $query (map { s/\$type/$type/gr } @queries)
		{
			like(
				$session->query_safe(
					"EXPLAIN SELECT count(*) FROM $query; SELECT count(*) FROM $query"),
				qr/Index Cond: .*\n1\z/s,
				"$name: $query");
		}
	}
	return;
}

my $united = '(TABLE $type_keyed UNION ALL SELECT * FROM $type_keyed WHERE false) s';
my @operators = (
	'$type_keyed WHERE id >= now()',
	q{$type_keyed WHERE id < timestamptz '2026-01-01'},
	'$type_keyed WHERE id >= (SELECT now())',
	"$united WHERE id >= now()",
	"generate_series(now(), now(), '1 day') t JOIN $united ON id >= t");
my $function = '$type_keyed WHERE $type_timestamp(id) >= now()';

$session->query_safe("CREATE EXTENSION ulid; $tables");
by_index('installed', @operators, $function);

# A function that has only the name of one of ours is not called for bounds.
is( $session->query_safe(
		q{BEGIN; ALTER FUNCTION ulid_time_bound(date, boolean, boolean) RENAME TO moved;
		CREATE FUNCTION ulid_time_bound(date, boolean, boolean) RETURNS ulid
			IMMUTABLE LANGUAGE sql AS 'SELECT NULL::ulid';
		SELECT count(*) FROM ulid_keyed WHERE ulid_timestamp(id) >= current_date; ROLLBACK}),
	1,
	'a function with a name of ours is not called');

$session->query_safe(
	'SET client_min_messages = error; DROP EXTENSION ulid CASCADE; DROP TABLE ulid_keyed, ulid_flake_keyed'
);
is( $session->query_safe(
		q{CREATE FUNCTION ulid_timestamp(int) RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql
			AS 'BEGIN RETURN to_timestamp($1); END';
		SELECT count(*) FROM pg_attribute WHERE attrelid = 'pg_am'::regclass AND attnum > 0
			AND ulid_timestamp(attnum) <= to_timestamp(2)}),
	2,
	'dropped: a function of the same name is left alone');

$session->query_safe(
	"CREATE SCHEMA elsewhere; SET search_path = elsewhere; CREATE EXTENSION ulid; $tables");
by_index('installed again', @operators, $function);
$session->quit;

my ($host, $port) = ($node->host, $node->port);
for my $type (qw(ulid ulid_flake))
{
	my $remote = qq{BEGIN; SET search_path = elsewhere; CREATE EXTENSION postgres_fdw;
		CREATE SERVER loop FOREIGN DATA WRAPPER postgres_fdw
			OPTIONS (host '$host', port '$port', dbname 'postgres', extensions 'ulid');
		CREATE USER MAPPING FOR CURRENT_USER SERVER loop;
		CREATE FOREIGN TABLE remote (id $type, due timestamptz) SERVER loop OPTIONS (table_name '${type}_keyed');};
	answers($node,
		$remote . q{SELECT id > due, id > due AND count(*) > 0 FROM remote GROUP BY 1 ORDER BY 1},
		"f|f\nt|t", "$type: a remote server can group by a comparison");
	like(
		sql($node,
			$remote . "EXPLAIN (VERBOSE) SELECT FROM remote WHERE id::timestamptz < '2026-01-01'"),
		qr/Remote SQL: .*id::timestamp.*id <= /,
		"$type: it gets both the bound and the qual, for whichever index it has");
}

sql($node, q{ALTER DATABASE postgres SET search_path = elsewhere});

# The planner removes this join, and the module then sets up another table.
my $module = test_module('other_hooks');
for my $first ($module, 'ulid')
{
	my $query = "LOAD '$first'; LOAD '$module'; LOAD 'ulid';
		SELECT count(*) FROM ulid_flake_keyed k LEFT JOIN users u
			ON u.id = 1 AND ulid_flake_timestamp(k.id) >= u.joined";
	my $name = $first eq 'ulid' ? 'loaded first' : 'loaded second';

	sql($node,
		'CREATE TABLE users (id int PRIMARY KEY, joined timestamptz); CREATE INDEX ON users (joined)'
	) if $first eq $module;
	answers($node, $query, 2, "$name: a table can be set up while paths are made");

	# Newer minor releases set up the remaining table again after they remove a join.
	like(
		join(' ', sql_error($node, $query) =~ /NOTICE:  00000: (\w+) hook/g),
		qr/\A(?:relation ){2,}pathlist relation upper upper\z/,
		"$name: the other hooks are called");
}

answers(
	$node,
	"LOAD 'ulid'; LOAD '@{[ test_module('put_back') ]}';"
	  . slurp_file('test/data/borrowed_fields.sql'),
	"10\n10\n10\n10",
	'the hook puts back every field that it borrows');

# Citus learns from the planned query which columns a join needs, and sends NULL for the rest.
sql($node, q{CREATE TABLE stored (id ulid PRIMARY KEY, other ulid,
	at timestamptz CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)))});
my $reader = test_module('read_columns');
for my $join (
	'stored s, users u WHERE s.at > now()',
	'stored s, stored t WHERE ulid_timestamp(t.id) < now() AND s.other IS NULL OR s.at > now() AND t.other IS NULL'
  )
{
	like(sql_error($node, "LOAD '$reader'; SELECT FROM $join"),
		qr/column 3/, "a stored time stays in the query's tree: $join");
}

# A new connection has to read from the catalogs whatever the planner looks up.
sub pages_to_plan
{
	my ($pages) = sql(
		$node, q{EXPLAIN (BUFFERS, SUMMARY) SELECT * FROM mine
			WHERE ulid_timestamp(id) BETWEEN '2026-01-05' AND '2026-01-06'}
	) =~ /Planning:\s+Buffers: shared hit=(\d+)/ or BAIL_OUT('EXPLAIN shows no pages');
	return $pages;
}

sql($node, q{CREATE TABLE mine (id ulid PRIMARY KEY, x int); CREATE INDEX ON mine (x) WHERE x > 0;
	CREATE TABLE theirs (id ulid, k int) PARTITION BY LIST (k);
	SELECT format('CREATE TABLE theirs_%s PARTITION OF theirs FOR VALUES IN (%1$s)', k)
	FROM generate_series(1, 100) k \gexec});
my (undef, $before) = map { pages_to_plan() } 1 .. 2;
sql($node, 'CREATE INDEX ON theirs (ulid_timestamp(id))');
my (undef, $after) = map { pages_to_plan() } 1 .. 2;
cmp_ok($after, '<', $before + 50, q{another table's 100 indexes on the time are not looked at});

sql($node, 'CREATE TABLE parent (id ulid); CREATE TABLE stays () INHERITS (parent)');
ok( clients(
		$node, 4, 400, q{\if :client_id = 0
		CREATE TABLE goes () INHERITS (parent);
		DROP TABLE goes;
		\else
		SELECT * FROM parent WHERE ulid_timestamp(id) BETWEEN now() - interval '1 day' AND now();
		\endif
		}),
	'a parent can be read while its children are dropped');

done_testing();
