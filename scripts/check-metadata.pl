# Checks that META.json has what PGXN's specification 1.0.0 requires, that all
# files agree on our version and on PostgreSQL's, and that help names each task.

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
my $release = $meta->{version};
my ($version) = contents('ulid.control') =~ /^default_version = '(\d+[.]\d+)'/m;
my ($debian) = contents('debian/changelog') =~ /\A\S+ [(]([\d.]+)-\d+[)]/;

my ($oldest, $newest) = contents('src/pg/compat.h') =~ /^#define \w+EST_POSTGRES (\d+)/gm;
my $required = sprintf '>= %d.0.0, < %d.0.0', $oldest, $newest + 1;
my $help = contents('scripts/tasks.mk');

my %holds = (
	(map { ("META.json has $_" => $meta->{$_}) } qw(name abstract maintainer license)),
	'META.json names its specification' => $meta->{'meta-spec'}{version} eq '1.0.0',
	'META.json names files that exist' => !!(-f $extension->{file} && -f $extension->{docfile}),
	"META.json has a version $version.N" => !!($release =~ /\A\Q$version\E[.]\d+\z/),
	"META.json provides version $release" => $extension->{version} eq $release,
	"debian/changelog has version $release" => $debian eq $release,
	"META.json requires PostgreSQL $required" => $meta->{prereqs}{runtime}{requires}{PostgreSQL} eq
	  $required,
	"debian/pgversions lists $oldest to $newest" => contents('debian/pgversions') eq
	  join('', map { "$_\n" } $oldest .. $newest),
	"README.md says PostgreSQL $oldest to $newest" =>
	  !!(contents('README.md') =~ /PostgreSQL $oldest to $newest\b/),
	map { ("make help lists $_" => !!($help =~ /^## make $_ /m)) }
	  map { m{([^/]+)[.]sh\z} } glob 'scripts/tasks/*.sh');

my @broken = grep { !$holds{$_} } sort keys %holds;
print {*STDERR} "not so: $_\n" for @broken;
exit(@broken ? 1 : 0);
