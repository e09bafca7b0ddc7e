# Random statements give the rows that they give on twin tables of core's types.
#
# SEED chooses the statements.  With SECONDS_EACH, each case goes on that long.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use RandomQuery qw(statement settings additions instant);
use Test::More;
use UlidTest qw(new_node sql major test_module);

my $seed = $ENV{SEED} // 1;
my $seconds = $ENV{SECONDS_EACH} // 0;

# A statement that is allowed workers gets them, however small its tables.
my $node = new_node(
	'differential',
	'client_min_messages = warning',
	"session_preload_libraries = 'ulid, @{[ test_module('put_back') ]}'",
	'max_parallel_workers_per_gather = 0',
	'geqo_effort = 1',
	map { "$_ = 0" }
	  qw(parallel_setup_cost parallel_tuple_cost min_parallel_table_scan_size min_parallel_index_scan_size)
);
$node->start;
sql($node, 'CREATE ROLE reader');

my %ulid = (
	type => 'ulid',
	peer => 'uuid',
	key => '%s',
	times => [ 'ulid_timestamp(%s)', '%s::timestamptz' ],
	lower => 'ulid_lower_bound',
	upper => 'ulid_upper_bound',
	first => '1970-01-01',
	last => '10889-08-02 05:31:50.655');
my %flake = (
	type => 'ulid_flake',
	peer => 'bigint',
	key => '%s',
	times => [ 'ulid_flake_timestamp(%s)', '%s::timestamptz' ],
	lower => 'ulid_flake_lower_bound',
	upper => 'ulid_flake_upper_bound',
	first => '2024-01-01',
	last => '2302-09-27 15:10:22.207');
my %uuid = (
	%ulid,
	type => 'uuid',
	key => '%s::ulid',
	times => [ 'ulid_timestamp(%s::ulid)', '%s::ulid::timestamptz' ]);

my %cases = (
	ulid => \%ulid,
	flake => \%flake,
	uuid => \%uuid,
	checked_uuid => {
		%uuid,
		needs => 18,
		times => [ 'uuid_extract_timestamp(%s)', 'ulid_timestamp(%s::ulid)' ],
		check => 'uuid_is_v7(id)',
		low => q{ulid_v7_from_parts(at, '\x00000000000000000000')},
		high => q{ulid_v7_from_parts(at, '\xffffffffffffffffffff')}
	});

sub create_twins
{
	my ($database, $case) = @_;
	my %variables = (
		check => 'true',
		generation => $case->{type} eq 'uuid' && major($node) >= 18 ? 'VIRTUAL' : 'STORED',
		low => "$case->{lower}(at)",
		high => "$case->{upper}(at)",
		%{$case},
		key => sprintf($case->{key}, 'id'),
		time => sprintf($case->{times}[0], 'id'));
	$variables{split} = $variables{high} =~ s/\bat\b/'2026-01-02'/r;

	sql($node, "CREATE DATABASE $database");
	$node->safe_psql(
		$database,
		"CREATE EXTENSION ulid;\n" . slurp_file('test/data/twins.sql'),
		extra_params => [ map { ('-v', "$_=$variables{$_}") } keys %variables ]);
	return;
}

sub call_for
{
	my ($side, $statement, $parameter, $settings) = @_;
	$statement =~ s/\{([^|]*)\|([^}]*)\}/$side eq 'ours' ? $1 : $2/ge;
	return "result('$side', \$q\$$statement\$q\$, '$parameter', \$q\$$settings\$q\$)";
}

# PostgreSQL's own planner has faults, which a random statement can meet.  A call is
# one of those if it gets an internal error in a session that lacks our library.
sub fails_without_us
{
	my ($database, $call) = @_;
	local $ENV{PGOPTIONS} = '-c session_preload_libraries=';
	return sql($node, "SELECT $call", $database) =~ /^error XX000/;
}

# PostgreSQL can also lose rows when it prunes by the query's own bounds.  That is what
# happened if a call is still wrong with our planning off, but right without pruning.
sub misprunes_without_us
{
	my ($database, $call, $expected) = @_;
	my $with = sub {
		my ($setting) = @_;
		sql($node, 'SELECT ' . $call =~ s/(?=\$q\$[)]\z)/SET LOCAL $setting = off;/r, $database);
	};
	return $with->('ulid.enable_time_planning') ne $expected
	  && $with->('enable_partition_pruning') eq $expected;
}

# Gives how many of a batch had rows, and a report for each that went wrong.
sub try_batch
{
	my ($database, $case, $size) = @_;
	my ($with_rows, @our_calls, @twin_calls, @reports) = (0);

	for (1 .. $size)
	{
		my @trial = (statement($case), instant());
		push @our_calls, call_for('ours', @trial, additions($trial[0]) . settings());
		push @twin_calls, call_for('twin', @trial, '');
	}
	my @calls = map { "SELECT $our_calls[$_], $twin_calls[$_]" } keys @our_calls;
	my @lines = split /\n/, sql($node, join(";\n", @calls), $database);
	for my $i (keys @calls)
	{
		my ($ours, $twin) = split /\|/, $lines[$i];
		if ($twin =~ /^error/
			? fails_without_us($database, $twin_calls[$i])
			: $ours ne $twin
			&& misprunes_without_us($database, $our_calls[$i], $twin))
		{
			diag
			  "$database: skipped a statement that PostgreSQL gets wrong by itself: $our_calls[$i]";
			next;
		}
		$with_rows++ if $twin =~ /^[1-9]/;
		push @reports, "$lines[$i]\n$calls[$i]" if $ours ne $twin || $twin =~ /^error/;
	}
	return ($with_rows, @reports);
}

sub test_case
{
	my ($name, $case) = @_;
	my ($tried, $with_rows, @reports) = (0, 0);

	create_twins($name, $case);
	srand $seed++;
	my $end = time + $seconds;
	while ($tried == 0 || (time < $end && !@reports))
	{
		(my $count, @reports) = try_batch($name, $case, 350);
		$with_rows += $count;
		$tried += 350;
	}
	is(scalar @reports, 0, "$name: $tried statements agree") or diag $reports[0];
	cmp_ok($with_rows, '>', $tried / 2, "$name: most have rows");
	diag "$name: $tried statements from seed " . ($seed - 1) if $seconds;
	return;
}

for my $name (sort keys %cases)
{
  SKIP:
	{
		my $needs = $cases{$name}{needs} // 0;
		skip "needs PostgreSQL $needs: $name", 2 if major($node) < $needs;
		test_case($name, $cases{$name});
	}
}

done_testing();
