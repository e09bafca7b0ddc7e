# src/portable.sql: any role can install it, and what uses it can be restored.
# sql/portable.sql compares its results with the extension's.

use strict;
use warnings;

use Manual qw(examples steps run_example ran_every_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql sql_error answers in_workers);

my $node = new_node('portable');
my $folder = PostgreSQL::Test::Utils::tempdir();
$node->start;

my $shared = sql($node, q{SELECT setting FROM pg_config WHERE name = 'SHAREDIR'});
my $functions = slurp_file("$shared/extension/ulid_portable.sql");
is($functions, slurp_file('src/portable.sql'), 'make install carries the file');
is(join(' ', $functions =~ /[?%]|\$[{\d]|(?<![:\w]):\w+/gx), '', 'it has no placeholder');

sql($node, 'CREATE ROLE tenant; CREATE DATABASE hosted OWNER tenant');
sql($node, qq{SET ROLE tenant;
	CREATE SCHEMA "First Name";
	SET search_path = "First Name";
	$functions
	CREATE TABLE orders (
		id uuid PRIMARY KEY DEFAULT gen_ulid_v7() CHECK (uuid_is_v7(id)),
		link text GENERATED ALWAYS AS (ulid_to_typeid(id, 'order')) STORED
			CHECK (ulid_from_typeid(link, 'order') = id AND ulid_is_valid(right(link, 26))));
	CREATE INDEX ON orders (ulid_to_text(id));
	CREATE INDEX ON orders (ulid_timestamp(id));
	CREATE INDEX ON orders (ulid_lower_bound(ulid_timestamp(id)), ulid_upper_bound(ulid_timestamp(id)));
	INSERT INTO orders SELECT FROM generate_series(1, 500);
	ALTER SCHEMA "First Name" RENAME TO ids}, 'hosted');

my $state = q{SELECT count(*), md5(string_agg(id::uuid || link, '' ORDER BY id)) FROM ids.orders};
my $insert =
  'INSERT INTO ids.orders DEFAULT VALUES RETURNING ids.ulid_timestamp(id) <= clock_timestamp()';
is(sql($node, $insert, 'hosted'), 't', 'the functions work after their schema is renamed');
my $before = sql($node, $state, 'hosted');
like($before, qr/^501\|/, 'the table has its rows');

my $objects =
  q{SELECT array_agg(oid ORDER BY oid) FROM pg_proc WHERE pronamespace = 'ids'::regnamespace
	UNION ALL SELECT array_agg(oid ORDER BY oid) FROM pg_class WHERE relnamespace = 'ids'::regnamespace};
my $loaded_once = sql($node, $objects, 'hosted');
sql($node, "SET ROLE tenant; SET search_path = ids; $functions", 'hosted');
is(sql($node, $objects, 'hosted'), $loaded_once, 'a second load keeps the functions and indexes');

# A restore runs with an empty search_path.
sql($node, 'CREATE DATABASE restored OWNER tenant');
$node->command_ok([ 'pg_dump', '-Fc', '-f', "$folder/dump", 'hosted' ], 'dump');
$node->command_ok(
	[ 'pg_restore', '--exit-on-error', '--role=tenant', '-d', 'restored', "$folder/dump" ],
	'restore');
is(sql($node, $state, 'restored'), $before, 'nothing changed');
is(sql($node, $insert, 'restored'), 't', 'the default and the indexes work after the restore');

my $roundabout = q{SELECT count(*) FROM ids.orders
	WHERE ids.ulid_from_typeid(ids.ulid_to_typeid(id, 'a')) = id AND NOT ids.ulid_is_valid(link)
		AND ids.uuid_is_v7(ids.gen_ulid_v7(ids.ulid_timestamp(id))) AND id <= ids.gen_ulid_v7()};
like(sql($node, in_workers() . "EXPLAIN $roundabout", 'hosted'),
	qr/Gather/, 'a query can be parallel');
is(sql($node, in_workers() . $roundabout, 'hosted'), 501, 'and the functions run in its workers');

sql($node,
	'SET ROLE tenant; CREATE EXTENSION ulid; ALTER TABLE ids.orders ALTER id SET DEFAULT gen_ulid_v7()',
	'hosted');
is( sql($node, q{SELECT count(*) FROM ids.orders WHERE link = ulid_to_typeid(id::ulid, 'order')},
		'hosted'),
	501,
	'the extension can be added, and shows the same ids');

# The other way round: the extension is there first, and is on the search_path.
sql($node, 'CREATE EXTENSION ulid');
my $public = q{SELECT count(*), md5(string_agg(p::text, '' ORDER BY oid)) FROM pg_proc p
	WHERE pronamespace = 'public'::regnamespace};
my $extension = sql($node, $public);
my (undef, undef, $refusal) = $node->psql('postgres', $functions, on_error_stop => 0);
like($refusal, qr/already exists.*HINT: +Put a new schema/s, 'the two cannot share a schema');
answers($node, $public, $extension, 'nothing changes, even if psql goes on after errors');
sql($node, "CREATE SCHEMA ids; SET search_path = ids, public; $functions DROP EXTENSION ulid");
answers(
	$node, 'SELECT ids.uuid_is_v7(ids.gen_ulid_v7())',
	't', 'beside the extension, nothing comes to depend on it');

# A user's own function is not replaced, whichever of the file's signatures it has.  The
# first helper is left out, since it is the mark of an earlier load.
my @signatures = split /\n/, sql(
	$node, q{SELECT proname || '(' || oidvectortypes(proargtypes) || ')' FROM pg_proc
	WHERE pronamespace = 'ids'::regnamespace AND proname <> '_ulid_time_hex'});
my @replaced = grep {
	sql_error(
		$node, qq{BEGIN; CREATE SCHEMA "My Own"; SET search_path = "My Own";
		CREATE FUNCTION $_ RETURNS text RETURN 'mine'; $functions}) !~ /42723.*already exists/
} @signatures;
is_deeply([ scalar @signatures, @replaced ], [13], "a user's function is never replaced");

# The page's query by time uses the index, before and after the extension is added.
my ($load, $store, $by_time, $add_extension) = steps('portable');
sql($node, 'CREATE DATABASE page');
sql($node,
	"$load $store INSERT INTO orders (total) SELECT generate_series(1, 2000); ANALYZE orders",
	'page');
for my $step ('', $add_extension)
{
	sql($node, $step, 'page');
	is(sql($node, $by_time, 'page'), 42, 'the query by time finds its row');
	like(sql($node, "EXPLAIN $by_time", 'page'), qr/Index Cond/, 'through the index');
}
like(
	sql_error($node, 'SET search_path = public, portable;' . $by_time =~ s/portable[.]//gr, 'page'),
	qr/operator does not exist: uuid >= ulid/,
	'without the schema, it then fails as the page says');

# The frameworks' tests send this form through their tools.
my ($form) = examples('docs/portable.md', 'In a migration', 'sql migration-tool');
run_example($node, 'postgres', $form);
my $migration = $form->{code} =~ s{-- src/portable[.]sql}{$functions}r;
answers(
	$node, qq{SET search_path = "A b", public; $migration SHOW search_path;
	BEGIN; SET LOCAL search_path = ''; $migration SHOW search_path; COMMIT;
	SHOW search_path; SELECT portable.uuid_is_v7(portable.gen_ulid_v7())},
	qq{"A b", public\n""\n"A b", public\nt},
	"the form for a migration restores the session's search_path, and a transaction's");
ran_every_example('migration-tool');

done_testing();
