# docs/sharding.md: a Citus cluster grows under writes.

use strict;
use warnings;

use Engine qw(citus_node citus_cluster);
use Manual qw(examples steps run_example ran_every_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(sql answers clients);

my ($coordinator) = citus_cluster();
my ($grow) = examples('docs/sharding.md', 'Adding a worker', 'sql citus-upkeep');
my ($tables) = steps('sharding', 'Distributing by id', 'sql citus');
my $installed = q{SELECT extversion FROM pg_extension WHERE extname = 'ulid'};
my $newest =
  sql($coordinator, q{SELECT default_version FROM pg_available_extensions WHERE name = 'ulid'});

# "written" is a plain table that gets every id in the transaction that stores it.
sql($coordinator, $tables);
sql($coordinator, q{CREATE TABLE written (id uuid);
	INSERT INTO written SELECT gen_ulid() FROM generate_series(1, 20000);
	INSERT INTO orders SELECT id, 0 FROM written; INSERT INTO order_lines SELECT id, 1 FROM written});

my $write = q{BEGIN;
	INSERT INTO orders VALUES (gen_ulid_v7(), 1) RETURNING id \gset
	INSERT INTO order_lines VALUES (':id', 1);
	INSERT INTO written VALUES (':id'::ulid);
	COMMIT;};
my $new_worker = citus_node('worker_3');
run_example($coordinator, 'postgres', $grow, '-v', 'host=' . $new_worker->host,
	'-v', 'port=' . $new_worker->port);

my $state = 'SELECT state FROM citus_rebalance_status()';
my $deadline = time + $PostgreSQL::Test::Utils::timeout_default;
my ($writes_work, $rounds_while_moving) = (1, 0);
while ($writes_work && sql($coordinator, $state) =~ /scheduled|running/ && time < $deadline)
{
	$writes_work = clients($coordinator, 2, 25, $write);
	$rounds_while_moving++ if sql($new_worker, 'SELECT count(*) FROM pg_subscription');
}

answers($coordinator, $state, 'finished', 'the rebalance ends');
cmp_ok($rounds_while_moving, '>', 0, 'there were writes while a shard moved');
ok($writes_work, 'none of them failed');
answers($new_worker, $installed, $newest, 'the new worker has the extension');
answers($coordinator, 'SELECT count(DISTINCT nodeport) FROM citus_shards', 3, 'and shards');

my $digest =
  q{SELECT count(*), md5(string_agg(%1$s::uuid::text, '' ORDER BY %1$s::uuid)) FROM %2$s};
my $expected = sql($coordinator, sprintf $digest, 'id', 'written');
answers($coordinator, sprintf($digest, @$_), $expected, "$_->[1] has every row, once")
  for [qw(id orders)], [qw(order_id order_lines)];

ran_every_example('citus-upkeep');
done_testing();
