# docs/migration.md: a value that would be lost or changed is refused, and further columns
# convert with the key.

use strict;
use warnings;

use Conversion qw(keepers_node posts outcome named $ID $UUID);
use Manual qw(steps);
use Test::More;
use UlidTest qw(sql sql_error);

my $node = keepers_node('convert_values');
my $all = q{accept => '{times,spelling,invalid,repeated,posts.id}'};

{
	# The version 4 example of RFC 9562, and a counter.
	my $tables = posts('uuid', $UUID, '919108f7-52d1-4320-9bac-f847db4148a8', '0' x 31 . '1');
	like(
		outcome($tables),
		qr/times: posts.id has ids .* such as '0{8}-.*dated 1970-01-01.*\(2 in all\)\nHINT: .*'times' to accept/,
		'impossible times are refused, with a count, an example and the way on');
	like(outcome($tables, q{accept => '{spelling,posts.id}'}),
		qr/times:/, 'whatever else is accepted');
	is(outcome($tables, q{accept => '{times}'}), 'ulid', 'unless they are accepted');
	like(
		outcome($tables, q{accept => '{time}'}),
		qr/DETAIL:  times: .*match nothing: 'time'/s,
		'a mistyped word accepts nothing, and is pointed out');

	like(outcome(posts('text', '3' x 26)), qr/times: posts.id has /,
		'text can have such times too');
	my %by_time = (
		q{now() + '23:59:00'} => 'ulid',
		q{now() + '24:10:00'} => 'times: posts.id',
		q{'1971-01-01Z'} => 'ulid',
		q{'1970-12-31Z'} => 'times: posts.id');
	is(named(outcome(posts('text') . "INSERT INTO posts SELECT gen_ulid($_)")),
		$by_time{$_}, "an id dated $_ gives $by_time{$_}")
	  for sort keys %by_time;
	like(
		outcome(posts('uuid DEFAULT gen_random_uuid()')),
		qr/times: default of posts.id/,
		'a default that would go on making them is refused');
	like(
		outcome(
			posts('uuid', 'f' x 32)
			  . 'ALTER TABLE posts ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY',
			q{accept => '{posts}'}),
		qr/times: posts.id has /,
		'no policy hides a row from the check');
}

like(
	outcome(posts('text', $_)),
	qr/spelling: posts.id has .*'$_' as '$ID'/,
	"'$_' would be spelled otherwise") for lc $ID, " $ID", $UUID;
is(outcome(posts('char(30)', $ID)), 'ulid', 'the padding of char(n) is no spelling');
is(outcome(posts('text', lc $ID), q{accept => '{spelling}'}, 'TABLE posts'),
	$ID, 'a spelling can be accepted');
like(
	outcome(posts('text', $ID, lc $ID), $all),
	qr/repeated: posts.id has .* \(1 in all\)/,
	'two of one id cannot');
like(
	outcome(posts('text', $ID, 'Z' x 26, 'bad'), $all),
	qr/invalid: posts.id has .*'Z{26}' \(2 in all\)/,
	'nor can invalid text');
like(
	outcome(
		posts('text', $ID) . 'CREATE FUNCTION lose(text) RETURNS ulid RETURN NULL::ulid',
		"conversion => 'lose', $all"),
	qr/invalid: posts.id has .*'$ID'/,
	'a conversion that loses a value is refused');
like(
	outcome(posts('uuid', $UUID), q{conversion => 'ulid_from_uuid_v1'}),
	qr/invalid: posts.id cannot be converted: .*$UUID/,
	"a conversion's own error is reported");

{
	my $tables = posts('bytea DEFAULT gen_ulid()::bytea', '\x' . $UUID =~ s/-//gr)
	  . 'CREATE TABLE notes (post bytea REFERENCES posts); INSERT INTO notes TABLE posts;';
	is( outcome(
			$tables, '',
			'INSERT INTO posts DEFAULT VALUES; SELECT post FROM notes JOIN posts ON id = post'),
		$ID,
		'bytea converts, with its default');
	like(
		outcome("$tables INSERT INTO posts VALUES ('$ID')"),
		qr/invalid: posts.id has /,
		'but not 26 bytes of text');
}

{
	sql($node, 'CREATE EXTENSION citext');
	my $child = 'CREATE TABLE notes (post %s REFERENCES posts); INSERT INTO notes TABLE posts';
	my $query = 'INSERT INTO posts DEFAULT VALUES; SELECT post, pg_typeof(post) FROM notes';
	is(outcome(posts('citext DEFAULT gen_ulid()', $ID) . sprintf($child, 'citext'), '', $query),
		"$ID|ulid", 'citext converts');
	is( outcome(
			posts('text DEFAULT gen_random_uuid()', $UUID) . sprintf($child, 'text'),
			q{'uuid'}, $query),
		"$UUID|uuid",
		'text converts to uuid');
	is(named(outcome(posts('text', $UUID, $ID), q{'uuid'})), 'invalid: posts.id',
		'if it is a UUID');
}

{
	my $least = 10**13;
	my $short = $least - 1;
	is( outcome(
			posts('bigint', $least),
			q{'ulid_flake'},
			"SELECT count(*) FROM posts WHERE id = '$least'"),
		1,
		'a number of 14 digits becomes a flake, and is found by its text');
	like(
		outcome(posts('bigint', $least, $short, 0, -1), "'ulid_flake', $all"),
		qr/invalid: posts.id has .* \(3 in all\)\nHINT: .* 14 digits/,
		'a shorter one does not');
	is( named(
			outcome(
				posts('bigint') . "CREATE TABLE t AS SELECT ARRAY[${short}] AS list",
				q{'ulid_flake', also => '{t.list}'})),
		'invalid: t.list',
		'nor in an array');
	is( named(outcome(posts('bigserial'), q{'ulid_flake'})),
		'invalid: default of posts.id',
		'nor from a sequence');
}

like(outcome(posts('text'), "also => ARRAY[$_->[0]]"), $_->[1], "also => $_->[0] is an error")
  for [ q{'id'}, qr/does not name a table and a column/ ], [ 'NULL', qr/does not name a table/ ],
  [ q{'posts.di'}, qr/column "di" of table posts does not exist/ ],
  [ q{'pg_tables.tablename'}, qr/is not a table/ ];

{
	# The version 1 example of docs/uuids.md.
	my $tables = posts('uuid DEFAULT gen_uuid_v1()', '77b99cea-8ab4-11e8-96a8-185e0fad6335')
	  . 'CREATE TABLE "My media" AS SELECT id AS post, id::text AS "As text", ARRAY[id, NULL] AS list FROM posts;';
	my $arguments = q{conversion => 'ulid_from_uuid_v1', accept => '{spelling}',
		also => ARRAY['"My media".post', 'public."My media"."As text"', '"My media".list']};
	my $new = '01CJQ8T0NBJKMPN0C5W3XDCCTG';
	is( outcome(
			$tables,
			$arguments,
			q{TABLE "My media"; INSERT INTO posts DEFAULT VALUES RETURNING id < now() + interval '1 hour'}
		),
		"$new|$new|{$new,NULL}\nt",
		'version 1: listed columns and the default are converted as the key is');
	like(
		outcome(qq{$tables UPDATE "My media" SET list = ARRAY[list]}, $arguments),
		qr/invalid: "My media".list cannot be converted: cannot keep the dimensions/,
		'an array that would be flattened is refused');
}

like(
	outcome(posts('text') . 'RESET ROLE; DROP EXTENSION ulid', q{'uuid'}),
	qr/a conversion needs the extension "ulid"/,
	'the search cannot do without the extension');

like(
	sql_error(
		$node,
		"BEGIN; "
		  . posts('text')
		  . "\n\\i src/migration.sql\nCALL pg_temp.check_key('posts', 'id', NULL)"),
	qr/22023: the new type must not be NULL/,
	'no check passes without a type');

# The first foreign key deletes the row that the second would object to.
is( outcome(
		posts('uuid', $UUID)
		  . q{CREATE TABLE notes (
			a uuid REFERENCES posts ON DELETE CASCADE, b uuid REFERENCES posts ON DELETE RESTRICT);
		INSERT INTO notes SELECT id, id FROM posts},
		'',
		'DELETE FROM posts; SELECT count(*) FROM notes'),
	0,
	'foreign keys act in the same order as before');

{
	my $count_rewrites =
	  q{RESET ROLE; CREATE TABLE rewrites (rel text); GRANT ALL ON rewrites TO keeper;
		CREATE FUNCTION note() RETURNS event_trigger LANGUAGE plpgsql
			AS 'BEGIN INSERT INTO rewrites SELECT pg_event_trigger_table_rewrite_oid()::regclass; END';
		CREATE EVENT TRIGGER note ON table_rewrite EXECUTE FUNCTION note(); SET ROLE keeper};
	is( outcome(
			posts('text')
			  . "CREATE TABLE media (a text REFERENCES posts, b varchar, c text[]); $count_rewrites",
			q{also => '{media.b,media.c}'},
			q{SELECT rel FROM rewrites WHERE rel !~ 'ulid_' ORDER BY 1}),
		"media\nposts",
		'each table is rewritten once');
}

{
	my (undef, $recipe) = steps('migration', 'A whole schema');
	my @columns = ('id', map { "link_$_" } 1 .. 7);
	my $table =
		'CREATE TABLE albums AS SELECT '
	  . join(', ', map { "gen_ulid()::char(26) AS $_" } @columns)
	  . ' FROM generate_series(1, 20000); ALTER TABLE albums ADD PRIMARY KEY (id); CREATE INDEX ON albums (link_1, id);';
	my $wal = sub {
		return sql(
			$node, "$table SELECT pg_current_wal_insert_lsn() AS start \\gset\n$_[0];
			SELECT pg_current_wal_insert_lsn() - :'start' FROM albums WHERE pg_typeof(link_7) = 'ulid'::regtype LIMIT 1;
			DROP TABLE albums");
	};
	my $ratio = $wal->($recipe) /
	  $wal->('ALTER TABLE albums ' . join ', ', map { "ALTER $_ TYPE ulid" } @columns);
	ok($ratio > 0.9 && $ratio < 1.5, 'eight columns write about as much WAL as one ALTER TABLE');
	note "the ratio is $ratio";
}

done_testing();
