# Every recipe that loads src/migration.sql works through PgBouncer in transaction mode.

use strict;
use warnings;

use IPC::Run;
use Manual qw(steps);
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(sleep);
use UlidTest qw(start_node sql);

# The psql of a beta asks for a protocol that does not exist, which older PgBouncers refuse.
local $ENV{PGMAXPROTOCOLVERSION} = '3.0';
local $ENV{PATH} = "$ENV{PATH}:/usr/sbin";
plan skip_all => 'PgBouncer is not installed' if !grep { -x "$_/pgbouncer" } split /:/, $ENV{PATH};

my $node = start_node('pooled', 'client_min_messages = warning');
my $user = sql($node, 'SELECT user');
my $folder = PostgreSQL::Test::Utils::tempdir_short();

# The pooler listens on a private socket only, and uses its connections in turn.
append_to_file("$folder/users", qq{"$user" ""\n});
append_to_file("$folder/pgbouncer.ini", <<"SETTINGS");
[databases]
* = host=@{[ $node->host ]} port=@{[ $node->port ]}
[pgbouncer]
unix_socket_dir = $folder
listen_port = 6432
auth_type = trust
auth_file = $folder/users
pool_mode = transaction
server_round_robin = 1
SETTINGS
my $pooler = IPC::Run::start([ 'pgbouncer', "$folder/pgbouncer.ini" ],
	'>&', "$PostgreSQL::Test::Utils::log_path/pgbouncer.log");

END
{
	# Waiting for the pooler must not change this test's exit status.
	local $? = 0;
	$pooler->kill_kill if $pooler;
}

my $deadline = time + $PostgreSQL::Test::Utils::timeout_default;
sleep 0.05 while !-S "$folder/.s.PGSQL.6432" && time < $deadline;

sub pooled
{
	my ($database, $sql) = @_;
	my (undef, $stdout, $stderr) =
	  $node->psql($database, $sql, connstr => "host=$folder port=6432 dbname=$database");
	return $stdout . $stderr;
}

# A second client inside the first one's transaction makes the pool open two connections.
sub new_database
{
	my ($database, $setup) = @_;
	sql($node, "CREATE DATABASE $database");
	sql($node, $setup, $database);
	pooled($database, "BEGIN;\n\\! psql -X -h $folder -p 6432 -c SELECT $database\nCOMMIT");
	my @backends = split /\n/, pooled($database, 'SELECT pg_backend_pid();' x 2);
	return isnt($backends[0], $backends[1], "$database: each transaction gets another connection");
}

my $extension = 'CREATE EXTENSION ulid';
my @busy = steps('busy', undef, 'sql busy-table');
my $undo = pop @busy;

# For each database: its setup, its blocks, and the types that its ids then have.
my %runs = (
	migration => [
		$extension,
		[ steps('migration') ],
		'accounts uuid, customers ulid, posts ulid, shops ulid, users ulid'
	],
	leaving => [
		$extension,
		[ steps('leaving') ],
		'clicks bigint, customers uuid, events uuid, events_2025 uuid'
	],
	busy => [
		$extension,
		[ @busy[ 0, 1 ], $undo, 'INSERT INTO orders DEFAULT VALUES', @busy[ 1 .. $#busy ] ],
		'orders ulid'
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
}

like(
	pooled('migration', "\\i src/migration.sql\nCALL pg_temp.lock_key('posts', 'id')"),
	qr/ERROR: .* does not exist/,
	'the trap: the file cannot be loaded outside the transaction');

done_testing();
