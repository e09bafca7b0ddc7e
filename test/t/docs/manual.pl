# Every SQL example in the manual runs, and the manual leaves nothing out.

use strict;
use warnings;

use File::Basename qw(basename dirname);
use Manual qw(pages examples run_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql);

my $node = start_node('manual');
my @pages = pages();

# The labels of the blocks that other tests answer for.  "make test-upgrade" runs the first.
my $elsewhere = join '|', 'after-pg_upgrade',
  map { slurp_file($_) =~ /^ran_every_example\('([\w-]+)'\);/gm } glob 'test/{t/*,engines}/*.pl';

for my $page (@pages)
{
	my $database = lc basename($page, '.md');
	my @examples = examples($page);
	my $fences = () = slurp_file($page) =~ /^[ ]*```sql(?![ ](?:$elsewhere)\s)/gimx;

	is(scalar @examples, $fences, "$page: no example is passed over");
	sql($node, "CREATE DATABASE $database");
	if (!grep { $_->{code} =~ /CREATE EXTENSION ulid\b/ } @examples)
	{
		sql($node, 'CREATE EXTENSION ulid', $database);
	}
	run_example($node, $database, $_) for @examples;

	# What one page sets for the whole server must not reach the next.
	sql($node, 'ALTER SYSTEM RESET ALL; SELECT pg_reload_conf()');
}

# A function is public unless it only serves a type, operator, index or aggregate.
my @names = split /\n/, sql(
	$node, q{
	WITH members AS (SELECT objid FROM pg_depend JOIN pg_extension e ON e.oid = refobjid
		WHERE deptype = 'e' AND extname = 'ulid')
	SELECT '`' || proname || '(' FROM pg_proc p WHERE oid IN (TABLE members) AND NOT EXISTS (
		SELECT FROM pg_depend WHERE refobjid = p.oid AND classid <> 'pg_cast'::regclass)
	UNION SELECT '`' || oprname || '`' FROM pg_operator WHERE oid IN (TABLE members)
	UNION SELECT '`' || opcname || '`' FROM pg_opclass WHERE oid IN (TABLE members)
	UNION SELECT '`' || name || '`' FROM gen_ulid(), pg_settings WHERE name LIKE 'ulid.%'});
my $reference = slurp_file('docs/reference.md');
cmp_ok(scalar @names, '>', 60, 'the public names were found');
is(join(' ', grep { index($reference, $_) < 0 } @names), '', 'the reference has every public name');

sub anchors
{
	my ($page) = @_;
	my $text = slurp_file($page);
	return map { lc s/[^\w -]//gr =~ tr/ /-/r } $text =~ /^#+ (.*)/gm;
}

for my $page (@pages, 'CHANGELOG.md')
{
	my $text = slurp_file($page);
	my @broken = grep { !-e } $text =~ m{`((?:sql|src|test|bench|scripts)/[\w./]*)`}gx;

	for my $link ($text =~ /\]\((?!https:)([^)]+)\)/g)
	{
		my ($file, $anchor) = split /#/, $link;
		$file = $file eq '' ? $page : dirname($page) . "/$file";
		push @broken, $link
		  if !-e $file || (defined $anchor && !grep { $_ eq $anchor } anchors($file));
	}
	is("@broken", '', "$page: its links and paths exist");
}

done_testing();
