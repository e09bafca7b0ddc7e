# compare-layouts.pl OLD NEW SOURCE...: two builds of the library, each with debug
# information, must agree on every field and enumerator that both of them know.
#
# Neither the compiler nor the loader notices if a minor release moves a field.  A struct
# may grow at its end, unless the sources name it other than through a pointer.

use strict;
use warnings;
use autodie;

my @libraries = splice @ARGV, 0, 2;
my %used_whole = map { $_ => 1 } map { /\b(\w+)\b(?!\s*[*])/g } <<>>;

# Gives the entries of a library's debug information, in order, each with its attributes.
sub entries
{
	my ($library) = @_;
	open my $dump, '-|', 'readelf', '--debug-dump=info', $library;
	my @lines = <$dump>;
	close $dump;

	my @entries;
	for (@lines)
	{
		if (/^ <(\d+)>.*[(]DW_TAG_(\w+)[)]/) { push @entries, { depth => $1, tag => $2 } }
		elsif (/DW_AT_(\w+)\s*:.*\s(\S+)$/) { $entries[-1]{$1} = $2 }
	}
	return @entries;
}

# Gives the size of each struct, the offset of each field, and the value of each enumerator.
sub layout
{
	my ($library) = @_;
	my (%layout, @parents);
	for my $entry (entries($library))
	{
		my ($depth, $tag, $name) = @{$entry}{qw(depth tag name)};
		$parents[$depth] = $name;
		if ($tag eq 'enumerator')
		{
			$layout{"the value of $name"} = $entry->{const_value};
		}
		elsif ($tag eq 'structure_type' && $name && $used_whole{$name} && $entry->{byte_size})
		{
			$layout{"the size of $name"} = $entry->{byte_size};
		}
		elsif ($tag eq 'member' && $name && $parents[ $depth - 1 ])
		{
			$layout{"the offset of $parents[$depth - 1].$name"} = $entry->{data_member_location};
		}
	}
	return \%layout;
}

my ($old, $new) = map { layout($_) } @libraries;
my @shared = grep { defined $old->{$_} && defined $new->{$_} } sort keys %{$old};
my @changed = grep { $old->{$_} ne $new->{$_} } @shared;

die "no layouts were found\n" if !@shared;
print {*STDERR} "$_ was $old->{$_}, and is $new->{$_}\n" for @changed;
exit(@changed ? 1 : 0);
