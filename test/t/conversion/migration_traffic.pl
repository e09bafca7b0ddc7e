# docs/migration.md: the recipes beside other clients, and inside a tool's transaction.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);
use Writers;

my $node = start_node('traffic', 'client_min_messages = warning', 'autovacuum_naptime = 1');
my ($tables, $recipe) = steps('migration', 'From bigserial and created_at');
my $load = "\\i src/migration.sql\n";
my $lock = qq{BEGIN; $load CALL pg_temp.lock_key('posts', 'id');};
my $key_type = 'SELECT DISTINCT pg_typeof(id) FROM posts';

sub new_tables
{
	return sql($node,
		"DROP TABLE IF EXISTS posts, comments CASCADE; $tables INSERT INTO posts DEFAULT VALUES");
}

# A client holds one table, waits until the recipe wants that, and then takes the other.
my $until_wanted =
  q{DO 'BEGIN WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted) LOOP END LOOP; END'};
for my $order ([qw(comments posts)], [qw(posts comments)])
{
	my ($held, $wanted) = @$order;
	new_tables();
	my $client = $node->background_psql('postgres', on_error_stop => 0);
	$client->query_safe("BEGIN; DELETE FROM $held WHERE false");
	$client->query_until(qr/sent/,
		"\\echo sent\n$until_wanted; DELETE FROM $wanted WHERE false; COMMIT;\n");
	is(sql_error($node, $recipe), '', "$held, then $wanted: the recipe succeeds");
	is($client->query_safe($key_type), 'ulid', 'and so does the client');
	$client->quit;
}

# Some of these always hold the parent and want the child, and others the reverse.
new_tables();
my $writers = Writers->start(
	$node, 'postgres', q{
	BEGIN;
	\if :client_id % 2
		INSERT INTO posts DEFAULT VALUES;
	\else
		DELETE FROM comments WHERE false;
	\endif
	\sleep 3 ms
	INSERT INTO comments SELECT min(id) FROM posts;
	COMMIT;}, '--client=16');
is(sql_error($node, $recipe), '', 'the recipe gets its locks among clients that never pause');
$writers->stop_ok('none of them fails');

{
	new_tables();
	my $client = $node->background_psql('postgres');
	$client->query_safe('BEGIN; TABLE comments');
	like(
		sql_error($node, "SET lock_timeout = '200ms'; $recipe"),
		qr/55P03: could not lock posts, comments within 00:00:00.2\n/,
		'the recipe gives up after lock_timeout');
	$client->quit;
	answers($node, "$recipe $key_type", 'ulid', 'and can be run again');
}

new_tables();
answers(
	$node, qq{CREATE TABLE authors (name text);
	CREATE VIEW pairs AS SELECT id, name FROM posts, authors; CREATE VIEW above AS TABLE pairs;
	CREATE VIEW bodies AS SELECT body FROM comments;
	$lock
	SELECT string_agg(relname, ' ' ORDER BY relname) FROM pg_locks JOIN pg_class ON oid = relation
	WHERE mode = 'AccessExclusiveLock'},
	'above comments pairs posts',
	"the key's views are locked too, and nothing else");

# This vacuum would take hours.
sql($node,
	q{ALTER TABLE comments SET (autovacuum_vacuum_cost_delay = 100, autovacuum_vacuum_cost_limit = 1);
	INSERT INTO comments SELECT NULL, repeat('x', 1000) FROM generate_series(1, 10000); DELETE FROM comments;
	ALTER SYSTEM SET autovacuum = on; SELECT pg_reload_conf()});
ok( $node->poll_query_until(
		'postgres',
		q{SELECT count(*) > 0 FROM pg_stat_progress_vacuum WHERE relid = 'comments'::regclass}),
	'an autovacuum is in the way');
is(sql_error($node, "SET deadlock_timeout = '200ms'; $lock"), '', 'and gives way');
sql($node, 'ALTER SYSTEM RESET autovacuum; SELECT pg_reload_conf()');

# Alembic runs all pending revisions in one transaction.
{
	new_tables();
	my $revision = $recipe =~ s/^(?:BEGIN|COMMIT);$//gmr;
	my $later = 'ALTER TABLE comments DROP body;';
	my $state = q{SELECT current_setting('row_security'), current_setting('lock_timeout'),
		ARRAY(SELECT (pg_identify_object_as_address(classid, objid, 0)).object_names[2] FROM pg_depend
			WHERE refobjid = pg_my_temp_schema() AND refclassid = 'pg_namespace'::regclass);};
	like(
		sql_error($node, 'BEGIN;' . $revision =~ s/.*end_conversion.*//r . "$later COMMIT"),
		qr/comments.body is missing/,
		'without the last step, a later change is refused');
	like(
		sql_error(
			$node,
			'BEGIN;' . $revision =~ s/(?=.*end_conversion)^/SET CONSTRAINTS ALL IMMEDIATE; $later/mr
		),
		qr/comments.body is missing/,
		'the last step checks at once, even if a check has run before');
	answers(
		$node, qq{BEGIN; SET LOCAL lock_timeout = '7s';
		CREATE FUNCTION pg_temp.mine() RETURNS integer RETURN 1;
		$revision $state $later
		$load CALL pg_temp.convert_key('posts', 'id', 'uuid', 'gen_random_uuid()'); CALL pg_temp.end_conversion();
		COMMIT; $key_type},
		"on|7s|{mine}\nuuid",
		'it leaves nothing behind, so other changes and conversions can follow');
}

# Why connections must be recycled.
{
	my ($customers, $from_uuid) = steps('migration', 'From uuid');
	sql($node, qq{$customers
		CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM NEW.id::uuid; RETURN NEW; END';
		CREATE TRIGGER audit AFTER INSERT ON customers FOR EACH ROW EXECUTE FUNCTION audit()});
	my $insert = 'INSERT INTO customers DEFAULT VALUES';
	my $old = $node->background_psql('postgres', on_error_stop => 0);
	my $migration = $node->background_psql('postgres');

	# Loading the file makes other connections plan again, so they go on after that.
	my ($start, $rest) = $from_uuid =~ /\ABEGIN;(.*migration\.sql\n)(.*)/s;
	$migration->query_safe($start);
	$old->query_safe("PREPARE ids AS SELECT id FROM customers; $insert");
	$migration->query_safe("BEGIN; $rest" =~ s/.*end_conversion.*//r);
	$old->query("EXECUTE ids; $insert");
	like(
		$old->{stderr},
		qr/cached plan must not change result type/,
		'an old prepared statement fails');
	like(
		$old->{stderr},
		qr/does not match that when preparing the plan/,
		'so does an old trigger function');
	is(sql_error($node, $insert), '', 'a new connection works');
	$_->quit for $old, $migration;
}

done_testing();
