# For each type, ten million ids from 32 connections go into one primary key.

use strict;
use warnings;

use Test::More;
use UlidTest qw(start_node sql answers clients);

my $node = start_node('soak', 'shared_buffers = 1GB');
my %generators = (
	ulid => [
		qw[gen_ulid() gen_ulid_monotonic() gen_ulid_monotonic_random()
		  gen_ulid_monotonic_shared() gen_ulid_v7()]
	],
	ulid_flake =>
	  [ (map { "gen_ulid_flake($_)" } 1, 15, 255), map { "gen_ulid_flake_scalable($_, $_)" } 1, 7 ],
	uuid => [ ('gen_uuid_v1()') x 5 ]);
sql($node, 'CREATE EXTENSION amcheck');

for my $type (sort keys %generators)
{
	my $script = join '',
	  map { "INSERT INTO keyed SELECT $_ FROM generate_series(1, 625);\n" } @{ $generators{$type} };

	sql($node, "CREATE UNLOGGED TABLE keyed (id $type PRIMARY KEY)");
	ok(clients($node, 32, 100, $script), "$type: no connection meets an error");
	answers(
		$node, q{SELECT count(*), bt_index_check('keyed_pkey', true) FROM keyed},
		'10000000|', "$type: ten million rows, and amcheck is clean");
	sql($node, 'DROP TABLE keyed');
}

done_testing();
