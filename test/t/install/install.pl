# Any owner can install into any schema, and nothing else is disturbed.

use strict;
use warnings;

use Test::More;
use UlidTest qw(new_node sql sql_error answers);

my $node = new_node('install');
$node->start;

# Plans and results of queries that have nothing to do with the extension.
sql($node, q{
	CREATE TABLE a AS SELECT i::bigint AS n, i AS small, md5(i::text)::uuid AS u,
		md5(i::text) AS t, md5(i::text)::varchar AS v, to_timestamp(i) AS at
	FROM generate_series(1, 5000) i;
	CREATE TABLE b AS TABLE a;
	SELECT format('CREATE INDEX ON %s (%s)', t, c)
	FROM unnest('{a,b}'::text[]) t, unnest('{n,u,t,v,at}'::text[]) c \gexec
	VACUUM ANALYZE a, b});
my $key = q{'c4ca4238a0b923820dcc509a6f75849b'};
my @queries = (
	(map { "SELECT count(*) FROM a JOIN b USING ($_)" } qw(n u t v)),
	(map { "SELECT b.n FROM a JOIN b USING ($_) WHERE a.$_ = $key" } qw(u t v)),
	(map { "SELECT min($_), max($_) FROM a" } qw(n t v)),
	'SELECT b.n FROM a JOIN b USING (n) WHERE a.n = 42',
	'SELECT b.n FROM a JOIN b ON a.small = b.n WHERE a.small = 42',
	'SELECT count(*) FROM a JOIN b ON a.v = b.t',
	"SELECT n FROM a WHERE $key = u AND $key = v AND '1' = n AND '1970-01-02' > at",
	"SELECT n FROM a WHERE v = ANY (ARRAY[$key]::varchar[]) AND v ~<~ 'd'",
	q{SELECT 'a' < 'b', 'a' ~<~ 'b', NULL = NULL, max('a')});
my $survey = join '', map { "EXPLAIN (VERBOSE) $_; $_;" } @queries;

my $catalogs = join ' UNION ALL ',
  map { "SELECT '$_', count(*) FROM pg_$_" }
  qw(type proc operator cast opclass opfamily amop amproc aggregate description depend);

# The schema's owner plants things named like those that the script refers to.
sql($node, q{
	CREATE ROLE owner;
	CREATE ROLE guest;
	GRANT CREATE ON DATABASE postgres TO owner;
	GRANT CREATE ON SCHEMA public TO owner;
	SET ROLE owner;
	CREATE SCHEMA "Odd Name";
	CREATE DOMAIN "Odd Name".uuid AS text;
	CREATE DOMAIN "Odd Name".text AS int;
	CREATE DOMAIN "Odd Name".timestamptz AS int;
	SELECT format('CREATE FUNCTION "Odd Name".%s RETURNS int LANGUAGE sql AS ''SELECT 1 / 0''', f)
	FROM unnest(ARRAY['uuid_hash(uuid)', 'btequalimage(oid)', 'hashint8(bigint)',
		'btint8sortsupport(int)', 'ulid_eq(text, text)', 'ulid_from_text(varchar)',
		'ulid_is_valid(varchar)', 'format(text, text)',
		'ulid_larger(anyelement, anyelement)', 'ulid_time_bound(text, boolean, boolean)']) f \gexec
	CREATE OPERATOR "Odd Name".< (LEFTARG = anyelement, RIGHTARG = anyelement,
		FUNCTION = "Odd Name".ulid_larger)});
my $planted = sql(
	$node, q{SELECT array_agg(objid) FROM pg_depend
		WHERE refobjid = '"Odd Name"'::regnamespace});
my $install = 'SET ROLE owner; CREATE EXTENSION ulid SCHEMA "Odd Name"';

like(
	sql_error(
		$node, qq{BEGIN; SET ROLE owner;
		CREATE FUNCTION "Odd Name".uuid_parse(input text) RETURNS uuid
			LANGUAGE sql AS 'SELECT NULL::uuid'; $install}),
	qr/"uuid_parse" already exists/,
	'an object with the very signature of one of ours stops the install');

my $catalogs_before = sql($node, $catalogs);
my $survey_before = sql($node, $survey);
sql($node, $install);

answers(
	$node,
	"SELECT cardinality('$planted'::oid[]), count(*) FROM pg_depend
	 WHERE refobjid = ANY ('$planted') AND deptype <> 'i' AND objid <> ALL ('$planted')",
	'14|0', 'nothing depends on a planted object');
answers($node, $survey, $survey_before, 'other plans and results are as before');
answers(
	$node, qq{SET search_path = "Odd Name", public; } . $survey,
	$survey_before, 'also with the schema on the search_path');

for my $type (qw(ulid ulid_flake))
{
	sql($node, qq{SET ROLE owner;
		CREATE TABLE keyed (id "Odd Name".$type PRIMARY KEY DEFAULT "Odd Name".gen_$type());
		INSERT INTO keyed SELECT FROM generate_series(1, 100);
		GRANT SELECT ON keyed TO guest});

	# The guest may not even look into the schema.
	my $as_guest = 'SET ROLE guest; SET enable_seqscan = off;';
	answers(
		$node,
		"$as_guest SELECT count(*), count(NULLIF(a.id, b.id))
		 FROM keyed a JOIN keyed b USING (id) WHERE id <= now()",
		'100|0', "$type compares off the search_path");
	like(
		sql($node, "$as_guest EXPLAIN SELECT * FROM keyed WHERE id >= now()"),
		qr/Index Cond: .*\Q"Odd Name".${type}_time_bound(now()/,
		"$type uses its index off the search_path");
	sql($node, 'DROP TABLE keyed');
}

# Before the library loads, anyone may set a placeholder of any name.
$node->append_conf('postgresql.conf', 'ulid.flake_node = 5');
$node->restart;
answers(
	$node, q{SET ROLE owner; SET ulid.flake_node = 6;
	SELECT "Odd Name".ulid_flake_node("Odd Name".gen_ulid_flake_scalable())},
	5, 'a user cannot choose the node by setting it early');

sql($node, 'SET ROLE owner; DROP EXTENSION ulid');
answers($node, $catalogs, $catalogs_before, 'DROP EXTENSION leaves nothing');

done_testing();
