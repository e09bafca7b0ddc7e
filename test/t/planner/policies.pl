# Random policies and barrier views on an id's time never show a hidden row to a function
# that is not leakproof, and they give the rows that a plain time column gives.
#
# SEED chooses the statements.  With SECONDS_EACH, each type goes on that long.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use RandomQuery qw(any_of settings);
use Test::More;
use UlidTest qw(new_node sql);

my $BATCH = 400;
my $seed = $ENV{SEED} // 1;
my $seconds = $ENV{SECONDS_EACH} // 0;

my %types = (
	ulid => { key => 'id', time => 'ulid_timestamp(id)', lower => 'ulid_lower_bound' },
	uuid => { key => 'id::ulid', time => 'ulid_timestamp(id::ulid)', lower => 'ulid_lower_bound' },
	ulid_flake =>
	  { key => 'id', time => 'ulid_flake_timestamp(id)', lower => 'ulid_flake_lower_bound' });

my $node = new_node('policies', 'client_min_messages = warning');
$node->start;
sql($node, 'CREATE ROLE reader');

# A condition in which "@" stands for the time, and "#" for the time or the id itself.
sub comparison
{
	my $day = any_of(20, 40, 60);
	my $time = any_of(
		("day($day)") x 3,
		"day($day)::date",
		"(SELECT day($day))",
		"to_timestamp(1767225600 + $day * 86400)");
	return any_of(
		(sub { '# ' . any_of(qw(< <= > >=)) . " $time" }) x 6,
		"@ = $time",
		"@ IN ($time, day(50))",
		"# BETWEEN $time AND day(70)",
		"(# < $time OR k = 3)",
		"(@, k) > ($time, 4)");
}

# Spells each time of a condition in a way of its own.
sub spelled
{
	my ($condition, $type) = @_;
	$condition =~ s/#/any_of('@', '@', $type->{key})/ge;
	return $condition =~ s/@/any_of('at', $type->{time})/ger;
}

sub indexes
{
	my ($table, $type) = @_;
	my $time = "($type->{time})";
	return join '', map { "CREATE INDEX ON $table $_;" }
	  grep { rand() < 0.25 } '(id)', '(at)', "($time)", '(k, id)', '(k, at)', "(k, $time)",
	  '(k) INCLUDE (at)', '(id) INCLUDE (n, k)';
}

# Returns SQL that makes a view "guarded" of the rows that pass both conditions.
sub guards
{
	my ($table, @conditions) = @_;
	my $secure = "ALTER TABLE $table ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON $table USING";
	my $view = "SET LOCAL ROLE reader; CREATE TEMP VIEW guarded";
	my $barrier = "$view WITH (security_barrier) AS SELECT * FROM $table WHERE";
	return any_of(
		"$secure ($conditions[0] AND $conditions[1]); $view AS TABLE $table;",
		"$secure ($conditions[0]); CREATE POLICY q ON $table AS RESTRICTIVE USING ($conditions[1]);
			$view AS TABLE $table;",
		"$secure ($conditions[0]); $barrier $conditions[1];",
		"$barrier $conditions[0] AND $conditions[1];");
}

# A statement on "guarded" that has a condition, and shows each row to peek().
sub statement
{
	my ($condition) = @_;
	my $where =
	  'WHERE ' . any_of('', 'k = 3 AND ', 'k IN (3, 4) AND ') . "peek(t.n) AND $condition";
	my $join = any_of('# >= moment', '@ = moment');
	return any_of(
		("SELECT n FROM guarded t $where") x 3,
		"SELECT n FROM guarded t $where ORDER BY @, n LIMIT 5",
		"SELECT n FROM (TABLE guarded UNION ALL SELECT * FROM guarded WHERE k > 99) t $where",
		"SELECT t.n FROM moments JOIN guarded t ON $join $where",
		"SELECT n FROM moments WHERE EXISTS (SELECT FROM guarded t $where AND $join)",
		"UPDATE guarded t SET k = k $where RETURNING n",
		"DELETE FROM guarded t $where RETURNING n");
}

# Returns two calls that must give the same result.  The second uses the column "plain".
sub trial
{
	my ($type) = @_;
	my $table = any_of(qw(single single parted unchecked));
	my @guards = (comparison(), any_of('true', \&comparison));

	# The faults to look for need a query that repeats a guard's condition.
	my $statement = statement(any_of($guards[0], $guards[0], \&comparison));
	my $setup = indexes($table, $type) . settings() . guards($table, @guards);
	my $visible = join(' AND ', @guards) =~ s/[@#]/plain/gr;
	my $twin = "SET LOCAL ROLE reader; CREATE TEMP VIEW guarded WITH (security_barrier) AS
		SELECT * FROM single WHERE $visible;";

	return
	  map { sprintf 'result($q$%s$q$, $q$%s$q$, $q$%s$q$)', $visible, @{$_} }
	  [ map { spelled($_, $type) } $setup, $statement ], [ $twin, $statement =~ s/[@#]/plain/gr ];
}

for my $name (sort keys %types)
{
	my %variables = (type => $name, %{ $types{$name} });
	my ($tried, $with_rows, @reports) = (0, 0);

	sql($node, "CREATE DATABASE $name");
	$node->safe_psql(
		$name,
		slurp_file('test/data/guarded.sql'),
		extra_params => [ map { ('-v', "$_=$variables{$_}") } keys %variables ]);

	srand $seed++;
	my $end = time + $seconds;
	while ($tried == 0 || (time < $end && !@reports))
	{
		my @queries = map { 'SELECT ' . join ', ', trial($types{$name}) } 1 .. $BATCH;
		my @lines = split /\n/, sql($node, join(";\n", @queries), $name);
		for my $i (keys @queries)
		{
			my ($ours, $twin) = split /\|/, $lines[$i];
			$with_rows++ if $twin =~ /^[{]\d/;
			push @reports, "$lines[$i]\n$queries[$i]" if $ours ne $twin || $twin =~ /^error/;
		}
		$tried += $BATCH;
	}
	is(scalar @reports, 0, "$name: $tried statements keep their rows hidden") or diag $reports[0];
	cmp_ok($with_rows, '>', $tried / 2, "$name: most have rows");
}

done_testing();
