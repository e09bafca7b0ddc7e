# A comparison of an id with another type, or with a time, means on Citus what it
# means on plain tables.

use strict;
use warnings;

use Engine qw(citus_cluster);
use Manual qw(examples run_example ran_every_example);
use PeerQuery qw(filter change join_query);
use PeerTwin qw(columns fill several agree);
use PeerValue qw(family);
use Test::More;
use UlidTest qw(sql answers);

my ($coordinator) = citus_cluster();
sql($coordinator, 'CREATE EXTENSION ulid');

# Citus refuses each of these with core's types too.
my $refusals = join '|', (

	# Many kinds of join.
	'^ERROR 0A000', 'requires repartitioning',

	# DML that has both a local table and a reference table.
	'_local is not distributed', '_local" does not exist',

	# A number that the distribution column's type cannot hold.
	'^ERROR 22003',

	# An outer join that gives one type to the hash function of another.
	'function (uuid_hash|hashint\d)[(]ulid');

# Citus loses rows when it pushes down an outer join whose condition rules out a
# shard, whatever the types.  The last test below shows that.
sub joins
{
	my ($count, @arguments) = @_;
	my @joins = several($count, \&join_query, @arguments);
	$_->{setting} = 'citus.enable_recurring_outer_join_pushdown = off'
	  for grep { $_->{filters_join} } @joins;
	return \@joins;
}

# A table that is distributed by a column, or else a "local" or a "reference" table.
sub create_table
{
	my ($type, $kind) = @_;
	my $table = "${type}_$kind";
	my $time = family($type)->{time_of} . '(id)';
	my ($column) = $kind =~ /^by_(.*)/;

	sql($coordinator,
		"CREATE TABLE $table (@{[ columns($type) ]} GENERATED ALWAYS AS ($time) STORED,
			CHECK (created_at IS NOT DISTINCT FROM $time), tenant serial);
		CREATE INDEX ON $table (id)");
	sql($coordinator, "SELECT create_reference_table('$table')") if $kind eq 'reference';
	sql($coordinator, "SELECT create_distributed_table('$table', '$column')") if $column;
	fill($coordinator, $type, $table, $column);
	return $table;
}

for ([qw(ulid by_u)], [qw(ulid_flake by_b by_i by_s)])
{
	my ($type, @kinds) = @$_;
	my @tables = map { create_table($type, $_) } qw(local reference by_id by_tenant);
	my @by_peers = map { create_table($type, $_) } @kinds;
	my (undef, $reference, $by_id) = @tables;

	agree($coordinator, "$type, $_->[0]", $_->[1], refusals => $refusals)
	  for [ filters => [ several(1000, \&filter, $type, $by_id, @tables, @by_peers) ] ],
	  [ joins => joins(1500, $type, $by_id, $reference, @tables) ],
	  [ 'joins by peers' => joins(500, $type, $reference, $by_id, @by_peers) ],
	  [ changes => [ several(500, \&change, $type, @tables, @by_peers) ] ];

	# Citus hashes the reference table's column to choose the rows for each shard.
	for my $column (sort map { @$_ } values %{ family($type)->{columns} })
	{
		my $join = "SELECT count(*), count(d.n) FROM %s r LEFT JOIN %s d ON d.id = r.$column";
		answers(
			$coordinator,
			sprintf($join, $reference, $by_id),
			sql($coordinator, sprintf $join, "${reference}_twin", "${by_id}_twin"),
			"$type: a reference table's $column is left-joined to the id");
	}
}

# Citus converts a parameter to the distribution column's type to find its shard.
for (qw(id:smallint id:integer id:bigint b:ulid_flake i:ulid_flake s:ulid_flake))
{
	my ($column, $type) = split /:/;
	my $table = "ulid_flake_by_$column";
	my ($number, $count) = split /\|/,
	  sql($coordinator,
		"SELECT $column, count(*) FROM ${table}_twin WHERE $column BETWEEN 0 AND 7 GROUP BY 1 LIMIT 1"
	  );
	answers(
		$coordinator,
		"PREPARE q ($type) AS SELECT count(*) FROM $table WHERE $column = \$1; EXECUTE q ($number)",
		$count,
		"$table is searched by a $type parameter");
}

{
	my ($example) =
	  examples('docs/sharding.md', 'Tables that are distributed by text', 'sql citus-text');
	sql($coordinator, q{CREATE TABLE comments (order_ref text);
		SELECT create_distributed_table('comments', 'order_ref');
		INSERT INTO comments VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV'), ('01arz3ndektsv4rrffq69g5fav'),
			('01563e3a-b5d3-d676-4c61-efb99302bd5b'), ('01563E3AB5D3D6764C61EFB99302BD5B')});
	my $count = $example->{code} =~ s/\*/count(*)/r;

	run_example($coordinator, 'postgres', $example);
	answers($coordinator, $count, 4, 'with the cast, a text column is searched in every shard');
	cmp_ok(sql($coordinator, $count =~ s/order_ref::ulid/order_ref/r),
		'<', 4, 'the trap: without it, Citus misses other spellings');
}

cmp_ok(
	sql($coordinator, 'SELECT count(DISTINCT r.n) FROM ulid_flake_reference r
		LEFT JOIN ulid_flake_by_i d ON d.i = r.n AND d.i IN (1, 2)'),
	'<',
	sql($coordinator, 'SELECT count(*) FROM ulid_flake_reference'),
	'with integers alone, Citus loses the rows of a left join');

ran_every_example('citus-text');
done_testing();
