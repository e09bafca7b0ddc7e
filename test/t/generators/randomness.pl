# Random bits are never shared, never biased and never weakened.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql answers clients in_workers test_module @GENERATORS);

my $node = start_node('randomness');
my $early = test_module('early_id');

# The top 64 of the 80 bits, so that a neighbour counts as a repeat.
sql($node, q{CREATE TABLE drawn (bits bytea);
	CREATE FUNCTION top(id ulid) RETURNS bytea LANGUAGE sql PARALLEL SAFE
		AS 'SELECT substr(ulid_randomness(id), 1, 8)';
	CREATE TABLE source AS SELECT generate_series(1, 100000)});

for my $preload (
	'',
	"session_preload_libraries = 'ulid'",
	"session_preload_libraries = ''\nshared_preload_libraries = 'ulid, $early'")
{
	my $name = $preload =~ /(\w+) = 'ulid/ ? $1 : 'no preloading';
	$node->append_conf('postgresql.conf', $preload);
	$node->restart;

	clients(
		$node, 4, 50, q{INSERT INTO drawn SELECT unnest(ARRAY[top(gen_ulid()),
			top(gen_ulid_monotonic()), top(gen_ulid_monotonic('2000-01-01 00:00+00')),
			substr(uuid_send(gen_uuid_v1()), 9)]) FROM setseed(0)}, '--connect');
	sql($node,
		in_workers()
		  . 'SELECT gen_ulid();
		CREATE TEMP TABLE made AS SELECT top(gen_ulid()) FROM source;
		INSERT INTO drawn TABLE made');
	answers(
		$node, 'SELECT count(*), count(DISTINCT bits) FROM drawn; TRUNCATE drawn',
		'100800|100800', "$name: 200 connections and the workers share no bits");
}
like(
	sql($node, in_workers() . 'EXPLAIN (VERBOSE) SELECT top(gen_ulid()) FROM source'),
	qr/Parallel Seq Scan.*\n.*Output: .*gen_ulid/,
	'those calls were made by workers');

# 1,000 is 6.3 standard deviations: a false alarm once in forty million runs.
answers(
	$node, q{
	WITH made AS MATERIALIZED (SELECT ulid_randomness(gen_ulid()) AS bits FROM source)
	SELECT count(*) FROM generate_series(0, 79) b
	WHERE abs((SELECT sum(get_bit(bits, b)) FROM made) - 50000) < 1000},
	80, 'each of the 80 bits is unbiased');

SKIP:
{
	skip 'macOS has no LD_PRELOAD', 1 if $^O eq 'darwin';
	skip 'this server does not take its random bytes from OpenSSL', 1
	  if $node->config_data('--configure') !~ /with-(ssl=)?openssl/;

	$node->stop;
	local $ENV{LD_PRELOAD} = test_module('bad_random');
	$node->start;

	# A session must start before the fault, since connecting needs random bytes.
	my $session = $node->background_psql('postgres', on_error_stop => 0);
	my $state_of = sub {
		my ($output) = $session->query("SELECT $_[0] AS id \\gset\n\\echo :SQLSTATE");
		return $output;
	};
	my $fault = $node->data_dir . '/random_fails';
	sql($node, 'SELECT gen_ulid_monotonic_shared()');
	append_to_file($fault, '');
	is($state_of->($_), 'XX000', "$_ fails with its source")
	  for @GENERATORS, 'gen_ulid(now())', 'gen_ulid_v7(now())', 'gen_ulid_monotonic(now())';
	like($session->{stderr}, qr/could not generate random values/, 'and says why');

	rename $fault, $node->data_dir . '/random_ones';
	my $backfill = q{gen_ulid_monotonic('2016-07-30 23:54:10.259+00')};
	is(($session->query("SELECT $backfill"))[0],
		'01ARZ3NDEKZZZZZZZZZZZZZZZZ', 'all 80 bits come from the source');
	is($state_of->($backfill), '22003', "and overflow is an error, try $_") for 1, 2;
	is($state_of->("(SELECT count($_) FROM source)"), '22003', "$_ does not wrap")
	  for grep { /monotonic/ } @GENERATORS;

	unlink $node->data_dir . '/random_ones';
	$session->quit;
	answers($node, 'SELECT pg_sleep(0.002), gen_ulid_monotonic_shared() <= clock_timestamp()',
		'|t', 'no failure left a lock held');
}

done_testing();
