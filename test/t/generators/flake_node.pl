# A flake's node does not come from anything that other servers would copy.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql sql_error answers in_workers);

my $node = start_node('flake_node', 'ulid.flake_node = 1');
my $which = 'SELECT ulid_flake_node(gen_ulid_flake_scalable())';
my $refused = qr/22023: ulid.flake_node cannot be set .* Use ALTER SYSTEM/s;
my @owners =
  ('DATABASE postgres', 'ROLE CURRENT_USER', 'ROLE CURRENT_USER IN DATABASE postgres', 'ROLE ALL');

for my $owner (@owners)
{
	my $store = "ALTER $owner SET ulid.flake_node = 7";
	like(sql_error($node, "LOAD 'ulid'; $store"), $refused, "ALTER $owner is refused");

	sql($node, $store);
	like(
		sql_error($node, $which),
		qr/22023: no node number .* is not used\. Reset ulid.flake_node/s,
		'a node that was stored without the library is not used');
	is(sql_error($node, 'SELECT gen_ulid(), gen_ulid_flake(), gen_ulid_flake_scalable(2)'),
		'', 'and what needs no setting is not disturbed');

	sql($node, "LOAD 'ulid'; ALTER $owner RESET ulid.flake_node");
	answers($node, $which, 1, q{once it is reset, the server's own is used});
}

my $function =
  "CREATE FUNCTION which() RETURNS int SET ulid.flake_node = 7 LANGUAGE sql AS '$which'";
like(sql_error($node, "LOAD 'ulid'; $function"), $refused, 'a function cannot set it either');

sql($node, 'CREATE DATABASE dumped; CREATE DATABASE restored');
sql($node, $_, 'dumped') for 'CREATE EXTENSION ulid', $function =~ s/\Q$which/SELECT 1/r;
my ($dump) = run_command([ 'pg_dump', $node->connstr('dumped') ]);
sql($node, $dump, 'restored');
is(sql($node, q{SELECT proconfig FROM pg_proc WHERE proname = 'which'}, 'restored'),
	'{ulid.flake_node=7}', 'but a dump that has such a function is restored');

# This table is all that we read of Citus.  test/engines has the tests with the real one.
sql($node, 'SET allow_system_table_mods = on;
	CREATE TABLE pg_catalog.pg_dist_local_group (groupid int NOT NULL);
	CREATE TABLE numbers AS SELECT generate_series(1, 100)');
my @shared = ('gen_ulid_flake()', 'gen_ulid_flake_scalable(7)');
my $not_own = qr/55000: a Citus worker makes flakes only with its own node/;

is(sql_error($node, "SELECT $_"), '', "with no group, $_ works") for @shared;
sql($node, 'INSERT INTO pg_dist_local_group VALUES (0)');
is(sql_error($node, "SELECT $_"), '', "on a coordinator, $_ works") for @shared;

sql($node, 'UPDATE pg_dist_local_group SET groupid = 2');
like(sql_error($node, "SELECT $_"), $not_own, "a worker refuses $_") for @shared;
like(sql_error($node, "SET ulid.flake_node = 7; $which"), $not_own, 'and a node from SET');
like(sql_error($node, 'SELECT gen_ulid_flake_scalable(n) FROM generate_series(1, 2) n'),
	$not_own, 'and another node after its own');
answers($node, "$which, ulid_flake_node(gen_ulid_flake_scalable(1))", '1|1', 'it takes its own');
answers($node, in_workers() . "SELECT sum(ulid_flake_node(gen_ulid_flake_scalable())) FROM numbers",
	100, 'also in a parallel query');

$node->append_conf('postgresql.conf', 'ulid.flake_node = -1');
$node->restart;
like(sql_error($node, 'SELECT gen_ulid_flake()'), $not_own, 'a worker with no node makes none');

# pg_upgrade starts the server in this mode, and then restores the roles.
$node->stop;
system_or_bail('pg_ctl', 'start', '-D', $node->data_dir, '-l', $node->logfile, '-o', '-b');
is(sql_error($node, q{LOAD 'ulid'; ALTER ROLE CURRENT_USER SET ulid.flake_node = 7}),
	'', 'pg_upgrade can carry a stored node over');
system_or_bail('pg_ctl', 'stop', '-D', $node->data_dir);

done_testing();
