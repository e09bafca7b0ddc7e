# docs/migration.md: each recipe changes the key and nothing else, or else nothing at all.

use strict;
use warnings;

use Manual qw(examples steps run_example ran_every_example);
use PostgreSQL::Test::Utils;
use RichSchema;
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('migration');
my %as_ulid = (type => 'ulid', default => 'gen_ulid_v7()');

{
	my ($recipe) = steps('migration', 'Keep the uuid column');
	sql($node, "$recipe INSERT INTO accounts (name) VALUES ('new')");
	like(
		sql($node, q{SELECT id FROM accounts WHERE name = 'new'}),
		qr/\A\w{8}-\w{4}-7\w{3}-[89ab]\w{3}-\w{12}\z/x,
		'kept uuid: a new key reads as a version 7 UUID');

	# The same new keys go into an index that is empty, and one that has version 4 ids.
	my $growth = q{BEGIN; TRUNCATE accounts;
		INSERT INTO accounts SELECT gen_random_uuid() FROM generate_series(1, %d);
		SELECT pg_relation_size('accounts_pkey') AS before \gset
		INSERT INTO accounts SELECT FROM generate_series(1, 20000);
		SELECT pg_relation_size('accounts_pkey') - :before};
	my ($alone, $mixed) = map { sql($node, sprintf $growth, $_) } 0, 2000;
	cmp_ok($mixed, '>', 1.3 * $alone, 'kept uuid: version 4 ids make the index grow faster');
}

{
	my (undef, $recipe) = steps('migration', 'From uuid');
	$recipe =~ s/new_default/accept => '{touch()}', new_default/;
	my %as_uuid = (parent => 'customers', type => 'uuid', default => 'gen_random_uuid()');
	my $rich = RichSchema->new($node, %as_uuid);
	my $files = q{SELECT relname, relfilenode FROM pg_class
		WHERE relkind = 'r' AND relowner = 'keeper'::regrole ORDER BY 1};
	my $before = $rich->run($files);
	$rich->converts('uuid', $recipe, %as_ulid);
	is($rich->run($files), $before, 'uuid: no table was rewritten');
	is( $rich->run(
			q{SELECT n_distinct FROM pg_stats WHERE (tablename, attname) = ('customers', 'id')}),
		-1,
		'uuid: the key has statistics again');

	RichSchema->new($node, %as_uuid, then => '\i test/data/rich_partitions.sql')
	  ->converts('uuid, partitioned', $recipe =~ s/'ulid'\K/, also => '{events.id}'/r, %as_ulid);
}

{
	my (undef, $recipe) = steps('migration', 'From text or char(26)');
	my $rich =
	  RichSchema->new($node, parent => 'users', type => 'text', default => 'md5(random()::text)');
	$rich->run(
		'CREATE TABLE hashed (id text REFERENCES users) PARTITION BY HASH (id);
		CREATE TABLE even PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
		CREATE TABLE odd PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);
		INSERT INTO hashed SELECT id FROM users');
	$rich->refuses('rows that would have to move',
		$recipe, qr/partition: hashed .* would belong in another partition/);
	$rich->run('DROP TABLE hashed');
	$rich->converts('text', $recipe, %as_ulid);
}

{
	my ($example) = examples('docs/migration.md', 'From your own ulid domain', 'sql own-domain');
	my $recipe = $example->{code};
	my $own = q{CREATE DOMAIN ulid AS text CHECK (length(VALUE) = 26);
		CREATE FUNCTION gen_ulid() RETURNS ulid RETURN '01ARZ3NDEKTSV4RRFFQ69G5FAV';};
	sql($node, 'CREATE DATABASE own');
	sql($node, "$own CREATE TABLE teams (id ulid PRIMARY KEY DEFAULT gen_ulid())", 'own');
	like(
		sql_error($node, 'CREATE EXTENSION ulid', 'own'),
		qr/type "ulid" already exists/,
		'own domain: it is in the way');
	run_example($node, 'own', $example);

	# A check that compared the columns as text would go on doing so, unlike the twin's.
	my $rich = RichSchema->new(
		$node,
		parent => 'teams',
		type => 'ulid',
		default => 'gen_ulid()',
		first => $own,
		then => 'ALTER TABLE teams DROP CONSTRAINT teams_check');
	$rich->converts('own domain', $recipe, %as_ulid, first => undef);
}

{
	my ($table, $recipe) = steps('migration', 'From bigserial and created_at');
	my $rows = 'SELECT id, created_at, edits, tax FROM posts ORDER BY id';

	# An UPDATE would count an edit, and compute the tax again at the new rate.
	sql($node, qq{$table
		CREATE FUNCTION rate() RETURNS integer IMMUTABLE RETURN 16;
		ALTER TABLE posts ADD edits integer DEFAULT 0, ADD tax integer GENERATED ALWAYS AS (rate() * id) STORED;
		INSERT INTO posts (created_at) VALUES ('2020-01-01 12:00:00.123Z'), ('2020-01-01 12:00:00.123Z'),
			(NULL), ('0001-01-01Z'), ('-infinity'), ('2962-01-01Z'), ('infinity');
		CREATE OR REPLACE FUNCTION rate() RETURNS integer IMMUTABLE RETURN 19;
		CREATE FUNCTION edit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.edits := 1; RETURN NEW; END';
		CREATE TRIGGER edit BEFORE UPDATE ON posts FOR EACH ROW EXECUTE FUNCTION edit();
		ALTER TABLE posts ENABLE ALWAYS TRIGGER edit; CREATE VIEW all_posts AS TABLE posts});
	my $before = sql($node, $rows);
	sql($node, $recipe);
	answers($node, $rows, $before, 'serial: no trigger fires, and no other value changes');
	answers(
		$node, q{INSERT INTO posts DEFAULT VALUES;
		SELECT CASE WHEN at BETWEEN now() - interval '10 min' AND clock_timestamp() THEN 'now' ELSE at::text END
		FROM posts, ulid_timestamp(public_id) at ORDER BY id},
		join("\n", ('2020-01-01 12:00:00.123+00') x 2, ('1970-01-01 00:00:00+00') x 3, ('now') x 3),
		"serial: each id has its row's time, or the nearest that it can");
	answers(
		$node, "SET TimeZone = 'America/New_York'; DROP TABLE posts CASCADE;
		CREATE TABLE posts AS SELECT timestamp '2025-01-01' AS created_at;"
		  . $recipe =~ s/created_at\K/ AT TIME ZONE 'UTC'/r
		  . q{SELECT ulid_timestamp(public_id) AT TIME ZONE 'UTC' FROM posts},
		'2025-01-01 00:00:00',
		'serial: a timestamp is read in the zone that is named');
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
	my ($section) = slurp_file('docs/migration.md') =~ /^\#\#[ ]From[ ]pgx_ulid(.*)/msx;
	my %cures = $section =~ /^\| `(.+?)` \| (.+) \|$/gm;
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

ran_every_example('own-domain');
done_testing();
