# docs/sharding.md: postgres_fdw, on a coordinator and two shards.

use strict;
use warnings;

use Manual qw(examples run_example ran_every_example);
use Test::More;
use UlidTest qw(new_node start_node sql answers);

my $page = 'docs/sharding.md';
my $coordinator = start_node('coordinator');
my @shards = map { new_node("shard_$_") } 0, 1;
my @variables = ('-v', 'dbname=postgres');

for my $i (keys @shards)
{
	$shards[$i]->start;
	run_example($shards[$i], 'postgres', $_) for examples($page, undef, 'sql fdw on-shards');
	push @variables, '-v', "host_$i=" . $shards[$i]->host, '-v', "port_$i=" . $shards[$i]->port;
}
run_example($coordinator, 'postgres', $_, @variables) for examples($page, undef, 'sql fdw');

sql($coordinator, q{INSERT INTO items (body) SELECT generate_series(1, 2000);
	INSERT INTO items VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV', 'old'); ANALYZE items});
cmp_ok(sql($_, 'SELECT count(*) FROM items'), '>', 800, $_->name . ' has its share') for @shards;

# The clauses that each scan sends to its shard, one scan to a line.
sub sent
{
	my ($query, $before) = @_;
	my $plan = sql($coordinator, ($before // '') . "EXPLAIN (VERBOSE) $query");
	return join "\n", map { join ' ', 'scan', /(WHERE|ORDER BY)/g } $plan =~ /Remote SQL: (.*)/g;
}

my ($recent) = map { $_->{code} } (examples($page, 'postgres_fdw', 'sql fdw'))[-1];
my $lookup = q{SELECT * FROM items WHERE id = '01ARZ3NDEKTSV4RRFFQ69G5FAV'};
my $sorted = q{SELECT * FROM items WHERE id >= timestamptz '2020-01-01' ORDER BY id LIMIT 10};
is(sent($lookup), 'scan WHERE', 'a lookup goes to one shard');
answers($coordinator, $lookup, '01ARZ3NDEKTSV4RRFFQ69G5FAV|old', 'and finds its row');
is(sent($recent), "scan WHERE\nscan WHERE", 'the shards filter by time');
is(scalar(() = sql($coordinator, $recent) =~ /\|/g), 2000, 'and leave out the old row');
is(sent($sorted), "scan WHERE ORDER BY\nscan WHERE ORDER BY", 'the shards sort');
is( join(',', sql($coordinator, $sorted) =~ /\|(\w+)/g),
	join(',', 1 .. 10),
	'and the rows come in order');
is(sent('SELECT * FROM items WHERE id >= now()'), "scan\nscan", 'the trap: now() is not');

sub sent_when_generic
{
	my ($type, $operand) = @_;
	return sent(
		q{EXECUTE q('01563e3a-b5d3-d676-4c61-efb99302bd5b')},
		"SET plan_cache_mode = force_generic_plan;
		 PREPARE q ($type) AS SELECT * FROM items WHERE id = $operand;");
}
is(sent_when_generic('varchar', q{$1}), 'scan', 'the trap: a varchar parameter is not sent');
is(sent_when_generic($_, q{$1}), 'scan WHERE', "one of type $_ is") for qw(unknown uuid);
like(
	sent_when_generic('varchar', q{(SELECT $1::ulid)}),
	qr/\A(scan WHERE\n?)+\z/,
	'and so is a subquery');

ran_every_example('fdw');
done_testing();
