# Tables that hold ids as each type that an id can be compared with, and their
# twins, which are plain local tables with only core's types.
#
# SEED chooses the rows and the statements, and TIMES multiplies their number.
package PeerTwin;

use strict;
use warnings;

use Exporter qw(import);
use List::Util qw(head);
use PeerValue qw(pick chance family random_id fits literal time_of ours twins);
use Test::More;
use UlidTest qw(sql);

our @EXPORT_OK = qw(columns fill several agree);

my $ROWS = 40;

srand($ENV{SEED} // 1);

sub column_types
{
	my ($id_type) = @_;
	my $columns = family($id_type)->{columns};
	my @found;
	for my $type (sort keys %$columns)
	{
		push @found, map { [ $_, $type ] } @{ $columns->{$type} };
	}
	return @found;
}

# A table's columns, for CREATE TABLE.  The last is the id's time, so that a
# caller can add to its definition.
sub columns
{
	my ($id_type) = @_;
	return join ', ', 'n integer', (map { "@$_" } column_types($id_type)), 'created_at timestamptz';
}

# Most of a row's columns hold its own id.
sub row
{
	my ($id_type, $id, $not_null) = @_;
	my @values;
	for (column_types($id_type))
	{
		my ($name, $type) = @$_;
		my $own = $name eq 'id' || (chance(0.6) && fits($type, $id));
		my $other = $name ne $not_null && chance(0.2) ? undef : random_id($id_type, $type);
		push @values, literal($id_type, $type, $own ? $id : $other);
	}
	return @values;
}

# Fills an empty table, and makes its twin.  A column can be named that gets no NULL.
sub fill
{
	my ($node, $id_type, $table, $not_null) = @_;
	my $names = join ', ', 'n', map { $_->[0] } column_types($id_type);
	my $generated = sql(
		$node, "SELECT attgenerated FROM pg_attribute
		WHERE attrelid = '$table'::regclass AND attname = 'created_at'");
	my @rows;

	for my $n (1 .. $ROWS)
	{
		my $id = random_id($id_type, $id_type);
		push @rows,
		  '(' . join(', ', $n, row($id_type, $id, $not_null // 'id'), time_of($id_type, $id)) . ')';
	}
	my $rows = '(VALUES ' . join(', ', @rows) . ") v ($names, created_at)";
	$names .= ', created_at' if !$generated;
	return sql(
		$node, "INSERT INTO $table ($names) SELECT $names FROM @{[ ours($rows) ]};
		CREATE TABLE ${table}_twin AS SELECT * FROM @{[ twins($rows) ]};
		ANALYZE $table, ${table}_twin");
}

# Calls one of PeerQuery's functions this many times.
sub several
{
	my ($count, $make, @arguments) = @_;
	return map { $make->(@arguments) } 1 .. $count * ($ENV{TIMES} // 1);
}

# What to send for a statement: to the tables under test, and to their twins.
sub scripts
{
	my ($statement, @settings) = @_;
	my ($ours, $twins) = (ours($statement->{sql}), twins($statement->{sql}));

	if (my @parameters = @{ $statement->{parameters} })
	{
		$ours = sprintf 'PREPARE q (%s) AS %s; EXECUTE q (%s)',
		  join(', ', map { $_->[0] } @parameters), $ours, join ', ', map { $_->[1] } @parameters;
	}
	if (my $table = $statement->{changes})
	{
		$ours .= "; SELECT n FROM $table";
		$twins .= "; SELECT n FROM ${table}_twin";
	}
	@settings = ($statement->{setting} // (), grep { chance(0.4) } @settings);
	return [ join('', map { "SET LOCAL $_; " } @settings) . $ours, $twins ];
}

# Each script's rows, or its error.  Its changes are rolled back.
sub outcomes
{
	my ($node, $database, @scripts) = @_;
	my $input = join '', map {
		"BEGIN\\; @{[ s/;/\\;/gr ]};
		\\if :ERROR \\echo ERROR :LAST_ERROR_SQLSTATE :LAST_ERROR_MESSAGE \\endif
		\\echo END
		ROLLBACK\\; DEALLOCATE ALL;\n"
	} @scripts;
	my (undef, $stdout, $stderr) = $node->psql($database, $input, on_error_stop => 0);
	my @outcomes = $stdout =~ /(.*?)^END$ \n?/gmsx;

	@outcomes == @scripts
	  or BAIL_OUT('the connection ended at ' . $scripts[@outcomes] . substr $stderr, -500);
	return @outcomes;
}

sub sorted
{
	my ($rows) = @_;
	return join "\n", sort split /\n/, $rows;
}

# Tests that statements do to the tables what they do to the twins.  The options are:
#
#   settings  of which each statement gets a random few, beside its own "setting"
#   refusals  a pattern for errors by which an engine declines a statement
#   database  if it is not "postgres"
sub agree
{
	my ($node, $name, $statements, %options) = @_;
	my $database = $options{database} // 'postgres';
	my @scripts = map { scripts($_, @{ $options{settings} // [] }) } @$statements;
	my @ours = outcomes($node, $database, map { $_->[0] } @scripts);
	my @twins = outcomes($node, $database, map { $_->[1] } @scripts);
	my ($refused, $with_rows, @wrong) = (0, 0);

	for my $i (keys @scripts)
	{
		my ($got, $expected) =
		  map { $statements->[$i]{ordered} ? $_ : sorted($_) } $ours[$i], $twins[$i];
		BAIL_OUT("$scripts[$i][1]: $expected") if $expected =~ /^ERROR/m;
		if ($options{refusals} && $got =~ $options{refusals})
		{
			$refused++;
			next;
		}
		$with_rows++ if $expected ne '';
		push @wrong, sprintf "%s;\n  gave: %s\n  and not: %s\n", $scripts[$i][0],
		  map { tr/\n/ /r } $got, $expected
		  if $got ne $expected;
	}

	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $compared = @scripts - $refused;
	is(scalar @wrong, 0, "$name: $compared statements agree with plain tables")
	  or diag(head(10, sort { length $a <=> length $b } @wrong));
	note "$name: $refused more were refused" if $refused;
	return cmp_ok($with_rows, '>', @scripts / 3, "$name: many of them give rows");
}

1;
