# docs/sharding.md: which generators are safe when Citus's workers make the ids.

use strict;
use warnings;

use Engine qw(citus_cluster);
use Manual qw(examples steps run_example ran_every_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(sql answers);

my @nodes = citus_cluster();
my $coordinator = $nodes[0];
my $page = 'docs/sharding.md';
my ($nodes_differ) = examples($page, 'Which generator', 'sql citus-flakes');
my ($set_node) = steps('flakes', 'Several servers');

sql($coordinator, q{CREATE EXTENSION ulid;
	CREATE TABLE source (tenant integer);
	SELECT create_distributed_table('source', 'tenant');
	INSERT INTO source SELECT generate_series(1, 1000000)});

# The generators in the rows of the manual's table that give this verdict.
sub generators
{
	my ($verdict) = @_;
	my @found = map { /`(.+?)`/g } slurp_file($page) =~ /^\|[ ](`gen_.+?)[ ]\|[ ]\**$verdict\b/gmx;
	return @found ? @found : BAIL_OUT("no generator is marked $verdict");
}

# Fills "made" with a million ids, and counts the repeats.  Citus puts the
# default into the query that each shard of the source runs.
sub repeats
{
	my ($generator) = @_;
	my $type = $generator =~ /flake/ ? 'ulid_flake' : 'ulid';
	my $insert = 'INSERT INTO made (tenant) TABLE source';
	sql($coordinator, "DROP TABLE IF EXISTS made;
		CREATE UNLOGGED TABLE made (tenant integer, id $type DEFAULT $generator);
		SELECT create_distributed_table('made', 'tenant', colocate_with => 'source')");
	sql($coordinator, "EXPLAIN (VERBOSE) $insert") =~ /Task\n *Query: .*gen_ulid/
	  or BAIL_OUT("$generator: the workers would not make the ids");
	return sql(
		$coordinator, "$insert; SET work_mem = '100MB';
		SELECT 1000000 - count(*) FROM (SELECT DISTINCT id FROM made) once"
	);
}

# Workers collide only while both run in one millisecond, which a busy machine may prevent.
sub collides
{
	my ($generator, $name) = @_;
	my $repeats = 0;
	$repeats ||= repeats($generator) for 1 .. 5;
	return cmp_ok($repeats, '>', 0, "$name: $repeats repeats in a million");
}

answers($coordinator, $nodes_differ->{code}, 'f', 'the check fails with no nodes');
sql($nodes[$_], $set_node =~ s/= \d+/= $_/r) for keys @nodes;
run_example($coordinator, 'postgres', $nodes_differ);

is(repeats($_), 0, "$_: no repeat in a million") for generators('Yes');
answers(
	$coordinator, 'SELECT DISTINCT ulid_flake_node(id) FROM made ORDER BY 1',
	"1\n2", 'the flakes bear the nodes of the two workers');
collides($_, "the trap: $_") for generators('No');

for my $owner ('DATABASE postgres', 'ROLE ' . sql($coordinator, 'SELECT quote_ident(user)'))
{
	sql($coordinator, "ALTER $owner SET ulid.flake_node = 7");
	answers($coordinator, $nodes_differ->{code}, 'f', "the check fails after ALTER $owner");
	collides('gen_ulid_flake_scalable()', "the trap: ALTER $owner") if $owner =~ /DATABASE/;
	sql($coordinator, "ALTER $owner RESET ulid.flake_node");
	answers($coordinator, $nodes_differ->{code}, 't', 'and passes once that is reset');
}

ran_every_example('citus-flakes');
done_testing();
