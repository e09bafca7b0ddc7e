# Random statements on the tables of test/data/twins.sql, drawn with rand().
#
# Where the two schemas need different words, a statement has "{ours|twin}".
package RandomQuery;

use strict;
use warnings;

use Exporter qw(import);

our @EXPORT_OK = qw(statement settings instant);

my @writable = qw(plain partial expression lossy parted remote secured);
my $type;
my $aliases = 0;

sub any_of
{
	my @choices = @_;
	my $choice = $choices[ rand @choices ];
	return ref $choice ? $choice->() : $choice;
}

# Near the rows' times, at the ends of both types' ranges, and beyond.
sub instant
{
	return any_of(
		(sub { sprintf '2026-01-0%d 00:00:00.%s', 1 + rand 3, any_of(qw(0 0 0005 001 002)) }) x 12,
		'2025-12-31 23:59:59.9995',
		'2025-12-31 23:59:59.999',
		'1970-01-01',
		'1969-12-31 23:59:59.9995',
		'2024-01-01',
		'2302-09-27 15:10:22.207',
		'2302-09-27 15:10:22.2075',
		'10889-08-02 05:31:50.655',
		'10889-08-02 05:31:50.656',
		'infinity',
		'-infinity');
}

sub some_time
{
	my ($scope, $depth) = @_;
	my $constant = sub { "timestamptz '" . instant() . "'" };
	my $subquery = sub {
		my ($from, $alias) = source($scope, $depth - 1);
		my $where = condition([ @{$scope}, $alias ], $depth - 1);
		return '(SELECT ' . any_of(qw(min max)) . "($alias.due) FROM $from WHERE $where)";
	};
	return any_of(
		$constant,
		$constant,
		q{$1},
		q{$1},
		'NULL::timestamptz',
		sub { any_of('date', 'timestamp') . " '" . instant() . "'" },
		sub { '(SELECT ' . $constant->() . ')' },
		sub { '(' . $constant->() . ' + (now() - now()))' },
		(sub { any_of(@{$scope}) . '.due' }) x 2,
		$depth > 0 ? $subquery : ());
}

sub comparison
{
	my ($scope, $depth) = @_;
	my $row = any_of(@{$scope});
	my $operator = any_of(qw(< <= > >=));
	my $time = sub { some_time($scope, $depth) };
	my $key = "{$row.id|$row.at}";
	my $spelled = any_of(
		"{${type}_timestamp($row.id)|$row.at}",
		"{$row.id::timestamptz|$row.at}",
		$row =~ /^dated/ ? ("$row.at") x 3 : ());

	return any_of(
		(sub { "$key $operator " . $time->() }) x 3,
		(sub { "$spelled " . any_of($operator, $operator, '=', '<>') . ' ' . $time->() }) x 2,
		sub { $time->() . ' ' . any_of($operator, '=') . " $spelled" },
		sub { any_of($key, $spelled) . ' BETWEEN ' . $time->() . ' AND ' . $time->() },
		sub { "$row.id $operator " . any_of(@{$scope}) . '.id' },
		"$row.k $operator 2");
}

sub condition
{
	my ($scope, $depth) = @_;
	my $part = sub { '(' . condition($scope, $depth - 1) . ')' };
	my $exists = sub {
		my ($from, $alias) = source($scope, $depth - 1);
		return
			any_of('', 'NOT ')
		  . "EXISTS (SELECT FROM $from WHERE "
		  . condition([ @{$scope}, $alias, $alias ], $depth - 1) . ')';
	};

	return comparison($scope, $depth) if $depth <= 0 || rand() < 0.4;
	return any_of(
		(sub { $part->() . ' AND ' . $part->() }) x 2,
		(sub { $part->() . ' OR ' . $part->() }) x 3,
		sub { 'NOT ' . $part->() },
		(sub { $part->() . ' IS ' . any_of('NULL', 'NOT TRUE', 'FALSE', 'NOT FALSE') }) x 3,
		sub { 'CASE WHEN ' . $part->() . ' THEN ' . $part->() . ' ELSE ' . $part->() . ' END' },
		$exists);
}

# A FROM item and its alias.  Only one named "dated..." has "at" in both schemas.
sub source
{
	my ($outer, $depth) = @_;
	my $alias = 't' . ++$aliases;

	if ($depth <= 0 || rand() < 0.6)
	{
		my $table = any_of(@writable, qw(dated united));
		$alias = "dated$alias" if $table eq 'dated';
		return ("$table $alias", $alias);
	}

	my $select = sub {
		my ($from, $row) = source($outer, $depth - 1);
		return
		  "SELECT $row.n, $row.k, $row.id, $row.due, {${type}_timestamp($row.id)|$row.at} AS at FROM $from"
		  . any_of('', sub { ' WHERE ' . condition([ @{$outer}, $row, $row ], $depth - 1) });
	};
	my $query = any_of(
		$select,
		sub { $select->() . ' OFFSET 0' },
		sub { $select->() . any_of(' UNION ', ' UNION ALL ', ' UNION ALL ') . $select->() },
		sub { 'WITH c AS ' . any_of('', 'MATERIALIZED ') . '(' . $select->() . ') TABLE c' });
	return ("LATERAL ($query) dated$alias", "dated$alias");
}

sub joined
{
	my ($from, @scope) = source([], 2);

	while (@scope < 3 && rand() < 0.45)
	{
		my $kind = any_of(qw(INNER INNER LEFT LEFT RIGHT FULL));
		my ($item, $alias) = source($kind =~ /INNER|LEFT/ ? [@scope] : [], 1);

		# A full join needs an equality, and the others must stay small.
		$from .= " $kind JOIN $item ON $alias.k = $scope[0].k AND ("
		  . condition([ @scope, $alias, $alias ], 1) . ')';
		push @scope, $alias;
	}
	return ($from, \@scope);
}

sub query
{
	my ($from, $scope) = joined();
	my $rows = "FROM $from" . any_of((sub { ' WHERE ' . condition($scope, 2) }) x 4, '');
	my $numbers = join ', ', map { "$_.n AS n_$_" } @{$scope};

	# This is repeated as a group's key.  That allows no subquery, and before
	# version 18 core itself loses track of a BETWEEN there.
	my $test = '';
	$test = '(' . comparison($scope, 0) . ')' while $test eq '' || $test =~ /SELECT|BETWEEN/;

	return any_of(
		("SELECT $numbers $rows") x 3,
		sub { "SELECT $numbers, " . condition($scope, 1) . " AS c $rows" },
		"SELECT $numbers, count(*) FILTER (WHERE $test) OVER (PARTITION BY $test) $rows",
		"SELECT {min($scope->[0].id)::timestamptz|min($scope->[0].at)} $rows",
		sub {
			"SELECT $test AS c, $test AND count(*) > 1 AS d, count(*) $rows GROUP BY "
			  . any_of($test, "ROLLUP ($test)", "CUBE ($test, $scope->[0].k)")
			  . any_of('', " HAVING $test");
		});
}

# statement(TYPE)
sub statement
{
	($type) = @_;
	my $table = any_of(@writable);
	return any_of(
		(\&query) x 10,
		sub { "DELETE FROM $table t WHERE " . condition(['t'], 2) . ' RETURNING n' },
		sub {
			"UPDATE $table t SET due = NULL FROM dated WHERE dated.n = t.n + 1 AND ("
			  . condition([qw(t t dated)], 2)
			  . ') RETURNING t.n';
		});
}

sub settings
{
	return join ' ',
	  'SET LOCAL plan_cache_mode = ' . any_of(qw(force_generic_plan force_custom_plan)) . ';',
	  map { "SET LOCAL enable_$_ = " . any_of(qw(on off)) . ';' }
	  qw(seqscan indexscan bitmapscan hashjoin mergejoin hashagg material partitionwise_join);
}

1;
