# docs/frameworks.md quotes each file of examples/ whole, and names the versions that run.

use strict;
use warnings;

use File::Find qw(find);
use JSON::PP qw(decode_json);
use Test::More;

sub slurp
{
	my ($path) = @_;
	open my $file, '<', $path or BAIL_OUT("$path: $!");
	my $text = do { local $/ = undef; <$file> };
	close $file or BAIL_OUT("$path: $!");
	return $text;
}

my $page = slurp('docs/frameworks.md');

# A block belongs to the file that the paragraph before it links to.
my @quotes = $page =~ m{\]\(\.\./(examples/[^)]+)\).*\n(?:.+\n)*\n```\w.*\n((?s:.*?))^```$}gmx;
my %quoted = @quotes;
is(scalar keys %quoted, scalar(() = $page =~ /^```\w/gm), 'every block quotes its own file');

my @examples;
find(sub { push @examples, $File::Find::name if -f && -s && $_ ne 'tsconfig.json' }, 'examples');
is_deeply([ sort keys %quoted ], [ sort @examples ], 'every example is quoted');
is($quoted{$_}, slurp($_), "$_ is quoted as it is") for sort keys %quoted;

# Debian's packages cannot be pinned, so the page gives two numbers of their versions.
sub debian_version
{
	my ($package) = @_;
	open my $dpkg, '-|', qw(dpkg-query -W -f ${Version}), $package or BAIL_OUT("dpkg-query: $!");
	my ($version) = <$dpkg> =~ /(\d+\.\d+)/;
	close $dpkg or BAIL_OUT("$package is not installed");
	return $version;
}

my %versions = (
	slurp('test/frameworks/conda-packages.txt') =~ /^(.+)=(.+)$/gm,
	%{ decode_json(slurp('test/frameworks/package.json'))->{dependencies} },
	activerecord => debian_version('ruby-activerecord'),
	eloquent => debian_version('php-illuminate-database'),
	pgx => debian_version('golang-github-jackc-pgx-v4-dev'));
for my $name (
	qw(Django SQLAlchemy Alembic psycopg asyncpg ActiveRecord Eloquent Prisma drizzle-orm
	drizzle-kit TypeORM pgx))
{
	my ($named) = $page =~ /\b$name ([\d.]+)/;
	is($named, $versions{ lc $name }, "the page names the version of $name that runs");
}

done_testing();
