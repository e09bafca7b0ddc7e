# The limits that the manual names are real, and so are the ways around them.

use strict;
use warnings;

use Manual qw(examples);
use Test::More;
use UlidTest qw(new_node sql sql_error answers major);

my $node = new_node('limits');
$node->start;
my $major = major($node);

my ($finder) = map { $_->{code} } examples('docs/install.md', 'Before you install');
my $uuid = '01563e3a-b5d3-d676-4c61-efb99302bd5b';
my $cast = 'CREATE CAST (%s AS %s) WITH INOUT AS IMPLICIT';
my $operator = q{CREATE FUNCTION rival(%1$s, %2$s) RETURNS boolean LANGUAGE sql AS 'SELECT true';
	CREATE OPERATOR %3$s (LEFTARG = %1$s, RIGHTARG = %2$s, FUNCTION = rival)};

# What a user has made, a query that relies on it, and whether installing changes that.
for my $case (
	[ sprintf($cast, qw(uuid text)), "upper('$uuid')::varchar = uuid '$uuid'", 1 ],
	[ sprintf($cast, qw(text uuid)), "text '$uuid' = uuid '$uuid'", 1 ],
	[ sprintf($cast, qw(varchar timestamptz)), q{varchar '2020-01-01' < now()}, 1 ],
	[ sprintf($cast, qw(date text)), q{varchar '2020' < current_date}, 1 ],
	[ sprintf($operator, qw(varchar uuid =)), "text '$uuid' = uuid '$uuid'", 1 ],
	[ sprintf($operator, qw(varchar timestamp <)), q{text '2020' < current_date}, 1 ],
	[ sprintf($operator, qw(text uuid =)), "varchar '$uuid' = uuid '$uuid'", 0 ],
	[ sprintf($cast, qw(bigint text)), q{varchar '1' = 1::bigint}, 0 ])
{
	my ($rival, $query, $changes) = @{$case};
	my ($name) = $rival =~ /(CREATE (?:CAST|OPERATOR).*?\))/;
	my ($before, $found) = split /\n/, sql($node, "BEGIN; $rival; SELECT $query; $finder");
	my (undef, $after, $messages) =
	  $node->psql('postgres', "BEGIN; $rival; CREATE EXTENSION ulid; SELECT $query");
	my ($warned) = $messages =~ /WARNING: .*\nDETAIL: +This database has: (.*)[.]/;

	is(0 + ($before ne $after), $changes, "$name: " . ($changes ? 'changes' : 'is unharmed'));
	is(0 + defined $found, $changes, "$name: the manual's query agrees");
	is($warned =~ s/public[.]//r, $found, "$name: the warning names it") if $changes;
	is($messages, '', "$name: no warning") if !$changes;
}

sql($node,
	'CREATE EXTENSION ulid; CREATE TABLE parent (id ulid PRIMARY KEY); INSERT INTO parent SELECT gen_ulid()'
);
like(
	sql_error($node, 'BEGIN; CREATE TABLE child (id text REFERENCES parent); DELETE FROM parent'),
	$major < 18
	? qr/cache lookup failed for collation 0/
	: qr/key columns are not both collatable/,
	'a text column cannot refer to the key');

SKIP:
{
	skip 'needs PostgreSQL 15, for row filters and privileges on settings', 2 if $major < 15;

	like(
		sql_error($node, 'CREATE PUBLICATION p FOR TABLE parent WHERE (id IS NOT NULL)'),
		qr/User-defined types are not allowed/,
		'a row filter cannot mention the column');
	answers(
		$node, q{CREATE ROLE numberer; GRANT SET ON PARAMETER ulid.flake_node TO numberer;
		SET ROLE numberer; SET ulid.flake_node = 9; SELECT ulid_flake_node(gen_ulid_flake_scalable())},
		9, 'a grant lets a role set the node');
}

SKIP:
{
	skip 'needs PostgreSQL 18, for virtual columns', 2 if $major < 18;

	my $add = 'ALTER TABLE parent ADD made timestamptz GENERATED ALWAYS AS (ulid_timestamp(id))';
	like(sql_error($node, $add), qr/user-defined/, 'a generated column cannot be virtual');
	answers($node, "$add STORED; SELECT made <= now() FROM parent", 't', 'but can be stored');
}

# By RFC 4648, this is the base32hex of sixteen bytes that are all 1.
answers(
	$node,
	q{SELECT '040G2081040G2081040G208104'::ulid::uuid},
	'04040404-0404-0404-0404-040404040404',
	'base32hex can read as another id');

done_testing();
