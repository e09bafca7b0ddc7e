# docs/migration.md: each place that holds the ids or relies on their text is named, and the
# caller accepts it by that name.

use strict;
use warnings;

use Conversion qw(keepers_node posts outcome named $ID $UUID);
use Manual qw(examples steps run_example ran_every_example);
use Test::More;
use UlidTest qw(sql sql_error answers);

my $node = keepers_node('convert_search');
sql($node, 'CREATE EXTENSION citext; CREATE EXTENSION hstore; CREATE EXTENSION ltree');
my $posts = posts('uuid', $UUID);
my $hex = $UUID =~ s/-//gr;

sub kinds
{
	my ($kind, @names) = @_;
	return join ', ', map { "$kind: $_" } sort @names;
}

sub columns
{
	my (%values) = @_;
	return
	  'CREATE TABLE t AS SELECT ' . join(', ', map { "$values{$_} AS $_" } sort keys %values) . ';';
}

{
	my %links = (
		same_type => "'$UUID'::uuid",
		list => "ARRAY[NULL, '$UUID'::uuid]",
		upper_case => "upper('$UUID')",
		no_hyphens => "'$hex'::text",
		prefixed => "'post$hex'::text",
		suffixed => "'${hex}x'::text",
		long_prefix => "'averyveryverylongprefix$UUID'::text",
		url => "'https://example.com/go?to=%2F$UUID%2Fedit'::text",
		deep_in_json => "jsonb_build_object('body', repeat('x ', 5000), 'post', '$UUID')",
		json_key => "json_build_object('$UUID', 1)",
		path => "('root.' || replace('$UUID', '-', '_'))::ltree",
		tags => "hstore('post', '$UUID')",
		composite => "('post', '$UUID')::ref",
		a_domain => "'$UUID'::note",
		bytes => "uuid_send('$UUID')",
		text_in_bytes => "convert_to('{\"post\": \"$UUID\"}', 'UTF8')",
		lower_ulid => "lower('/posts/$ID')",
		whole_ulid => "'$ID'::text");
	my %others = (
		other_uuid => 'gen_random_uuid()',
		other_json => q{jsonb_build_object('user', gen_random_uuid())},
		new_type => "'$ID'::ulid",
		new_text => "'/posts/$ID'::text");
	my $tables = "$posts CREATE TYPE ref AS (kind text, id uuid); CREATE DOMAIN note AS text;"
	  . columns(%links, %others);
	my @names = map { "t.$_" } sort keys %links;

	is( named(outcome($tables)),
		kinds('links', @names),
		'each column with an id is named, and no other');
	is(outcome($tables, "accept => '{" . join(',', @names) . "}'"), 'ulid', 'they can be accepted');
	is( named(outcome($tables, "accept => '{" . join(',', @names[ 1 .. $#names ]) . "}'")),
		"links: $names[0]",
		'but only one by one');
}

is( named(
		outcome(
			"$posts CREATE TABLE big AS
		SELECT CASE n WHEN 20000 THEN '$UUID' ELSE md5(n::text) END AS post FROM generate_series(1, 20000) n"
		)),
	'links: big.post',
	'a single link in the last row is found');
is( outcome(
		"$posts CREATE TABLE big AS SELECT '$UUID' AS post FROM generate_series(1, 1000)",
		q{accept => '{big.post}'},
		q{SELECT pg_stat_get_xact_tuples_returned('big'::regclass)}),
	0,
	'an accepted column is not read');
is( named(
		outcome(
			"$posts CREATE MATERIALIZED VIEW copies AS SELECT '$UUID'::uuid AS post;
		CREATE MATERIALIZED VIEW unfilled AS SELECT '' AS post WITH NO DATA;
		CREATE TABLE parted (post text) PARTITION BY LIST (post); CREATE TABLE part PARTITION OF parted DEFAULT;
		CREATE TABLE base (a text); CREATE TABLE heir (b text) INHERITS (base);
		INSERT INTO parted VALUES ('$UUID'); INSERT INTO heir VALUES ('$UUID', '$UUID')")),
	kinds('links', qw(base.a copies.post heir.b parted.post)) . ', review: copies',
	'materialized views, partitions and children are searched');
is( named(
		outcome(
			posts('uuid') . "CREATE TABLE tags AS SELECT '$UUID'::uuid AS id, '$UUID' AS copy",
			q{also => '{tags.id}'})),
	'links: tags.copy',
	'the ids of a further column are looked for too');

{
	my $tables = qq{$posts CREATE TABLE "My log" AS SELECT id AS "Post", id AS post FROM posts;};
	is(outcome($tables, q{accept => ARRAY['public."My log"."Post"', ' "My log" . POST', NULL]}),
		'ulid', 'a name may be written in any way that SQL allows');
	is( named(outcome($tables, q{accept => ARRAY['"My log".Post']})),
		'links: "My log"."Post"',
		'but quotes keep their meaning');
	like(
		outcome($tables, q{accept => ARRAY['links', '"My log".post', 'times']}),
		qr/\nThese entries of accept match nothing: 'links'\n/,
		'an entry that matches nothing is pointed out');
}

{
	my $tables = posts('text', $ID)
	  . columns(
		fixed => "'$ID'::char(26)",
		lowered => "lower('$ID')",
		ci => "'$ID'::citext",
		list => "ARRAY['17', '$ID']",
		as_uuid => "'$UUID'::text",
		url => "'/posts/$ID'::text",
		doc => "to_jsonb('$ID'::text)"
	  ) . q{CREATE FUNCTION f() RETURNS text LANGUAGE sql AS 'SELECT min(id::text) FROM posts';};
	is( named(outcome($tables)),
		kinds('joins', map { "t.$_" } qw(fixed lowered ci list as_uuid)),
		'if the text stays the same, only whole ids in strings are named');
	is(named(outcome(posts('text', $UUID) . columns(ref => "'$UUID'::text"), q{'uuid'})),
		'joins: t.ref', 'also on the way to uuid');
	is( named(outcome(posts('text', lc $ID) . columns(url => "lower('/posts/$ID')"))),
		'links: t.url, spelling: posts.id',
		'a change of case is a change of text');
	is( named(
			outcome(
				posts('text', "post_$ID")
				  . columns(doc => "to_jsonb('post_$ID'::text)")
				  . 'CREATE FUNCTION bare(t text) RETURNS ulid RETURN substr(t, 6)::ulid',
				q{conversion => 'bare', accept => '{spelling}'})),
		'links: t.doc',
		'and so is the loss of a prefix');
	is( named(outcome(posts('bytea', "\\x$hex") . 'CREATE TABLE loose AS TABLE posts')),
		'links: loose.id',
		'a bytea key has its links found');
}

{
	# The example of docs/flakes.md, as a flake and as its number.
	my ($flake, $number) = qw(00CMXB6TAK4SA 14246757444195114);
	my $others = columns(
		path => "'/p$flake'::text",
		doc => "jsonb_build_object('post', $number)",
		number => "${number}::bigint");
	is( named(outcome(posts('ulid_flake', $flake) . $others, q{'bigint'})),
		'links: t.path',
		"a flake's text is found");
	is( named(outcome(posts('bigint', $number) . $others, q{'ulid_flake'})),
		kinds('links', qw(t.doc t.number)),
		'and so is its number');
}

{
	my $force = 'ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY';
	my $tables = "$posts CREATE TABLE hidden (a text, b text); ALTER TABLE hidden $force;
		RESET ROLE; CREATE TABLE private (a text); CREATE TABLE numbers (a integer);
		CREATE FOREIGN DATA WRAPPER none; CREATE SERVER nowhere FOREIGN DATA WRAPPER none;
		CREATE FOREIGN TABLE remote (a text) SERVER nowhere; SET ROLE keeper";
	is( named(outcome($tables)),
		kinds('unsearched', qw(hidden private remote)),
		'a table that could hold an id and cannot be read is named');
	is(outcome($tables, q{accept => '{hidden,private,remote}'}), 'ulid', 'and can be accepted');
	is(named(outcome("$posts CREATE TABLE t AS TABLE posts", q{accept => '{t}'})),
		'links: t.id', "a table's name does not accept its columns");
	is( named(outcome("$posts ALTER TABLE posts $force")),
		'unsearched: posts',
		"the key's own table is named if its ids are hidden");
	like(
		outcome(
			posts('bigint', 7) . 'CREATE FUNCTION renew(bigint) RETURNS ulid RETURN gen_ulid()',
			q{conversion => 'renew'}),
		qr/unsearched: posts.id has values that cannot be looked for, such as '7'/,
		'and so is a key of small numbers');
}

{
	my $function = q{CREATE FUNCTION %s RETURNS %s LANGUAGE plpgsql AS 'BEGIN RETURN %s; END';};
	my $tables =
		"$posts CREATE TABLE notes (post uuid REFERENCES posts, body text);"
	  . sprintf($function, 'is_banned()', 'boolean', 'EXISTS (SELECT FROM "posts")')
	  . sprintf($function, 'count_plain()', 'bigint', '(SELECT count(*) FROM PLAIN)')
	  . sprintf($function, 'label(p posts)', 'text', 'p.id')
	  . sprintf($function, 'admin()', 'text', "''$UUID''")
	  . sprintf($function, 'log()', 'trigger', 'NEW')
	  . sprintf($function, 'unrelated()', 'text', q{''reposts''})
	  . qq{ALTER TABLE notes ADD CONSTRAINT as_text CHECK (post::text <> ''),
			ADD CONSTRAINT compared CHECK (post IS NOT NULL OR length(body) > 0);
		CREATE UNIQUE INDEX partial ON notes (body) WHERE post::text > '0';
		CREATE INDEX plain_partial ON notes (lower(body)) WHERE post IS NULL;
		CREATE TABLE other (author text DEFAULT '$UUID');
		CREATE POLICY constant ON other USING (current_user <> '$UUID');
		CREATE POLICY cast_id ON posts USING (id::text <> current_setting('app.banned'));
		CREATE POLICY cast_setting ON posts USING (id = current_setting('app.post')::uuid);
		CREATE TRIGGER log AFTER UPDATE OF post ON notes FOR EACH ROW EXECUTE FUNCTION log();
		ALTER TABLE notes ADD bytes bytea GENERATED ALWAYS AS (uuid_send(post)) STORED;
		CREATE VIEW plain AS SELECT id, count(*), now() FROM posts GROUP BY id;
		CREATE VIEW above AS SELECT 'p/' || coalesce(id, NULL) AS path FROM plain;
		CREATE VIEW whole AS SELECT to_jsonb(p) FROM posts p;
		CREATE VIEW nested AS SELECT to_jsonb(r) FROM (SELECT ROW(id) AS r FROM posts) s;
		\\i src/migration.sql
		CALL pg_temp.protect_schema();
		DROP POLICY cast_id ON posts; DROP POLICY cast_setting ON posts; DROP TRIGGER log ON notes;
		DROP VIEW above, plain, nested; ALTER TABLE notes DROP bytes};
	my @names = (
		qw[is_banned() count_plain() label(posts) admin() log() partial notes.bytes above whole nested],
		'as_text on notes',
		'default of other.author',
		'constant on other',
		'cast_id on posts');

	is( named(outcome($tables)),
		kinds('review', @names),
		'each definition that may rely on the text is named, even if it has been dropped');
	is( outcome(
			"$tables; DELETE FROM pg_temp.protected",
			'accept => ARRAY[' . join(', ', map { "'$_'" } @names) . ']'),
		'ulid',
		'and can be accepted');
	is(outcome(posts("uuid DEFAULT '$UUID'", $UUID)), 'ulid', "the key's own default is not named");
}

like(
	outcome(
		"$posts CREATE TABLE big (post text, filler text) WITH (fillfactor = 10);
		INSERT INTO big SELECT '$UUID', repeat('x', 500) FROM generate_series(1, 4200);
		SET client_min_messages = notice"),
	qr/NOTICE:  searching column 2 of 2: big.post, in a table of 33 MB/,
	'a long search reports its progress');

# The manual's example, with triggers in each state on partitions of the table that is rewritten.
{
	my $heading = 'Check a live database';
	my ($tables) = steps('migration', $heading);
	my ($check) = examples('docs/migration.md', $heading, 'sql refused');
	my ($rewrite) = steps('migration', 'Ids in another column');
	my $states = 'SELECT tgrelid::regclass, tgname, tgenabled FROM pg_trigger ORDER BY 1, 2';

	sql($node, $tables =~ s/object_id text\)\K;/ PARTITION BY LIST (kind);
		CREATE TABLE all_grants PARTITION OF grants DEFAULT;/r . q{
		INSERT INTO grants SELECT 'profile', id FROM tickets UNION VALUES ('ticket', NULL::uuid);
		CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE $$fired$$; END';
		CREATE TRIGGER usual BEFORE UPDATE ON grants FOR EACH ROW EXECUTE FUNCTION fail();
		CREATE TRIGGER always AFTER UPDATE ON grants EXECUTE FUNCTION fail();
		CREATE TRIGGER off AFTER UPDATE ON all_grants FOR EACH ROW EXECUTE FUNCTION fail();
		ALTER TABLE grants ENABLE ALWAYS TRIGGER always, OWNER TO keeper;
		ALTER TABLE all_grants DISABLE TRIGGER off, OWNER TO keeper;
		ALTER TABLE tickets OWNER TO keeper});
	my $before = sql($node, $states);

	run_example($node, 'postgres', $_, '-v', 'SHOW_CONTEXT=never')
	  for $check, { %$check, code => $check->{code} =~ s/check_key/convert_key/r };

	is(sql_error($node, "SET ROLE keeper; $rewrite"), '', 'the rewrite fires no trigger');
	answers($node, $states, $before, 'and leaves each in its state');
	answers(
		$node,
		'SELECT kind, object_id, id IS NOT NULL FROM grants LEFT JOIN tickets ON object_id = id::text ORDER BY 1, 2',
		"group|17|f\nprofile|0194244f-d901-7000-8a23-1c0cda7bc52c|f\nticket|01JGJ4ZP81E008M8RW1KD7QH9C|t\nticket||f",
		"only the ticket's row changes, and it matches the key's text");
}

{
	my @joins = grep { $_ } split /^--.*\n/m, (steps('migration', 'The application'))[0];
	sql($node, "CREATE TABLE users (id ulid PRIMARY KEY); INSERT INTO users VALUES ('$ID');
		INSERT INTO users SELECT gen_ulid() FROM generate_series(1, 1000);
		DROP TABLE grants;
		CREATE TABLE grants AS SELECT generate_series(1, 1000)::text AS object_id UNION SELECT '$ID';
		CREATE INDEX ON grants (object_id); ANALYZE users, grants");
	for my $index (qw(grants_object_id_idx users_pkey))
	{
		my $join = shift @joins;
		answers($node, $join, "$ID|$ID", "a join passes over other tables' keys");
		my $one_row = $index =~ /users/ ? 'object_id LIKE $$%A%$$' : "id = '$ID'";
		like(
			sql($node, 'SET enable_seqscan = off; EXPLAIN ' . $join =~ s/;/ WHERE $one_row/r),
			qr/(?:using|on) $index .*\n +Index Cond/,
			"and can use $index");
	}
}

ran_every_example('refused');
done_testing();
