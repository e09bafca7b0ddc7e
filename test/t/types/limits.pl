# The limits that the manual names are real, and so are the ways around them.

use strict;
use warnings;

use Test::More;
use UlidTest qw(new_node sql sql_error answers major);

my $node = new_node('limits');
$node->start;
my $major = major($node);

sql($node,
	'CREATE EXTENSION ulid; CREATE TABLE parent (id ulid PRIMARY KEY); INSERT INTO parent SELECT gen_ulid()'
);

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
