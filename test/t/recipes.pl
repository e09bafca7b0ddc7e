# The manual's recipes, run from the manual on tables with data in them.

use strict;
use warnings;

use Manual qw(examples);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('recipes');

sub steps
{
	my ($page, $heading, $kind) = @_;
	return map { $_->{code} } examples("docs/$page.md", $heading, $kind);
}

sub new_key_works
{
	my ($parent, $child, $column) = @_;
	answers(
		$node,
		"INSERT INTO $parent DEFAULT VALUES
		 RETURNING pg_typeof(id), id >= now() - interval '1 s' AND id <= clock_timestamp()",
		'ulid|t', "$parent: a new row gets a ULID of this moment");
	return like(sql_error($node, "INSERT INTO $child ($column) VALUES (gen_ulid())"),
		qr/23503/, "$child: the foreign key holds");
}

{
	my ($tables, $recipe) = steps('migration', 'From uuid');
	my $state = q{
		SELECT pg_relation_filenode('customers'), pg_relation_filenode('invoices'), count(*),
			md5(string_agg(id::uuid || name, '' ORDER BY id))
		FROM customers JOIN invoices ON id = customer};
	sql($node, "$tables
		INSERT INTO customers (name) SELECT generate_series(1, 1000);
		INSERT INTO invoices SELECT id, 1 FROM customers");
	my $before = sql($node, $state);
	sql($node, $recipe);
	answers($node, $state, $before, 'uuid: the same rows, in the same files');
	new_key_works('customers', 'invoices', 'customer');
}

{
	my ($tables, $find, $recipe) = steps('migration', 'From text or char(26)');
	sql($node, "$tables
		INSERT INTO users VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV'), ('01arz3ndektsv4rrffq69g5fav'), ('bad');
		INSERT INTO logins VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV')");
	answers(
		$node, $find,
		sprintf("%-26s|invalid\n%s|repeated", 'bad', '01ARZ3NDEKTSV4RRFFQ69G5FAV'),
		'text: the bad rows are found');
	like(sql_error($node, $recipe), qr/22P02.*"bad/, 'text: they stop the recipe');
	sql($node, "DELETE FROM users WHERE id <> upper(id); $recipe");
	answers(
		$node,
		'SELECT id::uuid FROM users JOIN logins ON id = user_id',
		'01563e3a-b5d3-d676-4c61-efb99302bd5b',
		'text: the rest convert');
	new_key_works('users', 'logins', 'user_id');
}

{
	# Ten rows to the millisecond, and every hundredth dated an hour early.
	my ($tables, $recipe) = steps('migration', 'From bigserial and created_at');
	sql($node, "$tables
		INSERT INTO posts SELECT i, timestamptz '2020-01-01' + i * interval '100 us'
			- (i % 100 = 0)::int * interval '1 hour'
		FROM generate_series(1, 5000) i ORDER BY random();
		INSERT INTO comments SELECT id, id FROM posts; $recipe");
	answers(
		$node, q{
		SELECT array_agg(old_id ORDER BY id) = array_agg(old_id ORDER BY old_id),
			count(*) FILTER (WHERE ulid_timestamp(id) = date_trunc('milliseconds', created_at)),
			count(*) FILTER (WHERE body = old_id::text)
		FROM posts JOIN comments ON post = id},
		't|4950|5000', 'bigserial: order, times and references are kept');
	new_key_works('posts', 'comments', 'post');
}

{
	my ($recipe) = steps('migration', 'From pgx_ulid', 'sh');
	sql($node, 'CREATE DATABASE restored');
	local $ENV{PGDATABASE} = 'restored';
	$node->command_ok([ 'sh', '-c', $recipe =~ s{dump\.sql}{test/data/pgx_ulid_dump.sql}r ],
		'pgx_ulid: the dump restores');
	is( sql($node, q{SELECT id, made FROM people_since;
			SELECT name FROM people ORDER BY id DESC LIMIT 1;
			INSERT INTO people DEFAULT VALUES RETURNING id <> token}, 'restored'),
		"01563e3a-b5d3-d676-4c61-efb99302bd5b|2016-07-30 23:54:10.259\nOPERATOR(public.=)\nt",
		'pgx_ulid: its view, data and defaults are whole');
}

{
	# One transaction, so that midnight cannot fall within it.
	my ($recipe) = steps('time', 'Daily partitions with retention');
	answers(
		$node, qq{BEGIN; $recipe
		INSERT INTO events SELECT gen_ulid(now() + n * interval '1 day') FROM generate_series(-30, 3) n;
		SELECT count(*), count(DISTINCT tableoid) FROM events;
		CALL rotate_events(7);
		SELECT count(*), min(id)::timestamptz::date - current_date FROM events},
		"34|34\n11|-7", 'partitions: one a day, and the old ones go');
}

{
	my ($recipe) = steps('reference', 'Exclusion constraints');
	my $book = q{INSERT INTO bookings VALUES ('%s', '[2026-01-01, 2026-01-%s)');};
	sql($node, $recipe . sprintf $book x 2, '0' x 26, '02', '1' x 26, '02');
	like(sql_error($node, sprintf $book, '0' x 26, '03'),
		qr/23P01/, 'exclusion: only the same room conflicts');
}

{
	my ($tables, $recipe) = steps('uuids', 'Convert a version 1 key');
	sql($node, "$tables
		INSERT INTO devices SELECT FROM generate_series(1, 1000);
		INSERT INTO alarms TABLE devices;
		INSERT INTO devices VALUES (gen_random_uuid())");
	like(
		sql_error($node, $recipe),
		qr/It is of version 4/,
		'version 1: another version stops the recipe');
	sql($node, 'DELETE FROM devices WHERE uuid_v1_timestamp(id) IS NULL');
	my $by_time = sql($node, q{SELECT id FROM devices ORDER BY uuid_to_bytes(id, 'dense')});
	sql($node, $recipe);
	answers($node, 'SELECT ulid_to_uuid_v1(id) FROM devices JOIN alarms ON id = device ORDER BY id',
		$by_time, 'version 1: every id is there, in time order');
	new_key_works('devices', 'alarms', 'device');
}

done_testing();
