# docs/prefixes.md: its lookups find their row through an index, and its traps are real.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql answers);

my $node = start_node('prefixes');
my ($table) = steps('prefixes', 'Prefixed ids');
my ($by_start) = steps('prefixes', 'Find an id by its first characters');
my ($index, $by_end) = split /;/, (steps('prefixes', 'Short ids'))[0];
my ($extension, $prepare) = split /;/, (steps('prefixes', 'Hiding the time'))[0], 2;

# The secret, the id and its hidden form are the AES-128 example of FIPS 197.
my $secret = q{'\x000102030405060708090a0b0c0d0e0f'};
my $plain = '00112233445566778899aabbccddeeff';
my $hidden = '69c4e0d86a7b0430d8cdb78070b4c55a';

sql($node, "$table $index; $extension;
	INSERT INTO orders VALUES ('$plain', 197);
	INSERT INTO orders SELECT gen_ulid_v7('2020-01-01'), 0 FROM generate_series(1, 2000);
	ANALYZE orders");

for my $case (
	[ 'the start of an id', $by_start, 42 ],
	[ 'the end of an id', $by_end, 42 ],
	[ 'a hidden id', "EXECUTE find_hidden($secret, '$hidden')", 197 ])
{
	my ($name, $query, $total) = @{$case};
	my $setup = "SET plan_cache_mode = force_generic_plan; $prepare";

	answers($node, "$setup $query", $total, "$name finds its row");
	like(sql($node, "$setup EXPLAIN $query"), qr/Index Cond/, 'through an index');
}

my $shown = sql($node, "SELECT '$hidden'::ulid");
like(sql($node, "$prepare EXECUTE list_hidden($secret)"),
	qr/^$shown\|197$/m, 'an id is hidden by AES');

answers(
	$node, q{
	SELECT ulid_starts_with(id, left(id::text, 8)), ulid_starts_with(id, left(id::uuid::text, 8)),
		ulid_starts_with(id, left(ulid_to_typeid(id, 'order'), 14))
	FROM orders WHERE total = 42},
	't|f|f', 'the start of its UUID or its TypeID does not find an id');
answers(
	$node, q{
	SELECT count(DISTINCT left(id::text, 8)), count(DISTINCT right(id::text, 8)) > 1990
	FROM orders WHERE total = 0},
	'1|t', 'ids of one time share their start, but not their end');

done_testing();
