# Random statements give the rows that they give on twin tables of core's types.
#
# SEED chooses the statements.  With SECONDS_EACH, each case goes on that long.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use RandomQuery qw(statement settings instant);
use Test::More;
use UlidTest qw(new_node sql);

my $seed = $ENV{SEED} // 1;
my $seconds = $ENV{SECONDS_EACH} // 0;
my %types = (
	ulid => [ 'peer=uuid', 'first=1970-01-01', 'last=10889-08-02 05:31:50.655' ],
	ulid_flake => [ 'peer=bigint', 'first=2024-01-01', 'last=2302-09-27 15:10:22.207' ]);

my $node = new_node('differential');
$node->start;
sql($node, 'CREATE ROLE reader');

sub call_for
{
	my ($side, $statement, $parameter, $settings) = @_;
	$statement =~ s/\{([^|]*)\|([^}]*)\}/$side eq 'ours' ? $1 : $2/ge;
	return "result('$side', \$q\$$statement\$q\$, '$parameter', '$settings')";
}

# Gives how many of a batch had rows, and a report for each that went wrong.
sub try_batch
{
	my ($database, $type, $size) = @_;
	my ($with_rows, @calls, @reports) = (0);

	for (1 .. $size)
	{
		my @case = (statement($type), instant());
		push @calls,
		  'SELECT ' . call_for('ours', @case, settings()) . ', ' . call_for('twin', @case, '');
	}
	my @lines = split /\n/, sql($node, join(";\n", @calls), $database);
	for my $i (keys @calls)
	{
		my ($ours, $twin) = split /\|/, $lines[$i];
		$with_rows++ if $twin =~ /^[1-9]/;
		push @reports, "$lines[$i]\n$calls[$i]" if $ours ne $twin || $twin =~ /^error/;
	}
	return ($with_rows, @reports);
}

# The oldest catalog gets other bounds than the newest.
for my $case (map { ([ $_, 'newest', '' ], [ $_, 'oldest', "VERSION '1.0'" ]) } sort keys %types)
{
	my ($type, $age, $version) = @{$case};
	my $database = "${type}_$age";
	my @variables = (
		@{ $types{$type} },
		"type=$type", "timestamp=${type}_timestamp",
		map { "$_=${type}_${_}_bound" } qw(lower upper));
	my ($tried, $with_rows, @reports) = (0, 0);

	sql($node, "CREATE DATABASE $database");
	$node->safe_psql(
		$database,
		"CREATE EXTENSION ulid $version;\n" . slurp_file('test/data/twins.sql'),
		extra_params => [ map { ('-v', $_) } @variables ]);

	srand $seed++;
	my $end = time + $seconds;
	while ($tried == 0 || (time < $end && !@reports))
	{
		(my $count, @reports) = try_batch($database, $type, 250);
		$with_rows += $count;
		$tried += 250;
	}
	is(scalar @reports, 0, "$type, $age catalog: $tried statements agree") or diag $reports[0];
	cmp_ok($with_rows, '>', $tried / 2, "$type, $age catalog: most have rows");
	diag "$type, $age catalog: $tried statements from seed " . ($seed - 1) if $seconds;
}

done_testing();
