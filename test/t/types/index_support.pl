# The GiST and GIN support functions keep their contracts in the cases that a
# query seldom reaches.

use strict;
use warnings;

use Test::More;
use UlidTest qw(start_node sql answers test_module);

my $node = start_node('index_support');
my $module = test_module('index_calls');
sql($node, "CREATE FUNCTION $_ AS '$module' LANGUAGE C")
  for 'call_penalty(regproc, bytea, bytea) RETURNS real',
  'call_picksplit(regproc, bytea, int) RETURNS int',
  'call_compare_partial(regproc, regproc, ulid, smallint, ulid) RETURNS int',
  'call_triconsistent(regproc, int) RETURNS int';

my ($lowest, $next, $highest) = map { "'\\x$_'" } '00' x 16, '00' x 15 . '01', 'ff' x 16;
my $penalty = "call_penalty('ulid_gist_penalty', $lowest, %s)";

answers($node, sprintf("SELECT $penalty", $lowest), 0, 'a key within the range has no penalty');
answers($node, sprintf("SELECT $penalty > 0", $next), 't', 'the least growth has one');
answers(
	$node, sprintf("SELECT $penalty < 'Infinity'", $highest),
	't', 'and that of the greatest is finite');

answers(
	$node, "SELECT call_picksplit('ulid_gist_picksplit', $lowest, 300) >= 300",
	't', 'each side of a split has room for the entries that core may move to it');

# The strategies are <, <=, >= and >.  The keys are below, at and above the query.
answers(
	$node, q{
	SELECT array_agg(call_compare_partial('ulid_gin_compare_partial', 'ulid_gin_extract_query',
		'00000000000000000000000002', strategy, lpad(key::text, 26, '0')::ulid) ORDER BY key)
	FROM unnest('{1, 2, 4, 5}'::smallint[]) strategy, generate_series(1, 3) key
	GROUP BY strategy ORDER BY strategy},
	"{0,1,1}\n{0,0,1}\n{-1,0,0}\n{-1,-1,0}",
	'a partial match skips keys that are too low, and stops at one that is too high');

answers($node, "SELECT call_triconsistent('ulid_gin_consistent', v) FROM generate_series(0, 2) v",
	"0\n1\n2", 'a row matches no, yes or maybe, just as its key does');

done_testing();
