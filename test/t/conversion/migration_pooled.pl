# Every recipe that loads src/migration.sql works through PgBouncer in transaction mode, and
# has finished its search before it locks a client out.

use strict;
use warnings;

use Manual qw(steps);
use Pooler;
use Test::More;
use UlidTest qw(start_node sql);

Pooler::or_skip_all();

my $node = start_node('pooled', 'client_min_messages = warning');
my $pooler = Pooler->start($node, sql($node, 'SELECT user'));

sub pooled
{
	my ($database, $sql) = @_;
	my (undef, $stdout, $stderr) =
	  $node->psql($database, $sql, connstr => $pooler->connstr($database));
	return $stdout . $stderr;
}

# A search ends by dropping its table of ids.  This notes what is locked by then.
my $watch_searches = q{CREATE TABLE searches (locks bigint);
	CREATE FUNCTION note_search() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
		INSERT INTO public.searches SELECT (SELECT count(*) FROM pg_locks JOIN pg_class ON oid = relation
			WHERE mode ~ '^(Share|AccessExclusive)Lock' AND relkind IN ('r', 'p', 'v') AND relpersistence <> 't')
		FROM pg_event_trigger_dropped_objects() WHERE (object_type, object_name) = ('table', 'ulid_ids');
	END $$;
	CREATE EVENT TRIGGER note_search ON sql_drop EXECUTE FUNCTION note_search()};

# A second client inside the first one's transaction makes the pool open two connections.
sub new_database
{
	my ($database, $setup) = @_;
	sql($node, "CREATE DATABASE $database");
	sql($node, "$setup; $watch_searches", $database);
	pooled($database, "BEGIN;\n\\! psql -X -c SELECT '@{[ $pooler->connstr($database) ]}'\nCOMMIT");
	my @backends = split /\n/, pooled($database, 'SELECT pg_backend_pid();' x 2);
	return isnt($backends[0], $backends[1], "$database: each transaction gets another connection");
}

my $extension = 'CREATE EXTENSION ulid';

# For each database: its setup, its blocks, and the types that its ids then have.
my %runs = (
	migration => [
		$extension,
		[ steps('migration') ],
		'accounts uuid, albums ulid, customers ulid, open_shops ulid, photos ulid, posts bigint, shops ulid, tickets ulid, users ulid'
	],
	leaving => [
		$extension,
		[ steps('leaving') ],
		'clicks bigint, customers uuid, events uuid, events_2025 uuid, payments uuid, visits uuid'
	],
	own => [
		q{CREATE DOMAIN ulid AS text; CREATE FUNCTION gen_ulid() RETURNS ulid RETURN '';
		CREATE TABLE teams (id ulid PRIMARY KEY)},
		[ steps('migration', undef, 'sql own-domain') ], 'teams ulid'
	]);

for my $database (sort keys %runs)
{
	my ($setup, $blocks, $types) = @{ $runs{$database} };
	new_database($database, $setup);
	unlike(join('', map { pooled($database, $_) } @$blocks),
		qr/ERROR|WARNING|error:/, "$database: every block runs");
	is( sql($node,
			q{SELECT string_agg(table_name || ' ' || udt_name::regtype, ', ' ORDER BY table_name)
			FROM information_schema.columns WHERE (table_schema, column_name) = ('public', 'id')}, $database
		),
		$types,
		"$database: the keys are converted");
	is( sql($node,
			q{SELECT count(*) FROM pg_depend JOIN pg_namespace n ON (n.tableoid, n.oid) = (refclassid, refobjid)
			WHERE nspname ~ '^pg_temp'}, $database),
		0,
		"$database: the pool's connections keep nothing");
	is( sql($node, 'SELECT count(*), sum(locks) FROM searches', $database),
		grep({ /convert_key/ } @$blocks) . '|0',
		"$database: each recipe searches once, with no table locked");
}

like(
	pooled('migration', "\\i src/migration.sql\nCALL pg_temp.lock_key('posts', 'id')"),
	qr/ERROR: .* does not exist/,
	'the trap: the file cannot be loaded outside the transaction');

done_testing();
