# docs/sharding.md: Citus's workers make no id twice.

use strict;
use warnings;

use Engine qw(citus_cluster);
use Manual qw(examples steps run_example ran_every_example);
use Test::More;
use UlidTest qw(sql sql_error answers);

my @nodes = citus_cluster();
my $coordinator = $nodes[0];
my $page = 'docs/sharding.md';
my ($nodes_differ) = examples($page, 'Flakes on workers', 'sql citus-flakes');
my ($set_node) = steps('flakes', 'Several servers');

sql($coordinator, q{CREATE EXTENSION ulid;
	CREATE TABLE source (tenant integer);
	SELECT create_distributed_table('source', 'tenant');
	INSERT INTO source SELECT generate_series(1, 300000)});

# Citus puts the default into the query that each shard of the source runs.
my $insert = 'INSERT INTO made (tenant) TABLE source';

sub make_with
{
	my ($generator) = @_;
	my $type = $generator =~ /flake/ ? 'ulid_flake' : 'ulid';
	sql($coordinator, "DROP TABLE IF EXISTS made;
		CREATE UNLOGGED TABLE made (tenant integer, id $type DEFAULT $generator);
		SELECT create_distributed_table('made', 'tenant', colocate_with => 'source')");
	sql($coordinator, "EXPLAIN (VERBOSE) $insert") =~ /Task\n *Query: .*gen_ulid/
	  or BAIL_OUT("$generator: the workers would not make the ids");
	return;
}

my $not_own = qr/55000: a Citus worker makes flakes only with its own node/;

sub workers_refuse
{
	my ($generator, $when) = @_;
	make_with($generator);
	like(sql_error($coordinator, $insert), $not_own, "$when: the workers refuse $generator");
	return answers($coordinator, 'INSERT INTO made (tenant) VALUES (1); SELECT count(id) FROM made',
		1, "$when: the coordinator makes it for a single row");
}

my @shared = ('gen_ulid_flake()', 'gen_ulid_flake_scalable(7)');
answers($coordinator, $nodes_differ->{code}, 'f', 'the check fails with no nodes');
workers_refuse($_, 'with no nodes') for @shared;

sql($_, $set_node) for @nodes;
answers($coordinator, $nodes_differ->{code}, 'f', 'the check fails with one node for all');

sql($nodes[$_], $set_node =~ s/= \d+/= $_/r) for keys @nodes;
run_example($coordinator, 'postgres', $nodes_differ);
answers($coordinator, $nodes_differ->{code}, 't', 'it passes when each has its own');
workers_refuse($_, 'with nodes') for @shared;

for my $generator (
	qw[gen_ulid_v7() gen_ulid() gen_ulid_monotonic() gen_ulid_monotonic_random()
	gen_ulid_monotonic_shared() gen_ulid_flake_scalable()])
{
	make_with($generator);
	answers(
		$coordinator, "$insert; SET work_mem = '100MB';
		SELECT count(*) FROM (SELECT DISTINCT id FROM made) once",
		300_000, "$generator: no id is repeated");
}
answers(
	$coordinator, 'SELECT DISTINCT ulid_flake_node(id) FROM made ORDER BY 1',
	"1\n2", 'the flakes bear the nodes of the two workers');

like(
	sql_error(
		$coordinator, "SET citus.propagate_set_commands = local;
		BEGIN; SET LOCAL ulid.flake_node = 7; $insert"),
	$not_own,
	'the workers refuse a node that Citus passes on from SET LOCAL');

for my $owner ('DATABASE postgres', 'ROLE ' . sql($coordinator, 'SELECT quote_ident(user)'))
{
	my $store = "ALTER $owner SET ulid.flake_node = 7";
	like(sql_error($coordinator, "LOAD 'ulid'; $store"), qr/cannot be set/, "$store is refused");
	sql($coordinator, $store);
	like(
		sql_error($coordinator, $insert),
		qr/is not used\. Reset ulid.flake_node.*while executing command/s,
		'stored without the library, it is not used on the workers');
	sql($coordinator, "ALTER $owner RESET ulid.flake_node");
	answers($coordinator, $nodes_differ->{code}, 't', 'once it is reset, each has its own again');
}

ran_every_example('citus-flakes');
done_testing();
