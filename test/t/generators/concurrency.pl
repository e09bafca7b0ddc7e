# Many connections never repeat an id, and see one order.

use strict;
use warnings;

use Test::More;
use UlidTest qw(start_node sql answers clients);

my $node = start_node('concurrency', 'ulid.flake_node = 1');
my %server_wide = (
	'gen_ulid_monotonic_shared()' => 'ulid',
	'gen_ulid_flake()' => 'ulid_flake',
	'gen_ulid_flake_scalable()' => 'ulid_flake');
my %types = (%server_wide, 'gen_uuid_v1()' => 'uuid', 'gen_ulid_v7()' => 'ulid');

sub new_table
{
	my ($generator) = @_;
	return sql(
		$node, "DROP TABLE IF EXISTS keyed;
		CREATE UNLOGGED TABLE keyed (id $types{$generator} PRIMARY KEY DEFAULT $generator)");
}

for my $generator (sort keys %types)
{
	new_table($generator);
	ok(clients($node, 16, 100, 'INSERT INTO keyed SELECT FROM generate_series(1, 625)'),
		"$generator: 16 connections meet no error");
	answers($node, 'SELECT count(*) FROM keyed', 1_000_000, "$generator: a million rows");
}

# Whatever a snapshot shows was returned before the call.  A CHECK sees to it
# that the new id is above all that, and not ahead of the clock.
for my $generator (sort keys %server_wide)
{
	new_table($generator);
	sql($node, "ALTER TABLE keyed ADD seen $types{$generator} CHECK (id > seen),
		ADD CHECK (id <= clock_timestamp())");
	ok( clients($node, 16, 500, 'INSERT INTO keyed (seen) SELECT max(id) FROM keyed', '-Mprepared'),
		"$generator: a later call gets a larger id");
}

new_table('gen_ulid_flake()');
sql($node, 'ALTER TABLE keyed ADD CHECK (id <= clock_timestamp())');
ok( clients($node, 16, 50, 'INSERT INTO keyed VALUES (gen_ulid_flake(1048575))'),
	'flakes that use up every millisecond never run ahead of the clock');

# A client's calls go to two backends in turn, as they may behind a pooler.
my $address = $node->connstr('postgres');
sql($node, 'CREATE EXTENSION dblink');
answers(
	$node, qq{SELECT count(dblink_connect(n::text, \$\$$address\$\$)) FROM generate_series(0, 1) n;
	SELECT generator, bool_and(id > previous)
	FROM (SELECT generator, id, lag(id) OVER (PARTITION BY generator ORDER BY n) AS previous
		FROM unnest('{gen_ulid_monotonic(), gen_ulid_v7()}'::text[]) generator, generate_series(1, 2000) n,
			dblink((n % 2)::text, 'SELECT ' || generator) made (id ulid)) s
	GROUP BY 1 ORDER BY 1},
	"2\ngen_ulid_monotonic()|f\ngen_ulid_v7()|t",
	'version 7 ids keep their order from one backend to the next');

# The fraction is 4.096 to the microsecond.
answers(
	$node, q{
	SELECT ulid_timestamp(id) + floor(('x' || substr(id::uuid::text, 16, 3))::bit(12)::int / 4.096) * interval '1 us'
		<= clock_timestamp()
	FROM (SELECT max(gen_ulid_v7()) FROM (SELECT generate_series(1, 10000000)) s) s (id)},
	't', 'ten million version 7 ids in a burst are not ahead of the clock');

done_testing();
