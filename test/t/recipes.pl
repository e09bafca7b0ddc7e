# The manual's recipes, run from the manual on tables with data in them.

use strict;
use warnings;

use Manual qw(steps);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql sql_error answers major);

my $node = start_node('recipes');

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
	my ($table, $recipe, $recent) = steps('migration', 'Keep the uuid column');
	sql($node, "$table
		INSERT INTO accounts (name) SELECT 'version 4' FROM generate_series(1, 5000); $recipe
		INSERT INTO accounts VALUES (gen_ulid_v7(now() - interval '61 min'), 'earlier');
		INSERT INTO accounts (name) VALUES ('new'); ANALYZE accounts");
	like(sql($node, $recent), qr/\Anew\|[^\n]+\z/,
		'kept uuid: the last hour has the new row alone');
	like(sql($node, "EXPLAIN $recent"), qr/accounts_pkey/, 'kept uuid: by the index');
	like(
		sql($node, q{SELECT id FROM accounts WHERE name = 'new'}),
		qr/\A\w{8}-\w{4}-7\w{3}-[89ab]\w{3}-\w{12}\z/x,
		'kept uuid: its key reads as a version 7 UUID');
}

SKIP:
{
	skip 'needs PostgreSQL 15: row filters and column lists', 1 if major($node) < 15;
	my ($tables, $recipe) = steps('migration', 'From uuid');
	my $nil = q{'00000000-0000-0000-0000-000000000000'};
	my $publish = 'ALTER PUBLICATION part SET TABLE customers';
	sql($node, 'CREATE DATABASE published');
	sql($node, "CREATE EXTENSION ulid; $tables CREATE PUBLICATION part", 'published');

	for my $part ("WHERE (id > $nil)", '(id)')
	{
		like(sql_error($node, "$publish $part; $recipe", 'published'),
			qr/ERROR:.*publication/s, "publication: $part stops the recipe");
	}
	is(sql_error($node, "$publish WHERE (name > ''); $recipe $publish (id)", 'published'),
		'', 'publication: a filter on another column does not, and a column list can come back');
	for my $id (qw(id id::uuid))
	{
		like(
			sql_error($node, "$publish WHERE ($id > $nil)", 'published'),
			qr/invalid publication WHERE expression/,
			"publication: no filter on $id afterwards");
	}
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
	# One id, in both types: the example in the ULID specification.
	my $row = q{FROM (SELECT '01ARZ3NDEKTSV4RRFFQ69G5FAV'::ulid AS id,
		'01563e3a-b5d3-d676-4c61-efb99302bd5b'::uuid AS uuid_col) one};
	my %cures = slurp_file('docs/migration.md') =~ /^\| `(.+?)` \| (.+) \|$/gm;
	is(scalar keys %cures, 2, 'pgx_ulid: the table of casts was found');
	for my $fails (sort keys %cures)
	{
		like(sql_error($node, "SELECT $fails $row"), qr/42883/, "pgx_ulid: $fails fails");
		answers(
			$node,
			"SELECT $_ $row",
			/date_trunc/ ? '2016-07-30 00:00:00+00' : 't',
			"and $_ works") for $cures{$fails} =~ /`(\w+(?:\(| = ).+?)`/g;
	}
}

{
	# One transaction, so that midnight cannot fall within it.
	my ($recipe) = steps('partitions', 'Daily partitions with retention');
	answers(
		$node, qq{BEGIN; $recipe
		INSERT INTO events SELECT gen_ulid(now() + n * interval '1 day') FROM generate_series(-30, 3) n;
		SELECT count(*), count(DISTINCT tableoid) FROM events;
		CALL rotate_events(7);
		SELECT count(*), min(id)::timestamptz::date - current_date FROM events},
		"34|34\n11|-7", 'partitions: one a day, and the old ones go');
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
