# src/migration.sql: its list is true, and what it cannot keep stops the transaction.

use strict;
use warnings;

use Conversion qw(named);
use PostgreSQL::Test::Utils;
use RichSchema;
use Test::More;
use UlidTest qw(start_node sql major);

my $node = start_node('convert_key');
my $rich =
  RichSchema->new($node, parent => 'customers', type => 'uuid', default => 'gen_random_uuid()');
my $load = "\\i src/migration.sql\n";
my $protect = "BEGIN; $load CALL pg_temp.protect_schema();";
my $convert =
  q{CALL pg_temp.convert_key('customers', 'id', 'ulid', 'gen_ulid_v7()', accept => '{touch(),f(),v,w}');};
my $nil = q{'00000000-0000-0000-0000-000000000000'};

# psql sends such a command as it is, like any driver.
$node->command_ok(
	[ 'psql', '-X', '--dbname=postgres', '--command', slurp_file('src/migration.sql') ],
	'it is plain SQL');

sub listed
{
	my ($effect, $before) = @_;
	return $rich->run(
		"BEGIN; $load $before;
		SELECT effect, object FROM pg_temp.key_dependents('customers', 'id') WHERE effect ~ '^$effect'");
}

is(listed('stops', ''), '', 'nothing stops the rich schema');
is( join(', ', sort { $a cmp $b } listed('converted', '') =~ /column (.*)/g),
	'100% head of table "Other side"."Line notes", about of table old_remarks, about of table remarks, '
	  . 'caller of table calls, caller of table calls_early, caller of table calls_late, '
	  . 'head of table lines, id of table customers, referrer of table customers',
	'every column that holds the key is listed');
like(listed('kept', ''), qr/\|\Q$_\E$/m, "$_ is listed as kept")
  for 'index by_hash', 'constraint the_key on table customers', 'statistics object key_pairs';
like(
	listed('review', 'CREATE INDEX as_text ON lines ((head::text))'),
	qr/index as_text/,
	'an index on an expression is marked for review');

my $trigger = 'CREATE TRIGGER t BEFORE UPDATE %s EXECUTE FUNCTION touch()';
my $child = 'CREATE TABLE t (a uuid REFERENCES customers, b integer)';
for my $case (
	[ 'view or rule', 'CREATE MATERIALIZED VIEW v AS SELECT head FROM lines WITH NO DATA' ],
	[ 'view or rule', 'CREATE RULE r AS ON DELETE TO remarks WHERE old.about IS NULL DO NOTHING' ],
	[ 'policy', 'CREATE POLICY p ON remarks USING (EXISTS (SELECT head FROM lines))' ],
	[ 'trigger', sprintf $trigger, 'OF referrer ON customers' ],
	[ 'trigger', sprintf $trigger, 'ON calls_late FOR EACH ROW WHEN (new.caller IS NULL)' ],
	[
		'generated column',
		'ALTER TABLE lines ADD g boolean GENERATED ALWAYS AS (head IS NULL) STORED'
	],
	[
		'function body',
		'CREATE FUNCTION f() RETURNS bigint RETURN (SELECT count(head) FROM lines)'
	],
	[ 'operator class', 'CREATE INDEX ON lines USING brin (line, head uuid_bloom_ops)' ],
	[ 'partition key', "$child PARTITION BY RANGE (b, a)" ],
	[ 'partition key', "$child PARTITION BY LIST ((a IS NULL))" ],
	[ 'inherited column', 'CREATE TABLE base (a uuid);' . "$child INHERITS (base)" ],
	[
		'refers to another key',
		'CREATE TABLE other (id uuid PRIMARY KEY);' . $child =~ s/,/ REFERENCES other,/r
	],
	[ 'row type', 'CREATE TABLE history (old lines[])' ],
	[ 'row type', 'CREATE TYPE pair AS (l lines); CREATE TABLE history (p pair)' ],
	[ 'row type', q{CREATE VIEW v AS SELECT line FROM jsonb_populate_record(NULL::lines, '{}')} ],
	[ 'row type', 'CREATE FUNCTION f() RETURNS integer RETURN (NULL::lines).line' ],
	[ 'row type', 'CREATE FUNCTION f(l lines DEFAULT NULL) RETURNS integer RETURN 1' ],
	[ 'row type', "$child PARTITION BY HASH (a); CREATE FUNCTION f(t) RETURNS integer RETURN 1" ],
	[
		'typed table',
		'CREATE TYPE c AS (a uuid); CREATE TABLE t OF c (FOREIGN KEY (a) REFERENCES customers)'
	],
	[ 'view or rule', "$child PARTITION BY HASH (a); CREATE VIEW v AS SELECT b FROM t" ],
	[ 'publication', 'CREATE PUBLICATION p FOR TABLE lines (head, line)', 15 ],
	[ 'publication', "CREATE PUBLICATION p FOR TABLE lines WHERE (head > $nil)", 15 ])
{
	my ($effect, $sql, $since) = @{$case};
  SKIP:
	{
		skip "needs PostgreSQL $since: $sql", 2 if major($node) < ($since // 0);
		my (undef, $list, $error) = $node->psql(
			$rich->{database}, "BEGIN; SET ROLE keeper; $load $sql;
			SELECT effect FROM pg_temp.key_dependents('customers', 'id') WHERE effect ~ '^stops';
			$convert");
		is($list, "stops: $effect", "$sql: it is marked");
		like($error, qr/is refused\n.*^(?:DETAIL:  )?stops: [^\n]* \($effect\)$/ms, 'and refused');
	}
}
like(listed('stops', 'ALTER TABLE lines ADD g integer GENERATED ALWAYS AS (line) STORED'),
	qr/\A\z/, 'a generated column that does not use the key is not marked');
is( $rich->errors(
		"BEGIN; $load CREATE FUNCTION f(lines) RETURNS SETOF lines LANGUAGE sql AS 'SELECT \$1';
		CREATE VIEW v AS SELECT l FROM lines l;" . $convert =~ s/f\(\)/f(lines)/r),
	'',
	'a function or a view may pass rows on');
like(
	$rich->run("$load SELECT * FROM pg_temp.key_dependents('customers', 'number')"),
	qr/^stops: identity\|/m,
	'an identity is marked');
like(
	$rich->errors("$load SELECT * FROM pg_temp.key_dependents('customers', 'ID')"),
	qr/column "ID" of table customers does not exist/,
	'a wrong name is an error, not an empty list');

# While a reader holds the table, only an error that comes before the locks can be raised.
{
	sql($node, q{CREATE TABLE k (id text PRIMARY KEY CONSTRAINT filled CHECK (id <> ''));
		INSERT INTO k VALUES ('bad'); CREATE VIEW v AS TABLE k; CREATE POLICY p ON k USING (id > '');
		CREATE TABLE history (old k); CREATE INDEX pattern ON k (id text_pattern_ops);
		CREATE INDEX short ON k (left(id, 3)); CREATE STATISTICS lengths ON (length(id)) FROM k;
		CREATE TABLE bounded (id text REFERENCES k) PARTITION BY RANGE (id);
		CREATE TABLE early PARTITION OF bounded FOR VALUES FROM ('01') TO ('02')});
	my $reader = $node->background_psql('postgres');
	$reader->query_safe('BEGIN; TABLE k');
	my (undef, undef, $error) = $node->psql('postgres',
		"$load SET lock_timeout = 100; CALL pg_temp.convert_key('k', 'id', 'ulid', 'gen_typo()')");
	$reader->quit;
	is_deeply(
		[ split /, /, named($error) ],
		[
			'definition: constraint filled on table k',
			'definition: index short',
			'definition: new_default',
			'definition: statistics object lengths',
			'invalid: k.id',
			'partition: bounded',
			'stops: column old of table history (row type)',
			'stops: index pattern (operator class)',
			'stops: policy p on table k (policy)',
			'stops: rule _RETURN on view v (view or rule)'
		],
		'one error lists every obstacle, before the locks');
}

SKIP:
{
	skip 'needs PostgreSQL 15: row filters and column lists', 4 if major($node) < 15;
	my $publish = 'ALTER PUBLICATION part SET TABLE customers';
	my $start = "BEGIN; $load CREATE PUBLICATION part; $publish (id) WHERE (name > '');
		CALL pg_temp.protect_schema(); ALTER PUBLICATION part DROP TABLE customers; $convert";
	my $check = 'SET CONSTRAINTS ALL IMMEDIATE; ROLLBACK';
	is($rich->errors("$start $publish (id) WHERE (name > ''); $check"),
		'', 'a column list can come back, with a filter on another column');
	like(
		$rich->errors("$start $publish; $check"),
		qr/had column list = true\n.*had row filter = true/,
		'and must');
	like(
		$rich->errors("$start $publish WHERE ($_ > $nil)"),
		qr/invalid publication WHERE expression/,
		"no filter on $_ afterwards") for qw(id id::uuid);
}

# What is set up, what the user then does beside the conversion, and the loss that is named.
my $view = 'CREATE VIEW v AS SELECT head FROM lines';
my $function = 'CREATE FUNCTION f() RETURNS bigint RETURN (SELECT count(about) FROM remarks)';
my $policy = 'CREATE POLICY p ON lines %s USING (head IS NULL)';
my $foreign_key = 'ALTER TABLE calls ADD FOREIGN KEY (caller) REFERENCES customers';
for my $case (
	[ "$view; CREATE VIEW w AS TABLE v", 'DROP VIEW v CASCADE', $view, 'view public.w is missing' ],
	[ "$view; GRANT SELECT ON v TO app", 'DROP VIEW v', $view, 'view public.v had privileges' ],
	[ "$view; ALTER VIEW v SET (security_barrier)", 'DROP VIEW v', $view, 'had options' ],
	[
		"$function; REVOKE ALL ON FUNCTION f FROM PUBLIC",
		'DROP FUNCTION f',
		$function, 'f() had privileges'
	],
	[
		sprintf($policy, 'AS RESTRICTIVE'),
		'DROP POLICY p ON lines',
		sprintf($policy, ''),
		'had permissive = false'
	],
	[
		'', '',
		"ALTER TABLE calls DROP CONSTRAINT calls_caller_fkey; $foreign_key ON DELETE CASCADE",
		'had definition'
	],
	[ '', 'ALTER TABLE customers DROP shouted', '', 'customers.shouted is missing' ],
	[ '', 'ALTER TABLE customers ALTER created_at DROP NOT NULL', '', 'had not null' ],
	[ '', 'ALTER TABLE customers ALTER tenant DROP DEFAULT', '', 'had default' ],
	[ '', 'ALTER TABLE lines NO FORCE ROW LEVEL SECURITY', '', 'had forced row security' ],

	# PostgreSQL itself loses this when it rebuilds an index.
	[
		'CREATE INDEX i ON lines ((head IS NULL)); ALTER INDEX i ALTER 1 SET STATISTICS 9',
		'', '', 'had statistics target = [9]'
	])
{
	my ($setup, $before, $after, $loss) = @{$case};
	like(
		$rich->errors(
			"BEGIN; $load $setup; CALL pg_temp.protect_schema(); $before; $convert $after; COMMIT"),
		qr/would lose part of the schema.*\Q$loss\E/s,
		"COMMIT fails: $loss");
}

my $lose = 'DROP VIEW names; COMMIT';
$rich->refuses(
	'constraints made immediate',
	"BEGIN; $load SET CONSTRAINTS ALL IMMEDIATE; $convert $lose",
	qr/view public.names is missing/);
$rich->refuses(
	'an older snapshot',
	"$load BEGIN ISOLATION LEVEL REPEATABLE READ; $convert COMMIT",
	qr/needs isolation level READ COMMITTED/);
like(
	($node->psql($rich->{database}, "SET session_replication_role = replica; $protect $lose"))[2],
	qr/view public.names is missing/,
	'the check is made even where triggers are off');

# A policy must not hide a broken link from the check of a foreign key.
sql($node, "SET session_replication_role = replica; INSERT INTO lines VALUES (gen_ulid(), 2)",
	$rich->{database});
$rich->refuses(
	'a hidden orphan',
	"$load $convert",
	qr/violates foreign key constraint "Line's head"/);
sql($node, "DELETE FROM lines WHERE head NOT IN (SELECT id FROM customers)", $rich->{database});

$rich->converts(
	'with a view made again, and a temporary table dropped',
	"CREATE TEMP TABLE scratch (a text PRIMARY KEY); $protect DROP TABLE scratch; DROP VIEW names; $convert
	CREATE VIEW names AS SELECT name FROM customers; COMMIT",
	type => 'ulid',
	default => 'gen_ulid_v7()');

done_testing();
