# Creating the extension changes the meaning of no expression that has no id in it.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql);

my $node = new_node('resolution', 'client_min_messages = error');
$node->start;

# These are all the names of ours that could meet one of core's.
my ($operators, $functions) = split /\n/, sql(
	$node, q{BEGIN; CREATE EXTENSION ulid;
	SELECT array_agg(DISTINCT oprname) FROM pg_operator
	WHERE oid >= 16384 AND oprname IN (SELECT oprname FROM pg_operator WHERE oid < 16384);
	SELECT array_agg(DISTINCT proname) FROM pg_proc
	WHERE oid >= 16384 AND proname IN (SELECT proname FROM pg_proc WHERE oid < 16384)});
is("$operators $functions", '{<,<=,<>,=,>,>=} {max,min}', 'no private name is shared with core');

# What the parser makes of an expression shows in a view's definition.
sql($node, q{
	CREATE DOMAIN label AS varchar(40);
	CREATE FUNCTION meaning(expression text) RETURNS text LANGUAGE plpgsql AS $$
	BEGIN
		EXECUTE 'CREATE TEMP VIEW shown AS SELECT ' || expression;
		RAISE USING MESSAGE = pg_get_viewdef('shown');
	EXCEPTION WHEN others THEN
		RETURN CASE SQLSTATE WHEN 'P0001' THEN SQLERRM ELSE SQLSTATE END;
	END $$;
	CREATE FUNCTION same_text(text, uuid) RETURNS boolean RETURN $1 = $2::text;
	CREATE TABLE operands AS SELECT 'NULL' || coalesce('::' || type, '') AS value
	FROM unnest('{NULL, text, varchar, bpchar, name, label, uuid, timestamptz, date, int, bigint}'::text[]) type}
);

my $casts = sub {
	my @pairs = @_;
	return join '', map { "CREATE CAST ($_) WITH INOUT AS IMPLICIT;" } @pairs;
};
my %databases = (
	'nothing of its own' => '',
	'casts from strings' =>
	  $casts->('varchar AS uuid', 'text AS uuid', 'text AS timestamptz', 'varchar AS bigint'),
	'casts to strings' => $casts->('uuid AS text', 'date AS text', 'bigint AS varchar'),
	'an operator' => 'CREATE OPERATOR = (LEFTARG = text, RIGHTARG = uuid, FUNCTION = same_text);');

for my $kind (sort keys %databases)
{
	is( sql($node, qq{BEGIN; $databases{$kind}
			CREATE TABLE before AS SELECT expression, meaning(expression) FROM (
				SELECT concat_ws(' ', a.value, name, b.value)
				FROM operands a, operands b, unnest('{=, <, ~<~}'::text[]) name
				UNION ALL SELECT format('max(%s)', value) FROM operands) e (expression);
			CREATE EXTENSION ulid;
			SELECT count(*), string_agg(expression, '; ') FILTER (WHERE meaning <> meaning(expression)) FROM before}
		),
		'374|',
		"a database with $kind reads its expressions as before");
}

# The string type beats such a cast where there is an id.
is( sql($node,
		"BEGIN; $databases{'casts from strings'} CREATE EXTENSION ulid;"
		  . q{SELECT ulid '01ARZ3NDEKTSV4RRFFQ69G5FAV' = varchar '01arz3ndektsv4rrffq69g5fav'}),
	't',
	'a string is still read as an id beside one');

unlike(
	join('', map { slurp_file($_) } glob 'src/sql/install/*.sql'),
	qr/^\s*(?:INSERT|UPDATE|DELETE|DROP|ALTER[ ](?!OPERATOR[ ]FAMILY))/imx,
	'the install script writes to no catalog, and defines nothing twice');

done_testing();
