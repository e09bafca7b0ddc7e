# docs/migration.md: what would harm the data is refused, and further columns convert with the key.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql answers);

my $node = start_node('convert_checks', 'client_min_messages = warning');
sql($node, 'CREATE ROLE keeper; ALTER DATABASE postgres OWNER TO keeper');

# The example in the ULID specification, and the same bits as a UUID.
my ($id, $uuid) = qw(01ARZ3NDEKTSV4RRFFQ69G5FAV 01563e3a-b5d3-d676-4c61-efb99302bd5b);

# Makes the tables, converts posts.id, and gives a query's answer or the error.  All is rolled back.
sub outcome
{
	my ($tables, $arguments, $query) = @_;
	my $call =
	  $tables =~ /serial/
	  ? q{convert_serial_key('posts', 'id', 'at'}
	  : q{convert_key('posts', 'id', 'ulid'};
	$call .= ", $arguments" if $arguments;
	my (undef, $stdout, $stderr) = $node->psql(
		'postgres', "BEGIN; SET ROLE keeper; $tables;\n\\i src/migration.sql
		CALL pg_temp.$call); CALL pg_temp.end_conversion();"
		  . ($query // 'SELECT DISTINCT pg_typeof(id) FROM posts'));
	return $stdout . $stderr;
}

sub posts
{
	my ($type, @ids) = @_;
	return "CREATE TABLE posts (id $type PRIMARY KEY);" . join '',
	  map { "INSERT INTO posts VALUES ('$_');" } @ids;
}

my $all = q{accept => '{times,spelling,links}'};
{
	# The version 4 example of RFC 9562, and a counter.
	my $tables = posts('uuid', $uuid, '919108f7-52d1-4320-9bac-f847db4148a8', '0' x 31 . '1');
	like(
		outcome($tables),
		qr/times: posts.id has 2 ids .* such as '0{8}-.*dated 1970-01-01.*\nHINT: .*accept => '\{times\}'/,
		'impossible times are refused, with a count, an example and the way on');
	like(outcome($tables, q{accept => '{spelling,links}'}), qr/times:/,
		'whatever else is accepted');
	is(outcome($tables, q{accept => '{times}'}), 'ulid', 'unless they are accepted');
	like(
		outcome($tables, q{accept => '{time}'}),
		qr/cannot accept \{time\}/,
		'a mistyped word is an error');

	like(
		outcome(posts('text', '3' x 26)),
		qr/times: posts.id has 1 /,
		'text can have such times too');
	is(outcome(posts('text') . q{INSERT INTO posts SELECT gen_ulid(now() + '1 hour')}),
		'ulid', "a client's clock may be a little ahead");
	like(
		outcome(posts('uuid DEFAULT gen_random_uuid()')),
		qr/times: the default of posts.id/,
		'a default that would go on making them is refused');
	like(
		outcome(
			posts('uuid', 'f' x 32)
			  . 'ALTER TABLE posts ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY'),
		qr/times: posts.id has 1 /,
		'no policy hides a row from the check');
}

like(
	outcome(posts('text', $_)),
	qr/spelling: posts.id has 1 .*'$_' as '$id'/,
	"'$_' would be spelled otherwise") for lc $id, " $id", $uuid;
is(outcome(posts('char(30)', $id)), 'ulid', 'the padding of char(n) is no spelling');
is(outcome(posts('text', lc $id), q{accept => '{spelling}'}, 'TABLE posts'),
	$id, 'a spelling can be accepted');
like(
	outcome(posts('text', $id, lc $id), $all),
	qr/repeated: posts.id has 1 /,
	'two of one id cannot');
like(
	outcome(posts('text', $id, 'Z' x 26, 'bad'), $all),
	qr/invalid: posts.id has 2 .*'Z{26}'/,
	'nor can invalid text');
like(
	outcome(
		posts('uuid', $uuid) . 'CREATE FUNCTION lose(uuid) RETURNS ulid RETURN NULL::ulid',
		q{conversion => 'lose'}),
	qr/spelling: .* as NULL/,
	'a conversion that loses a value is refused');
like(
	outcome(posts(q{char(26) CONSTRAINT a CHECK (id <> '') CONSTRAINT b CHECK (length(id) = 26)})),
	qr/definition: constraint a on .*\ndefinition: constraint b on /,
	'every constraint that does not fit is named');

{
	my $tables = posts('bytea DEFAULT gen_ulid()::bytea', '\x' . $uuid =~ s/-//gr)
	  . 'CREATE TABLE notes (post bytea REFERENCES posts); INSERT INTO notes TABLE posts;';
	is( outcome(
			$tables, '',
			'INSERT INTO posts DEFAULT VALUES; SELECT post FROM notes JOIN posts ON id = post'),
		$id,
		'bytea converts, with its default');
	like(
		outcome("$tables INSERT INTO posts VALUES ('$id')"),
		qr/invalid: posts.id has 1 /,
		'but not 26 bytes of text');
	like(
		outcome("$tables CREATE TABLE loose AS TABLE posts"),
		qr/links: loose.id/,
		'and its links are found');
}

{
	my $tables = posts('text', $id)
	  . qq{CREATE TABLE media (plain varchar, list text[], doc jsonb, url text, other text);
		INSERT INTO media VALUES ('$id', '{x,$id}', '{"post": "$id"}', 'https://example.com/$id', gen_ulid());};
	is( join(' ', outcome($tables) =~ /links: media\.(\w+) has 1 .*'$id'/g),
		'doc list plain url',
		'the columns that hold ids are named, and no other');
	is(outcome($tables, q{accept => '{links}'}), 'ulid', 'they can be accepted');
	like(
		outcome("$tables ALTER TABLE media ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY"),
		qr/links: media cannot be searched/,
		'a table whose rows are hidden is named');
	is(outcome("$tables RESET ROLE; ALTER TABLE media OWNER TO CURRENT_USER; SET ROLE keeper"),
		'ulid', "another role's private table is not searched");
	like(
		outcome(posts('uuid', $uuid) . "CREATE TABLE audit AS SELECT upper('$uuid') AS row_id"),
		qr/links: audit.row_id/,
		'a UUID is found in text');

	# Only the later half of this table has links.
	my $big = posts('text', $id) . "CREATE TABLE big AS
		SELECT CASE WHEN n > 50000 THEN '$id' ELSE 'another kind of key' END AS owner FROM generate_series(1, 100000) n";
	like(outcome($big), qr/links: big.owner/, 'the sample comes from all over a table');
	cmp_ok(
		outcome(
			$big =~ s/THEN '$id'/THEN ''/r,
			'', q{SELECT pg_stat_get_xact_tuples_returned('big'::regclass)}),
		'<', 20000,
		'and is bounded');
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
		qr/cannot keep the dimensions/,
		'an array that would be flattened is refused');
}

{
	my $tables = q{CREATE TABLE posts (id bigserial PRIMARY KEY, at timestamptz);
		INSERT INTO posts (at) SELECT timestamptz '2020-01-01' + n * interval '1 day' FROM generate_series(1, 100) n;};
	my $mistype = "$tables UPDATE posts SET at = '%s' WHERE id = 10";
	like(
		outcome(sprintf($mistype, '2962-01-01'), $all),
		qr/future: posts has 1 rows .* row 10, dated 2962/,
		'serial: a date in the future cannot be accepted');
	like(
		outcome(sprintf $mistype, '2021-01-01'),
		qr/times: posts has 90 rows/,
		'one that later rows would take is refused');
	is(outcome(sprintf($mistype, '2021-01-01'), $all), 'ulid', 'but can be');

	$tables .= 'CREATE TABLE media AS
		SELECT id::integer AS post, id::text AS owner_id, ARRAY[id] AS post_ids, id AS width FROM posts;';
	is( join(' ', outcome($tables) =~ /links: media\.(\w+)/g),
		'owner_id post post_ids',
		'links are told from other numbers');
	is( outcome(
			$tables,
			q{also => '{media.post,media.owner_id,media.post_ids}'},
			'SELECT count(*) FROM posts JOIN media ON (post, owner_id, post_ids[1], width) = (id, id, id, old_id)'
		),
		100,
		'and are converted as the key is');

	my $count_rewrites =
	  q{RESET ROLE; CREATE TABLE rewrites (rel text); GRANT ALL ON rewrites TO keeper;
		CREATE FUNCTION note() RETURNS event_trigger LANGUAGE plpgsql
			AS 'BEGIN INSERT INTO rewrites SELECT pg_event_trigger_table_rewrite_oid()::regclass; END';
		CREATE EVENT TRIGGER note ON table_rewrite EXECUTE FUNCTION note(); SET ROLE keeper};
	is( outcome(
			"$tables $count_rewrites",
			q{also => '{media.post,media.owner_id,media.post_ids}'},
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

{
	my ($table, @joins) = split /^--.*\n/m, (steps('migration', 'The application'))[0];
	sql($node, "CREATE TABLE users (id ulid PRIMARY KEY); INSERT INTO users VALUES ('$id');
		INSERT INTO users SELECT gen_ulid() FROM generate_series(1, 1000);
		$table INSERT INTO grants SELECT generate_series(1, 1000)::text UNION SELECT '$id';
		CREATE INDEX ON grants (object_id); ANALYZE users, grants");
	for my $index (qw(grants_object_id_idx users_pkey))
	{
		my $join = shift @joins;
		answers($node, $join, "$id|$id", "a join passes over other tables' keys");
		my $one_row = $index =~ /users/ ? 'object_id LIKE $$%A%$$' : "id = '$id'";
		like(
			sql($node, 'SET enable_seqscan = off; EXPLAIN ' . $join =~ s/;/ WHERE $one_row/r),
			qr/(?:using|on) $index .*\n +Index Cond/,
			"and can use $index");
	}
}

done_testing();
