# docs/busy.md: the steps change the key and nothing else, in whatever order they are run.
# The result is compared with a twin that had the new type from the start.

use strict;
use warnings;

use BusyTable qw(printed_steps errors_of);
use RichSchema;
use Test::More;
use UlidTest qw(new_node sql);

my $node =
  new_node('busy_steps', 'client_min_messages = warning', 'allow_in_place_tablespaces = on');
$node->start;
my $connstr = $node->connstr('postgres');

# Only the owner can use the extension's schema.  With test.fault set, the second command
# that alters a table or builds an index fails, or loses its connection.
sql($node, q{CREATE ROLE keeper LOGIN; CREATE ROLE app; ALTER DATABASE postgres OWNER TO keeper;
	CREATE TABLESPACE elsewhere OWNER keeper LOCATION '';
	CREATE SCHEMA ext AUTHORIZATION keeper; CREATE EXTENSION ulid SCHEMA ext;
	CREATE SEQUENCE ext.commands; GRANT ALL ON ext.commands TO keeper;
	CREATE FUNCTION ext.fault() RETURNS event_trigger LANGUAGE plpgsql AS $$
	BEGIN
		IF current_setting('test.fault', true) <> '' THEN
			IF nextval('ext.commands') = 2 THEN
				PERFORM pg_terminate_backend(pg_backend_pid()) WHERE current_setting('test.fault') = 'FATAL';
				RAISE 'injected';
			END IF;
		END IF;
	END $$;
	CREATE EVENT TRIGGER fault ON ddl_command_end WHEN TAG IN ('ALTER TABLE', 'CREATE INDEX')
		EXECUTE FUNCTION ext.fault()});

sub start_with
{
	my ($type, $default) = @_;
	$default //= "gen_ulid()::$type";
	return sql(
		$node, qq{DROP SCHEMA IF EXISTS public, "Other side", ulid_shadow CASCADE;
		SET ROLE keeper; SET search_path = public, ext; CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO app;
		\\set type $type
		\\set default '$default'
		\\i test/data/busy_schema.sql\n});
}

# The steps are printed with other settings than those that they run with.
sub steps_now
{
	local $ENV{PGOPTIONS} = '-c search_path=public,ext -c DateStyle=SQL,DMY -c TimeZone=Asia/Tokyo';
	return printed_steps($connstr, q{also => '{remarks.mentions,remarks.tags}'});
}

sub errors
{
	my @scripts = @_;
	return errors_of($connstr, join '', @scripts);
}

sub schema
{
	return [ split /\n/, RichSchema::dump_of($node, 'postgres', '--schema-only') ];
}

# Every value, whatever type the ids have.  The names of the indexes' columns are in no dump.
sub rows
{
	return sql(
		$node,
		q{SELECT n, tenant, updated_at, doubled, id::ext.ulid, follows::ext.ulid FROM orders ORDER BY n;
		SELECT line, head::ext.ulid FROM lines ORDER BY 1, 2;
		SELECT "Line", "100% head"::ext.ulid FROM "Other side"."Line notes" ORDER BY 1, 2;
		SELECT tenant, about::ext.ulid, mentions::ext.ulid, tags::ext.ulid[] FROM remarks ORDER BY 1;
		SELECT attname FROM pg_attribute WHERE attrelid = 'tenant_key'::regclass ORDER BY attnum});
}

start_with('ulid', 'gen_ulid_v7()');
my ($converted, $rows) = (schema(), rows());

sub is_converted
{
	my ($name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	ok(rows() eq $rows, "$name: every value is kept");
	return is_deeply(schema(), $converted, "$name: the schema is the twin's");
}

my @steps;
for my $type (qw(uuid bytea bpchar text))
{
	start_with($type);
	@steps = steps_now();
	is(errors(@steps), '', "$type: the steps run");
	is_converted($type);
}

# The same steps serve again, once the tables are made anew.
start_with('text');
my $original = schema();

sub with_fault
{
	my ($fault, $script) = @_;
	return
	  "SELECT setval('ext.commands', 1, false); SET test.fault = '$fault';\n$script RESET test.fault;\n";
}

for my $n (0 .. 3)
{
	errors(@steps[ 0 .. $n - 1 ], with_fault('ERROR', $steps[$n]), 'CALL ulid_shadow.undo()');
	is_deeply(schema(), $original, "undone after a failure in step @{[ $n + 1 ]}");
	ok(rows() eq $rows, 'with every value');
	start_with('text');
}

my @refusals = ('no conversion is under way', 'not filled', 'indexes are not built');
for my $n (0 .. 4)
{
	my ($step, $name) = ($steps[$n], 'step ' . ($n + 1));
	my ($before, $after) = map { join '', @steps[@$_] } [ 0 .. $n - 1 ], [ $n + 1 .. 4 ];

	start_with('text');
	my $errors = errors($before, $after);
	like($errors, $n < 3 ? qr/$refusals[$n]/ : qr/\A\z/, "$name is skipped, and psql goes on");
	ok(rows() eq $rows, 'every value is kept');
	is(sql($node, q{SELECT count(*) FROM pg_class WHERE relname ~ '^ulid_shadow'}),
		0, 'no index comes before the fill')
	  if $n == 1;
	errors($step, $after);
	is_converted("$name, run late");

	start_with('text');
	like(errors($before, with_fault('FATAL', $step)), qr/FATAL/, "$name is interrupted");
	like(errors(with_fault('ERROR', $step), $after), qr/injected/, "$name fails, and psql goes on");
	ok(rows() eq $rows, 'every value is kept');
	like(
		errors($step, $step, $after),
		$n == 3 ? qr/\AERROR: +$refusals[0]\n.*\n.*\n\z/ : qr/\A\z/,
		"$name is run twice more");
	is_converted("$name, repeated");
}

errors(@steps, 'CALL ulid_shadow.undo();', reverse @steps);
is_converted('all steps again after the swap, in both directions');

# What is added after the steps were printed would go with the old column.
start_with('text');
like(
	errors('CREATE INDEX mine ON lines (head);', $steps[0], 'DROP INDEX mine'),
	qr/have changed.*now: index public.mine/s,
	'step 1 notices a change');
is(errors(@steps[ 0 .. 2 ]), '', 'and runs once that is taken back');
for my $change (
	'CREATE INDEX ON lines (line, head)',
	'ALTER TABLE remarks ADD FOREIGN KEY (mentions) REFERENCES orders',
	'ALTER TABLE lines ALTER CONSTRAINT "Line\'s head" NOT DEFERRABLE',
	'ALTER TABLE remarks ALTER about SET NOT NULL',
	q{ALTER TABLE orders ALTER id SET DEFAULT ''},
	'GRANT SELECT (head) ON lines TO app',
	q{COMMENT ON INDEX the_key IS 'new'},
	'CREATE TABLE heir () INHERITS (lines)',
	'CREATE TRIGGER t AFTER UPDATE ON lines EXECUTE FUNCTION touch()')
{
	like(
		errors($steps[3] =~ s/COMMITTED;\K/$change;/r =~ s/^COMMIT;/ROLLBACK;/mr),
		qr/have changed/,
		"the swap notices: $change");
}

my $other = $node->background_psql('postgres');
my $until_waiting =
  q{DO 'BEGIN WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted) LOOP END LOOP; END'};
$other->query_safe('BEGIN; CREATE INDEX mine ON lines (head)');
$other->query_until(qr/sent/, "\\echo sent\n$until_waiting; COMMIT;\n");
like(
	errors(q{SET default_transaction_isolation = 'repeatable read';}, $steps[3], 'DROP INDEX mine'),
	qr/now: index public.mine/,
	'also what is committed while it waits for its locks');

like(
	errors($steps[3] =~ s/verify_ready\('\K/x/gr),
	qr/another conversion/,
	'other steps are refused');
like(
	errors("\\i src/migration.sql\nSELECT pg_temp.online_steps('orders', 'id', 'ext.ulid')"),
	qr/another conversion/,
	'and none are printed meanwhile');

my $move = 'UPDATE remarks SET mentions = (SELECT max(id) FROM orders)';
is( sql($node,
		"BEGIN; GRANT ALL ON remarks, orders TO app; SET session_replication_role = replica; SET ROLE app;
		$move WHERE tenant = 1 RETURNING ulid_shadow_3::text = mentions"),
	't',
	"a shadow follows a writer that has triggers off, and no right to the extension's schema");
like(errors(qq{BEGIN; ALTER TABLE remarks DISABLE TRIGGER "~ulid_shadow"; $move}),
	qr/ulid_shadow_equal/, 'without the trigger, it still cannot differ');

my $scans =
  q{SELECT sum(seq_scan + coalesce(idx_scan, 0)) FROM pg_stat_xact_user_tables WHERE relname <> 'plan';};
is(sql($node, $steps[3] =~ s/^COMMIT;/$scans/mr), 0, 'the swap reads no table');

# A client holds a row that the fill needs, and then wants one that the fill has passed.
start_with('text');
errors($steps[0]);
$other->query_safe('BEGIN; SELECT FROM orders WHERE n = 7 FOR UPDATE');
$other->query_until(qr/sent/,
	"\\echo sent\n$until_waiting; SELECT FROM orders WHERE n = 6 FOR UPDATE; COMMIT;\n");
is(errors($steps[1]), '', 'the fill waits for a locked row');
is($other->query_safe('SELECT 1'), 1, 'and deadlocks no client');
$other->quit;

# Nothing in this trigger's own source shows that it writes.
start_with('text');
errors(
	q{CREATE TABLE log (); CREATE FUNCTION note() RETURNS boolean LANGUAGE sql AS 'INSERT INTO log SELECT RETURNING true';
	CREATE OR REPLACE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql
		AS 'BEGIN IF note() THEN RETURN NEW; END IF; END'});
@steps = steps_now();
like(
	errors(@steps),
	qr/filling orders would make its triggers write to log/,
	'the fill notices a write elsewhere');
is(sql($node, 'SELECT count(*) FROM log'), 0, 'and takes it back');

done_testing();
