# Random statements on the tables of test/data/twins.sql, drawn with rand().
#
# Where the two schemas need different words, a statement has "{ours|twin}".
package RandomQuery;

use strict;
use warnings;

use Exporter qw(import);

our @EXPORT_OK = qw(any_of statement settings additions instant);

my @writable = qw(plain partial expression lossy parted by_time inherited remote secured);
my @stored = qw(dated_stored dated_parted dated_tied dated_tied_parted);
my @unique = qw(plain expression dated_stored dated_tied);
my @dated = ('dated', 'dated_virtual', @stored);

# The type under test: its "peer" in the twins, and formats that give an id as one
# of our types ("key") and its time ("times").
my $case;
my $aliases = 0;

# Returns one of its arguments, or the result of calling it if that is a function.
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

# Some spelling of the time of a row's id.
sub time_of
{
	my ($row) = @_;
	return "$row.at" if $row =~ /^dated/ && rand() < 0.6;
	return '{' . sprintf(any_of(@{ $case->{times} }), "$row.id") . "|$row.at}";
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
		sub { time_of(any_of(@{$scope})) },
		$depth > 0 ? $subquery : ());
}

sub comparison
{
	my ($scope, $depth) = @_;
	my $row = any_of(@{$scope});
	my $operator = any_of(qw(< <= > >=));
	my $time = sub { some_time($scope, $depth) };
	my $key = '{' . sprintf($case->{key}, "$row.id") . "|$row.at}";
	my $spelled = time_of($row);

	# This id has nothing to do with the time that it is paired with.
	my $id = sub {
		any_of(any_of(@{$scope}) . '.id',
			(sub { '(SELECT id FROM plain WHERE n = ' . int(rand 41) . ')' }) x 2);
	};
	my $cursor = sub {
		my @rows = ("($spelled, $row.id)", '(' . $time->() . ', ' . $id->() . ')');
		@rows = ("($spelled, $row.k)", '(' . $time->() . ', 2)') if rand() < 0.2;
		@rows = ($rows[0] =~ s/[(]/($row.k, /r, $rows[1] =~ s/[(]/(2, /r) if rand() < 0.3;
		return join " $operator ", rand() < 0.3 ? reverse @rows : @rows;
	};
	my $lookup = sub {
		my $any_id = sub { '(SELECT id FROM plain WHERE n = ' . int(rand 41) . ')' };
		my $cast = sub { my ($value) = @_; '{' . sprintf($case->{key}, $value) . "|$value}" };
		my @ids = map { $cast->($any_id->()) } 0 .. rand 2;

		# The twin would take a lone subquery after IN for a set, and not for a value.
		return $cast->("$row.id") . " = @ids" if @ids == 1;
		return $cast->("$row.id") . ' IN (' . join(', ', @ids) . ')';
	};
	my $list = sub {
		my @items = map { rand() < 0.5 ? "'" . instant() . "'" : $time->() } 0 .. rand 3;
		@items = map { "'" . instant() . "'" } 0 .. rand 12 if rand() < 0.6;
		return "$spelled " . any_of('IN', 'IN', 'NOT IN') . ' (' . join(', ', @items) . ')';
	};

	return any_of(
		(sub { "$key $operator " . $time->() }) x 3,
		(sub { "$spelled " . any_of($operator, $operator, '=', '<>') . ' ' . $time->() }) x 2,
		sub { $time->() . ' ' . any_of($operator, '=') . " $spelled" },
		sub { any_of($key, $spelled) . ' BETWEEN ' . $time->() . ' AND ' . $time->() },
		sub { "$row.id $operator " . any_of(@{$scope}) . '.id' },
		$cursor,
		$lookup,
		$list,
		any_of($spelled, "$row.id") . ' IS ' . any_of('NULL', 'NOT NULL'),
		"date_part('day', $spelled AT TIME ZONE 'UTC')::text::varchar = '2'",
		sub { "$spelled = " . time_of(any_of(@{$scope})) . " AND $spelled = " . $time->() },
		"$row.k $operator 2",
		"$row.k " . any_of('= 2', 'IN (1, 3)'));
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
		my $table = any_of(@writable, @dated, 'united');
		$alias = "dated$alias" if $table =~ /^dated/;
		return ("$table $alias", $alias);
	}

	my $select = sub {
		my ($from, $row) = source($outer, $depth - 1);

		# A lateral arm may give the columns of a table outside it.
		my $giver = any_of(($row) x 5, @{$outer});
		return
			"SELECT $row.n, $row.k, $giver.id, $row.due, "
		  . time_of($giver)
		  . " AS at FROM $from"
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
		my $column = any_of(qw(k k id));
		$from .= " $kind JOIN $item ON $alias.$column = $scope[0].$column AND ("
		  . condition([ @scope, $alias, $alias ], 1) . ')';
		push @scope, $alias;
	}

	# This test of one table stays a join clause, so it is estimated while joins are made.
	if (rand() < 0.15)
	{
		my $row = any_of(@scope);
		$from .=
		  " LEFT JOIN keyed AS unkeyed ON unkeyed.k > $row.k + 3 AND " . comparison([$row], 0);
	}

	# Nothing else reads this table, so the planner removes the join.
	if (rand() < 0.15)
	{
		my $time = time_of(any_of(@scope));
		$from .= " LEFT JOIN keyed ON keyed.k = $scope[0].k AND $time >= keyed.due";
	}
	return ($from, \@scope);
}

# Only the sort keys are selected, since ties may come in any order.
sub sorted
{
	my ($rows, $row) = @_;
	my $direction = sub { any_of('', '', ' DESC', ' DESC', ' NULLS FIRST', ' DESC NULLS LAST') };
	my $usual = $direction->();
	my $time = time_of($row);
	my @keys = (rand() < 0.2 ? "$row.k" : (), $time, grep { rand() < 0.4 } "$row.id", "$row.n");
	my $columns = join ', ',
	  map { $keys[$_] =~ s/[.]id$/.id::$case->{peer}/r . " AS key_$_" } keys @keys;
	my $order = join ', ', map { $_ . (rand() < 0.8 ? $usual : $direction->()) } @keys;
	my $distinct = any_of('', '', '', 'DISTINCT ON (' . join(', ', @keys) . ')');

	return any_of(
		(   sub {
				"SELECT $distinct $columns $rows ORDER BY $order /* in order */ "
				  . any_of('', 'LIMIT 7', 'LIMIT 7', 'FETCH FIRST 7 ROWS WITH TIES');
			}) x 5,
		"SELECT $time, rank() OVER (ORDER BY $time$usual) $rows",
		"SELECT min($time), max($time) $rows");
}

sub query
{
	my ($from, $scope) = joined();
	my $rows = "FROM $from" . any_of((sub { ' WHERE ' . condition($scope, 2) }) x 4, '');
	my $numbers = join ', ', map { "$_.n AS n_$_" } @{$scope};

	# This is repeated as a group's key.  That allows no subquery, and before
	# version 18 core itself loses track of a BETWEEN there.
	my $test = '';
	$test = '(' . comparison($scope, 0) . ')'
	  while $test eq '' || $test =~ /SELECT|BETWEEN| AND | IN /;

	return any_of(
		("SELECT $numbers $rows") x 3,
		sub { "SELECT $numbers, " . condition($scope, 1) . " AS c $rows" },
		"SELECT $numbers, count(*) FILTER (WHERE $test) OVER (PARTITION BY $test) $rows",
		(sub { sorted($rows, any_of(@{$scope})) }) x 3,
		sub {
			"SELECT $test AS c, $test AND count(*) > 1 AS d, count(*) $rows GROUP BY "
			  . any_of($test, "ROLLUP ($test)", "CUBE ($test, $scope->[0].k)")
			  . any_of('', " HAVING $test");
		});
}

# Counts rows by a value of the outer row, which comes through an InitPlan.  PostgreSQL
# gets that wrong by itself on "by_time", which it prunes without our help.
sub correlated
{
	my ($outer) = @_;
	my $table = any_of(@stored, @stored, qw(parted inherited united));
	my $row = ($table =~ /^dated/ ? 'dated' : 't') . ++$aliases;
	my $time = time_of($row);
	my $test = any_of("$time >= (SELECT $outer.due)", "$row.k <= (SELECT $outer.k)");
	my $more = any_of('', " AND $time < '2026-01-01'", ' AND ' . comparison([$row], 0));
	my $order = any_of('', "ORDER BY $time");
	return
	  "(SELECT count(x) FROM (SELECT $time FROM $table $row WHERE $test$more $order OFFSET 0) s (x))";
}

# An OR across two tables, in whose arms each has ORs of its own.
sub nested_or
{
	my ($from, $row) = source([], 0);
	my $arm = sub {
		'('
		  . join(' OR ', map { comparison([$row], 0) } 0 .. rand 2)
		  . ') AND keyed.k = '
		  . int rand 5;
	};
	return "SELECT $row.n, keyed.k FROM $from, keyed WHERE " . join ' OR ',
	  map { $arm->() } 0 .. 1 + rand 2;
}

# Some test of the key beside IS NOT NULL, on a table with a default partition.
sub beside_not_null
{
	my $time = time_of('t');
	my $test = "$time IN ('" . instant() . "', '" . instant() . "') OR " . comparison(['t'], 0);
	return "SELECT n FROM parted t WHERE id IS NOT NULL AND ($test)";
}

# A join to a table's unique column from one side, and to its time from another.  The outer
# rows repeat their values, so the planner may put a Memoize node above the lookup.
sub unique_lookup
{
	my ($numbered_from, $numbered) = source([], 0);
	my ($timed_from, $timed) = source([], 0);
	my $table = any_of(@unique);
	my $time = any_of((sub { time_of($timed) }) x 2, "$timed.due");
	my $match =
	  "$table.n = $numbered.n AND " . time_of($table) . any_of((' = ') x 2, ' >= ') . $time;
	my $columns = "$numbered.n, $timed.n AS other";
	my $outer = "FROM $numbered_from JOIN $timed_from ON $timed.k = $numbered.k";

	return any_of(
		(map { "SELECT $columns, $table.k $outer $_ JOIN $table ON $match" } qw(INNER LEFT LEFT)),
		map { "SELECT $columns $outer WHERE $_ (SELECT FROM $table WHERE $match)" } 'EXISTS',
		'NOT EXISTS');
}

# statement(CASE)
sub statement
{
	($case) = @_;
	my $table = any_of(@writable, @stored);
	my $target = $table =~ /^dated/ ? 'dated_target' : 't';
	return any_of(
		(\&query) x 12,
		(   sub {
				my ($from, $row) = source([], 0);
				sorted("FROM $from" . any_of('', ' WHERE ' . condition([$row], 1)), $row);
			}) x 3,
		sub { 'SELECT n, ' . correlated('t') . ' FROM plain t' },
		\&nested_or,
		(\&unique_lookup) x 3,
		\&beside_not_null,
		sub { "UPDATE $table $target SET n = 100 * n + " . correlated($target) . ' RETURNING n' },
		sub {
			"DELETE FROM $table WHERE n IN (SELECT n FROM $table $target WHERE "
			  . condition([$target], 1)
			  . ' ORDER BY '
			  . time_of($target)
			  . ', n LIMIT 5) RETURNING n';
		},
		sub { "DELETE FROM $table $target WHERE " . condition([$target], 2) . ' RETURNING n' },
		sub {
			"UPDATE $table $target SET due = NULL FROM dated WHERE dated.n = $target.n + 1 AND ("
			  . condition([ $target, $target, 'dated' ], 2)
			  . ") RETURNING $target.n";
		});
}

# Indexes, constraints and statistics on the time, for the tables of a statement.
sub additions
{
	my ($statement) = @_;
	my @tables = grep { $_ ne 'remote' && $statement =~ /\b$_\b/ } @writable, @stored;
	my $sql = '';

	for my $table (grep { rand() < 0.4 } @tables)
	{
		my $time =
		  $table =~ /^dated/ ? 'at' : '(' . sprintf(any_of(@{ $case->{times} }), 'id') . ')';
		my $test = "$time " . any_of(qw(< >=)) . " timestamptz '" . instant() . "'";
		my $key =
		  any_of($time, "$time DESC", "k, $time", "$time, id", 'id, k', 'k, id', 'id NULLS FIRST');
		$sql .= any_of(
			("CREATE INDEX ON $table ($key);") x 3,
			"CREATE INDEX ON $table ($key) INCLUDE (n, due);",
			"CREATE INDEX ON $table ($key) WHERE $test;",
			"CREATE INDEX ON $table (k) WHERE $test;",
			"ALTER TABLE $table ADD CHECK ($time < timestamptz '10889-08-02 05:31:50.656');",
			"CREATE STATISTICS ${table}_times ON k, $time FROM $table; ANALYZE $table;");
	}
	return $sql;
}

# Each of these holds for the given share of statements.
my %sometimes = (
	'geqo_threshold = 2' => 0.3,
	'ulid.enable_time_planning = off' => 0.05,
	'max_parallel_workers_per_gather = 2' => 0.15);

sub settings
{
	return join ' ',
	  map { "SET LOCAL $_;" }
	  'plan_cache_mode = ' . any_of(qw(force_generic_plan force_custom_plan)),
	  'constraint_exclusion = ' . any_of(qw(on partition)),
	  'random_page_cost = ' . any_of(qw(0 4)),
	  (grep { rand() < $sometimes{$_} } sort keys %sometimes),
	  map { "enable_$_ = " . any_of(qw(on off)) }
	  qw(seqscan indexscan bitmapscan hashjoin mergejoin sort hashagg material
	  partitionwise_join partitionwise_aggregate);
}

1;
