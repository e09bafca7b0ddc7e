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
	$rich->refuses('rows that would have to move', $recipe,
		qr/partition constraint .* is violated/);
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
	my ($tables, $recipe) = steps('migration', 'From bigserial and created_at');

	# Ten rows to the millisecond, and every hundredth dated an hour early.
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

	# A timestamp that holds UTC, as in Rails, converted from another zone.
	my $zoneless = sub {
		my ($type, $zone) = @_;
		return
		  "SET TimeZone = 'America/New_York'; CREATE SCHEMA zoned; SET search_path = zoned, public;
			CREATE DOMAIN moment AS timestamp NOT NULL;
			CREATE TABLE posts (id serial PRIMARY KEY, created_at $type);
			INSERT INTO posts VALUES (1, '2025-01-01');" =~ s/\A/BEGIN;/r . $recipe =~
		  s/'created_at'\K/$zone/r =~
		  s/^(?:BEGIN|COMMIT);//gmr . q{SELECT ulid_timestamp(id) AT TIME ZONE 'UTC' FROM posts};
	};
	for my $type (qw(timestamp date moment))
	{
		like(
			sql_error($node, $zoneless->($type, '')),
			qr/22023: column "created_at" has no time zone.*time_zone => 'UTC'/s,
			"$type: the recipe asks for the zone");
		answers(
			$node,
			$zoneless->($type, q{, time_zone => 'UTC'}),
			'2025-01-01 00:00:00',
			'and then has the true time');
	}
	answers(
		$node,
		$zoneless->('timestamp', q{, time_zone => 'Asia/Tokyo'}),
		'2024-12-31 15:00:00',
		'in any zone');
	like(
		sql_error($node, $zoneless->('text', q{, time_zone => 'UTC'})),
		qr/42804: column "created_at" is of type text/,
		'a column of another type is refused');

	my $rich = RichSchema->new($node, parent => 'posts', type => 'bigint', default => '0');
	my $identity =
	  'ALTER TABLE posts ALTER id DROP DEFAULT, ALTER id ADD GENERATED ALWAYS AS IDENTITY;';
	my $trial = $recipe =~ s/(?<=BEGIN;)/$identity/r =~ s/^COMMIT/ROLLBACK/mr;
	like($rich->errors($trial), qr/is an identity column/, 'an identity stops it');
	is($rich->errors($trial =~ s/(?=CALL)/ALTER TABLE posts ALTER id DROP IDENTITY;/r),
		'', 'until it is dropped');

	my $sequence = 'CREATE SEQUENCE posts_id_seq OWNED BY posts.id;';
	my $force = 'ALTER TABLE posts FORCE ROW LEVEL SECURITY;';
	$rich->run("$sequence $force ALTER TABLE posts ALTER id SET DEFAULT nextval('posts_id_seq')");

	# Programs that were written from the manual of 1.2 have this recipe.
	my $released = slurp_file('test/data/bigserial_recipe_1.2.sql');
	$rich->refuses('1.2, with hidden parents',
		$released, qr/row-level security policy for table "posts"/);
	answers(
		$node, "DROP TABLE posts, comments; $tables
		INSERT INTO posts VALUES (7, '2025-01-01'); INSERT INTO comments VALUES (7); $released
		SELECT old_id, ulid_timestamp(post) FROM posts JOIN comments ON post = id",
		'7|2025-01-01 00:00:00+00', 'the recipe of 1.2 still works');

	$rich->run('INSERT INTO old_remarks VALUES (404)');
	$rich->refuses('a link to no row', $recipe, qr/no row with a time has the id 404/);
	$rich->run('DELETE FROM old_remarks WHERE about = 404');

	# The new ids are random, so the twin is given them.  Its old_id follows from each row's name.
	is($rich->errors($recipe), '', 'bigserial: the recipe runs');
	my $twin = $rich->twin(
		%as_ulid,
		ids => sql($node, 'SELECT array_agg(id ORDER BY id) FROM posts', $rich->{database}),
		then => "ALTER TABLE posts ADD old_id bigint; CREATE INDEX ON posts (old_id);
			ALTER TABLE posts ALTER old_id TYPE bigint
				USING substr(name, 6)::bigint * ((1::bigint << 40) + 1);
			$sequence $force");
	$rich->dumps_as($twin->dumped, 'bigserial: nothing else differs');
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
