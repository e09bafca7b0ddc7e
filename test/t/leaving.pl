# docs/leaving.md: the recipes lose nothing, and leave nothing that needs the extension.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('leaving');

my ($functions, undef, $generator) = steps('leaving', 'What replaces the functions');
my ($ulid_tables, $ulid_recipe) = steps('leaving', 'From ulid to uuid');
my ($flake_tables, $flake_recipe) = steps('leaving', 'From ulid_flake to bigint');
my ($partitions, $partition_recipe) = steps('leaving', 'A table partitioned by the id');
my ($find_functions, $drop) = steps('leaving', 'Dropping the extension');

# The same table and recipe again, but partitioned by hash.
my $hash_partitions = q{
	CREATE TABLE hashed (id ulid PRIMARY KEY DEFAULT gen_ulid(), body jsonb) PARTITION BY HASH (id);
	CREATE TABLE hashed_0 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
	CREATE TABLE hashed_1 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);};
my $hash_recipe = $partition_recipe =~ s/events/hashed/gr =~ s/BY RANGE/BY HASH/r;

# "links" holds the extension's own text for each value: the least, the greatest,
# each single bit, and random ones.
sql($node, qq{$ulid_tables $flake_tables $partitions $hash_partitions
	CREATE TABLE events_other PARTITION OF events DEFAULT;
	INSERT INTO customers SELECT FROM generate_series(1, 500);
	INSERT INTO customers (referrer) SELECT id FROM customers;
	INSERT INTO invoices SELECT id, ARRAY[id, referrer, gen_ulid()] FROM customers;
	INSERT INTO invoices VALUES (NULL, NULL), (NULL, DEFAULT);
	INSERT INTO clicks SELECT FROM generate_series(1, 1000);
	INSERT INTO visits SELECT id, ARRAY[id, NULL] FROM clicks;
	INSERT INTO events SELECT bound, to_jsonb(t)
		FROM generate_series(timestamptz '2024-06-01', '2026-06-01', '1 day') t,
			unnest(ARRAY[ulid_lower_bound(t), ulid_upper_bound(t - interval '1 ms')]) bound;
	INSERT INTO hashed TABLE events;

	CREATE TABLE links AS SELECT id, id::ulid::text AS link FROM (
		SELECT md5(n::text)::uuid FROM generate_series(1, 2000) n
		UNION SELECT repeat(digit, 32)::uuid FROM unnest('{0,f}'::text[]) digit
		UNION SELECT encode(set_bit(decode(repeat('0', 32), 'hex'), n, 1), 'hex')::uuid
			FROM generate_series(0, 127) n) ids (id);
	CREATE FUNCTION forgotten() RETURNS text LANGUAGE sql AS 'SELECT gen_ulid()::text'});

my %contents = (
	customers => 'id::uuid, referrer::uuid',
	invoices => 'customer::uuid, items::uuid[]',
	clicks => 'id::bigint',
	visits => 'first_click::bigint, later_clicks::bigint[]',
	events => 'id::uuid, body, tableoid::regclass',
	hashed => 'id::uuid, body, tableoid::regclass');
my %state = map {
	$_ => "SELECT count(*), md5(string_agg(r::text, '' ORDER BY r::text))
	FROM (SELECT $contents{$_} FROM $_) r"
} keys %contents;
$state{'the files of tables without arrays'} = q{
	SELECT relname, relfilenode FROM pg_class
	WHERE relkind = 'r' AND relname ~ '^(customers|clicks|events_|hashed_)' ORDER BY 1};
$state{'constraints'} = q{
	SELECT conrelid::regclass::text, pg_get_constraintdef(oid), convalidated FROM pg_constraint
	WHERE connamespace = 'public'::regnamespace ORDER BY 1, 2};
my %before = map { $_ => sql($node, $state{$_}) } keys %state;

answers($node, $find_functions, 'forgotten()', 'a function that calls the extension is found');
like(
	sql_error($node, $drop),
	qr/2BP01.*column id of table/s,
	'too early, the drop names what is left');
answers(
	$node, q{BEGIN; DROP EXTENSION ulid CASCADE;
	SELECT count(*) FROM information_schema.columns WHERE table_name = 'invoices'; ROLLBACK},
	0, 'the trap: CASCADE drops the columns');
like(
	sql_error($node, 'ALTER TABLE events ALTER id TYPE uuid'),
	qr/part of the partition key/,
	'a partition key cannot simply change');
like(
	sql_error($node, 'BEGIN; ALTER TABLE customers ALTER id TYPE uuid, ALTER referrer TYPE uuid'),
	qr/42804.*cannot be implemented/,
	'nor can a parent go before its children');
like(
	sql_error($node, "BEGIN; ALTER TABLE invoices ALTER items TYPE uuid[]; $drop"),
	qr/default value for column items/,
	'a constant default keeps its old type');

sql($node, "$functions $generator");
for my $extra (
	'GRANT SELECT ON events TO PUBLIC',
	'ALTER TABLE events OWNER TO pg_monitor',
	'CREATE INDEX ON events (body)',
	q{ALTER TABLE events ADD CONSTRAINT c CHECK (body <> '0')},
	'CREATE TRIGGER t BEFORE UPDATE ON events FOR EACH ROW
		EXECUTE FUNCTION suppress_redundant_updates_trigger()',
	'CREATE POLICY p ON events USING (true)',
	'ALTER TABLE events ENABLE ROW LEVEL SECURITY',
	'CREATE PUBLICATION p FOR TABLE events')
{
	my ($name) = split /\n/, $extra;
	my $given = $extra =~ s/PUBLICATION p/PUBLICATION q/r;
	like(
		sql_error($node, "BEGIN; $extra; $partition_recipe"),
		qr/not like the old one/,
		"$name: the recipe will not lose it");
	my $adapted = $partition_recipe =~ s/(?<=BY RANGE \(id\);)/$given;/r;
	is(sql_error($node, "BEGIN; $extra; $adapted"), '', 'and runs once the new parent has it too');
}

sql($node, "$ulid_recipe $flake_recipe $partition_recipe $hash_recipe $drop");
answers($node, q{SELECT to_regtype('ulid') IS NULL}, 't', 'the extension is gone');
answers($node, $state{$_}, $before{$_}, "$_: as before") for sort keys %state;

like(sql_error($node, 'INSERT INTO invoices VALUES (new_uuid())'), qr/23503/, 'a uuid key holds');
like(sql_error($node, 'INSERT INTO visits VALUES (1)'), qr/23503/, 'a bigint key holds');
answers($node, 'INSERT INTO invoices DEFAULT VALUES RETURNING items',
	'{}', 'the array has its default');
for my $table (qw(customers clicks))
{
	answers($node, "INSERT INTO $table DEFAULT VALUES RETURNING id > ALL (SELECT id FROM $table)",
		't', "$table: a new key follows the old ones");
}
answers(
	$node, q{
	INSERT INTO events (id) VALUES ('019b76da-a7ff-7000-8000-000000000000'),
		('019b76da-a800-7000-8000-000000000000') RETURNING tableoid::regclass},
	"events_2025\nevents_later", 'the partitions still meet at the first millisecond of 2026');

my $start = time;
my ($high, $low) = sql($node, 'INSERT INTO events DEFAULT VALUES RETURNING id') =~
  /\A(\w{8})-(\w{4})-7\w{3}-[89ab]\w{3}-\w{12}\z/x;
my $seconds = int((hex($high) * 0x10000 + hex $low) / 1000);
ok($start <= $seconds && $seconds <= time, 'a new key is a version 7 UUID of this moment');

answers(
	$node, q{
	SELECT count(*) FILTER (WHERE uuid_to_ulid_text(id) = link),
		count(*) FILTER (WHERE ulid_text_to_uuid(link) = id),
		count(*) FILTER (WHERE ulid_text_to_uuid(lower(link)) = id)
	FROM links},
	'2130|2130|2130', 'the plain functions agree with the extension, both ways and in either case');

my $stem = '0' x 25;
for my $bad ('', $stem, "${stem}00", "8$stem", map { "$stem$_" } qw(I L O U - \u017F 0\n))
{
	answers($node, "SELECT ulid_text_to_uuid(E'$bad') IS NULL", 't', "\"$bad\" gives NULL");
}

done_testing();
