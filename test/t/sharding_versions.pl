# docs/sharding.md: postgres_fdw while the servers are updated one by one.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use Twin;
use UlidTest qw(new_node sql sql_error);

my ($shard_table) = steps('sharding', 'postgres_fdw', 'sql fdw on-shards');
my ($foreign_table) = steps('sharding', 'postgres_fdw', 'sql fdw');
my $install = q{CREATE EXTENSION ulid VERSION '1.0';};
my $update = 'ALTER EXTENSION ulid UPDATE';

my ($coordinator, @shards) = map { new_node($_) } qw(coordinator shard_0 shard_1);
my $variables = "\\set dbname postgres\n";
$_->start for $coordinator, @shards;
for my $i (keys @shards)
{
	sql($shards[$i], $shard_table =~ s/CREATE EXTENSION ulid;/$install/r);
	$variables .= sprintf "\\set host_$i '%s'\n\\set port_$i %d\n", $shards[$i]->host,
	  $shards[$i]->port;
}
sql($coordinator, $variables . $install . $foreign_table =~ s/gen_ulid_v7/gen_ulid/r);
my $twin = Twin->new($coordinator, 'items', 'ulid');

like(
	sql_error($coordinator, "BEGIN; $update; SELECT * FROM items WHERE id >= (SELECT now())"),
	qr/42883: function \S+\(.*\) does not exist.*remote SQL command/s,
	'the trap: a coordinator that is updated first asks for what its shards lack');

sql($shards[0], $update);
$twin->agrees('SELECT', 'a 1.0 coordinator, one shard updated');
sql($shards[1], $update);
sql($coordinator, $update);
$twin->agrees('SELECT', 'all updated');

done_testing();
