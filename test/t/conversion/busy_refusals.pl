# docs/busy.md: what the steps cannot carry over is refused before any is printed.

use strict;
use warnings;

use Test::More;
use UlidTest qw(start_node sql);

my $node = start_node('busy_refusals', 'client_min_messages = warning');
sql($node,
	q{CREATE ROLE keeper; CREATE ROLE app; ALTER DATABASE postgres OWNER TO keeper; SET ROLE keeper;
	CREATE TABLE orders (id text PRIMARY KEY, n integer);
	CREATE TABLE items (order_id text REFERENCES orders, n integer);
	INSERT INTO orders VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV');
	CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
	CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO log SELECT; RETURN NEW; END'}
);

# The number of steps, or the error.
sub outcome
{
	my ($setup, $arguments) = @_;
	my $more = $arguments ? ", $arguments" : '';
	my (undef, $stdout, $stderr) = $node->psql(
		'postgres', "BEGIN; SET ROLE keeper; $setup; SET ROLE keeper;\n\\i src/migration.sql
		SELECT max(step) FROM pg_temp.online_steps('orders', 'id', 'ulid'$more)");
	return $stdout . $stderr =~ s/public\.//gr;
}

my $trigger = 'CREATE TRIGGER %s ON items %s EXECUTE FUNCTION %s()';
my $after = sprintf $trigger, 't AFTER UPDATE', 'FOR EACH ROW', 'nothing';

is( outcome(
		join ';',
		(   map { sprintf $trigger, $_, 'FOR EACH ROW', 'audit' } 'a AFTER INSERT',
			'b AFTER UPDATE OF n'),
		$after,
		'ALTER TABLE items DISABLE TRIGGER t'),
	5,
	'triggers that the fill does not fire are no obstacle');
is(outcome($after, q{accept => '{triggers}'}), 5, 'the others can be accepted');

# Each group is set up at once, and one error must name all of it.
for my $group (
	{
		$after => 'triggers: trigger t on items',
		sprintf($trigger, 's BEFORE UPDATE', '', 'nothing') => 'triggers: trigger s on',
		sprintf($trigger, 'w BEFORE UPDATE', 'FOR EACH ROW', 'audit') => 'triggers: trigger w on',
		sprintf($trigger, '"~~" BEFORE INSERT', 'FOR EACH ROW', 'nothing') => 'fire after ours',
		'CREATE VIEW v AS SELECT id FROM orders' => 'on view v depends',
		'CREATE POLICY p ON items USING (order_id IS NULL)' => 'policy p on table items depends',
		'CREATE STATISTICS s ON id, n FROM orders' => 'statistics object s depends',
		'ALTER TABLE orders ADD g text GENERATED ALWAYS AS (id) STORED' =>
		  'column g of table orders depends',
		'ALTER TABLE items ADD UNIQUE (order_id) DEFERRABLE' => 'is deferrable',
		'ALTER TABLE items ADD EXCLUDE (order_id WITH =)' =>
		  'items_order_id_excl on table items depends',
		'ALTER TABLE items ADD CHECK (n > 0) NOT VALID' => 'items_n_check on items is not valid',
		'CREATE INDEX i ON orders (id text_pattern_ops)' => 'index i does not fit',
		'ALTER TABLE orders ADD CHECK (length(id) = 26)' =>
		  'orders_id_check on table orders does not fit',
		'CREATE RULE r AS ON UPDATE TO items DO INSTEAD NOTHING' => 'has a rule on UPDATE',
		'CREATE TABLE archive (whole items[])' => 'items shares its row type',
		'ALTER TABLE orders ADD ulid_shadow_1 integer' => 'named like a shadow',
		'CREATE PUBLICATION p FOR TABLE orders' => 'orders takes part in logical replication',
	},
	{
		'CREATE TABLE parted (id text REFERENCES orders) PARTITION BY HASH (id)' =>
		  'parted is partitioned',
		'CREATE TYPE shape AS (id text); CREATE TABLE shaped OF shape (FOREIGN KEY (id) REFERENCES orders)'
		  => 'shaped shares its row type',
		q{CREATE INDEX half ON items (order_id); RESET ROLE;
			UPDATE pg_index SET indisvalid = false WHERE indexrelid = 'half'::regclass; SET ROLE keeper} =>
		  'index half is invalid',
		'CREATE TABLE heir () INHERITS (items)' =>
		  'heir is partitioned or foreign, or takes part in inheritance',
		'ALTER TABLE orders ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY' =>
		  'hides rows from you',
		'CREATE DOMAIN d AS text; CREATE TABLE typed (id d REFERENCES orders)' =>
		  'typed.id has or would have a domain',
		q{CREATE TABLE made (a text, id text GENERATED ALWAYS AS (a) STORED REFERENCES orders)} =>
		  'made.id is generated',
		'CREATE TABLE other (id text PRIMARY KEY); CREATE TABLE two (id text REFERENCES other REFERENCES orders)'
		  => 'two.id refers to a key that is not converted',
		'CREATE UNIQUE INDEX wide ON orders (n) INCLUDE (id); CREATE TABLE by_n (n integer REFERENCES orders (n))'
		  => 'wide serves a foreign key on other columns',
		'GRANT SELECT ON items TO app WITH GRANT OPTION; SET ROLE app; GRANT SELECT (order_id) ON items TO PUBLIC;
			SET ROLE keeper' => 'a privilege that its owner did not grant',
		'RESET ROLE; CREATE TABLE theirs (id text REFERENCES orders); SET ROLE keeper' =>
		  'theirs belongs to another role',
		'RESET ROLE; ALTER TABLE items DISABLE TRIGGER ALL; SET ROLE keeper' =>
		  'triggers that were turned off',
	},
	{
		q{INSERT INTO orders VALUES ('7ZZZZZZZZZZZZZZZZZZZZZZZZZ')} => 'times: orders.id has 1 ',
		q{INSERT INTO orders VALUES ('01bx5zzkbkactav9wevgemmvrz')} => 'spelling: orders.id has 1 ',
		q{INSERT INTO orders VALUES ('')} => 'invalid: orders.id has 1 ',
		q{CREATE TABLE loose AS SELECT '01ARZ3NDEKTSV4RRFFQ69G5FAV' AS id} =>
		  'links: loose.id has 1 ',
	})
{
	my $error = outcome(join ';', sort keys %$group);
	like($error, qr/\Q$_\E/, "refused: $_") for sort values %$group;
}

like(
	outcome(
		q{UPDATE orders SET id = lower(id); ALTER TABLE orders ADD CHECK (id::varchar(26) !~ '[A-Z]')},
		q{accept => '{spelling}'}),
	qr/orders_id_check on table orders would refuse 1 rows/,
	'a CHECK that the converted rows would violate is refused');
like(
	outcome('DROP TABLE orders, items; CREATE TABLE orders (id bigserial PRIMARY KEY)'),
	qr/can change from bigint to ulid only in place/,
	'so is a serial key');
like(
	outcome(
		'CREATE FUNCTION f(text) RETURNS ulid VOLATILE RETURN gen_ulid()', q{conversion => 'f'}),
	qr/IMMUTABLE/,
	'and a conversion that is no function of the value');
like(
	outcome('', q{new_default => 'gen_ulid_v8()'}),
	qr/gen_ulid_v8\(\) does not exist/,
	'and a mistyped default');

done_testing();
