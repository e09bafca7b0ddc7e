# docs/migration.md: the recipes beside other clients, and inside a tool's transaction.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);
use Writers;

my $node = start_node('traffic', 'client_min_messages = warning', 'autovacuum_naptime = 1');
my $tables = 'CREATE TABLE posts (id text PRIMARY KEY DEFAULT gen_ulid());
	CREATE TABLE comments (post text REFERENCES posts ON DELETE CASCADE, body text);';
my $recipe = (steps('migration', 'From text or char(26)'))[1] =~ s/users/posts/r;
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

# A client commits these once the search is over, and the recipe is waiting for its locks.
sub converts_after
{
	my ($change) = @_;
	new_tables();
	my $client = $node->background_psql('postgres');
	$client->query_safe("BEGIN; $change");
	$client->query_until(qr/sent/, "\\echo sent\n$until_wanted; COMMIT;\n");
	my $error = sql_error($node, $recipe);
	$client->quit;
	return $error;
}
like(
	converts_after('INSERT INTO posts SELECT lower(gen_ulid()::text)'),
	qr/spelling: posts.id has /,
	'a value that arrives before the locks is checked');
is( converts_after(
		'CREATE TABLE late AS SELECT id FROM posts; ALTER TABLE late ADD FOREIGN KEY (id) REFERENCES posts'
	),
	'',
	'a table that arrives then stops nothing');
answers($node, 'SELECT pg_typeof(id) FROM late; DROP TABLE late', 'ulid', 'and is converted too');

{
	new_tables();
	my $state = q{SELECT pg_typeof(id), * FROM posts; TABLE tally;
		SELECT relforcerowsecurity FROM pg_class WHERE relname = 'comments';};
	sql($node, q{CREATE ROLE keeper; CREATE SEQUENCE tally; GRANT ALL ON tally TO keeper;
		ALTER TABLE posts OWNER TO keeper,
			ALTER id SET DEFAULT gen_ulid(now() + nextval('tally') * interval '1 ms');
		ALTER TABLE comments OWNER TO keeper, ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY,
			ADD CHECK (post IS NOT NULL)});
	my $before = sql($node, $state);
	answers(
		$node, qq{BEGIN; SET ROLE keeper; $load
		CALL pg_temp.check_key('posts', 'id', 'ulid', accept => '{comments}');
		SELECT DISTINCT mode FROM pg_locks JOIN pg_class ON oid = relation
		WHERE pid = pg_backend_pid() AND relname IN ('posts', 'comments');
		COMMIT; RESET ROLE; $state},
		"AccessShareLock\n$before",
		"check_key() takes only a reader's locks, and changes nothing");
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
	WHERE mode = 'AccessExclusiveLock' AND relpersistence <> 't'},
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
	$from_uuid =~ s/new_default/accept => '{audit()}', new_default/;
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
