# Having the library loaded, whenever that happens, breaks nothing that works without it.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql sql_error answers major test_module);

my $node = new_node('loaded', 'ulid.flake_node = 5', 'client_min_messages = warning');
$node->start;
sql($node, 'CREATE EXTENSION ulid');

sql($node, q{
	CREATE TABLE stored (id ulid PRIMARY KEY, k int,
		at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)));
	INSERT INTO stored SELECT ulid_lower_bound(to_timestamp(k)), k FROM generate_series(1, 2000) k;
	CREATE TABLE links (k int PRIMARY KEY, next int);
	ANALYZE stored});

# GEQO plans this.  The module sees what would be a use after free.
{
	my $joins = join ' ', map { "LEFT JOIN links l$_ ON l$_.next = s.k" } 2 .. 10;
	answers(
		$node, "LOAD 'ulid'; LOAD '@{[ test_module('put_back') ]}'; SET join_collapse_limit = 12;
		PREPARE wide AS SELECT count(*) FROM links l0 LEFT JOIN stored s ON s.k = l0.k
			LEFT JOIN links l1 ON l1.next = s.k AND ulid_timestamp(s.id) >= now() $joins;
		EXECUTE wide; EXECUTE wide", "0\n0", 'a prepared join of 12 tables runs');
}

SKIP:
{
	# Core leaves a Var of the table that it removed.  It gives 6 rows for 7.
	skip 'needs PostgreSQL without assertions: core itself fails one here', 1
	  if major($node) >= 18 && sql($node, 'SHOW debug_assertions') eq 'on';
	sql($node, q{CREATE TABLE self (id int PRIMARY KEY, at timestamptz);
		CREATE TABLE other (LIKE self);
		INSERT INTO self VALUES (1, '2026-01-02'), (2, '2026-01-04');
		INSERT INTO other VALUES (1, '2026-01-01'), (2, '2026-01-03')});
	my $query = 'SELECT count(*) FROM self a JOIN self b USING (id)
		LEFT JOIN LATERAL (TABLE other UNION ALL SELECT a.id, a.at FROM other) u ON a.at >= u.at';
	answers($node, "LOAD 'ulid'; $query", sql($node, $query), 'a self-join gives what core gives');
}

# Dropping an index calls its options function, if this connection has opened one before.
for my $drop ('EXTENSION ulid', 'SCHEMA ids')
{
	sql($node, 'DROP DATABASE IF EXISTS dropped; CREATE DATABASE dropped');
	sql($node, 'CREATE SCHEMA ids; CREATE EXTENSION ulid SCHEMA ids', 'dropped');
	my (undef, $left, $error) = $node->psql(
		'dropped', "CREATE TABLE keyed (a ids.ulid PRIMARY KEY, b ids.ulid_flake UNIQUE, n int);
		DROP $drop CASCADE; SELECT string_agg(attname, ' ') FROM pg_attribute
		WHERE attrelid = 'keyed'::regclass AND attnum > 0 AND NOT attisdropped");
	is("$left$error", 'n', "DROP $drop CASCADE takes the indexed columns");
}

# Planning the function's query is the first thing to load the library.
sql($node, q{CREATE TABLE numbers WITH (parallel_workers = 1) AS SELECT generate_series(1, 2000) n;
	CREATE FUNCTION is_stored(int) RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE
		AS 'BEGIN RETURN EXISTS (SELECT FROM stored WHERE k = $1); END'});
answers(
	$node, 'SET ulid.enable_time_planning = off; SET parallel_setup_cost = 0;
	SET max_parallel_workers = 0; SELECT count(*) FROM numbers WHERE is_stored(n);
	SHOW ulid.flake_node; SHOW ulid.enable_time_planning',
	"2000\n5\noff", 'the settings survive loading in a parallel query');

sub first_plan
{
	my ($role) = @_;
	return $node->safe_psql(
		'postgres',
		'EXPLAIN SELECT k FROM stored ORDER BY at LIMIT 1',
		extra_params => [ '-U', $role ]) =~ /(Index|Seq) Scan/;
}

sql($node, 'CREATE ROLE app LOGIN; GRANT SELECT ON stored TO app');
is(join('', first_plan('app')), 'Index', 'the first query of a connection uses the key');
$node->safe_psql(
	'postgres',
	'SELECT gen_ulid(); ALTER ROLE app SET ulid.enable_time_planning = off',
	extra_params => [qw(-U app)]);
is(join('', first_plan('app')), 'Seq', 'unless its role has turned that off');
sql($node, 'ALTER ROLE app RESET ALL; ALTER DATABASE postgres SET ulid.enable_time_planning = off');
is(join('', first_plan('app')), 'Seq', 'or its database has');
sql($node, 'ALTER DATABASE postgres RESET ALL');

{
	my $module = test_module('relcache_slots');
	sql($node, "CREATE FUNCTION take_all_slots() RETURNS void LANGUAGE C AS '$module'");
	my ($without, $with) = map {
		scalar(() =
			  sql_error($node, "SET client_min_messages = notice; $_; SELECT take_all_slots()") =~
			  /took a slot/g)
	} 'SELECT FROM links ORDER BY next', 'SELECT FROM stored WHERE at > now() ORDER BY k';
	ok($without > 0 && $with == $without, 'the library takes no slot for a relcache callback')
	  or diag "$with are free, and $without without it";
}

# This compiles compat.h as if for the next major version.
{
	my ($newest) = slurp_file('src/pg/compat.h') =~ /NEWEST_POSTGRES (\d+)/;
	my ($compiler) = run_command([ $ENV{PG_CONFIG}, '--cc' ]);
	my $folder = PostgreSQL::Test::Utils::tempdir();
	mkdir "$folder/utils" or BAIL_OUT("cannot make a folder: $!");
	append_to_file("$folder/$_.h", '') for qw(fmgr varatt utils/guc);
	my $errors = sub {
		my ($major, @flags) = @_;
		my @command = (split(' ', $compiler), '-E', "-I$folder", "-DPG_VERSION_NUM=${major}0000");
		return (run_command([ @command, @flags, 'src/pg/compat.h' ]))[1];
	};
	is($errors->($newest), '', "PostgreSQL $newest can be built for");
	my ($flag) = $errors->($newest + 1) =~ /newer than .* COPT=(-D\w+)/;
	ok(defined $flag, 'the next is refused, with a flag to try anyway');
	is($errors->($newest + 1, $flag // ()), '', 'and that flag works');
}

done_testing();
