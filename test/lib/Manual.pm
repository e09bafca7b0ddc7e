# Reads the examples out of the manual, and runs them.
package Manual;

use strict;
use warnings;

use Exporter qw(import);
use PostgreSQL::Test::Utils;
use Test::More;

our @EXPORT_OK = qw(pages examples steps run_example ran_every_example);

my %ran;

sub pages
{
	return ('README.md', glob 'docs/*.md');
}

# The blocks of a page, or of one section, whose fence says $kind.  Each has its
# code, and the output block that follows it, if one does.
sub examples
{
	my ($page, $heading, $kind) = @_;
	my $text = slurp_file($page);
	my @found;

	$kind //= 'sql';
	if (defined $heading)
	{
		($text) = $text =~ /^\#+[ ]\Q$heading\E\n(.*?)(?=^\#\#|\z)/msx
		  or BAIL_OUT("$page has no section \"$heading\"");
	}
	while ($text =~ /^```\Q$kind\E\n(.*?)^```\n(?:```output\n(.*?)^```\n)?/gmsx)
	{
		push @found, { page => $page, code => $1, output => $2 };
	}
	return @found;
}

# The code alone, of a page in docs/ that is given by its name.
sub steps
{
	my ($name, $heading, $kind) = @_;
	return map { $_->{code} } examples("docs/$name.md", $heading, $kind);
}

# Tests that an example gives the output shown, or else no error.
sub run_example
{
	my ($node, $database, $example, @psql_options) = @_;
	my ($status, $stdout, $stderr) = $node->psql($database, $example->{code},
		extra_params =>
		  [ '-P', 'format=aligned', '-P', 'tuples_only=off', '-P', 'footer=off', @psql_options ]);
	my ($first_line) = split /\n/, $example->{code};
	my $name = "$example->{page}: $first_line";

	$ran{ $example->{code} } = 1;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is("$status $stderr", '0 ', $name) if !defined $example->{output};
	$stderr =~ s/^psql:<stdin>:\d+:[ ]//gmx;
	return is(tidy($stdout . $stderr), tidy($example->{output}), $name);
}

# A block that needs more than one plain server has a label after "sql".  The
# test that runs a label's blocks ends with this, and manual.pl looks for the call.
sub ran_every_example
{
	my ($label) = @_;
	my @blocks =
	  map { slurp_file($_) =~ /^[ ]*```sql[ ]\Q$label\E(?:[ ][^\n]*)?\n(.*?)^[ ]*```$/gmsx }
	  pages();
	my @left = grep { !$ran{$_} } @blocks;

	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is(@blocks ? "@left" : 'there is none', '', "every block labelled $label was run");
}

sub tidy
{
	my ($text) = @_;
	return $text =~ s/[ ]+$//gmr =~ s/\s+\z//r;
}

1;
