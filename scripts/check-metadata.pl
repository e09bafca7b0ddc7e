# Checks that META.json has what PGXN's specification 1.0.0 requires, and that
# it and debian/changelog agree with the version in ulid.control.

use strict;
use warnings;
use autodie;

use JSON::PP qw(decode_json);

sub contents
{
	my ($path) = @_;
	open my $file, '<', $path;
	local $/ = undef;
	my $text = <$file>;
	close $file;
	return $text;
}

my $meta = decode_json(contents('META.json'));
my $extension = $meta->{provides}{ulid};
my ($version) = contents('ulid.control') =~ /^default_version = '(\d+[.]\d+)'/m;
my ($debian) = contents('debian/changelog') =~ /\A\S+ [(]([\d.]+)-\d+[)]/;

my %holds = (
	(map { ("META.json has $_" => $meta->{$_}) } qw(name abstract maintainer license)),
	'META.json names its specification' => $meta->{'meta-spec'}{version} eq '1.0.0',
	'META.json names files that exist' => !!(-f $extension->{file} && -f $extension->{docfile}),
	"META.json has version $version.0" => $meta->{version} eq "$version.0"
	  && $extension->{version} eq "$version.0",
	"debian/changelog has version $version.0" => $debian eq "$version.0");

my @broken = grep { !$holds{$_} } sort keys %holds;
print {*STDERR} "not so: $_\n" for @broken;
exit(@broken ? 1 : 0);
