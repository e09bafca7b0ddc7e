# Ten million calls take no more memory than the first few.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node);

plan skip_all => 'there is no /proc to read memory use from'
  if !-r "/proc/$$/status";

my $node = start_node('memory');
my $session = $node->background_psql('postgres');
my $pid = $session->query_safe('SELECT pg_backend_pid()');

# The peak of the address space, which also shows what a query frees at its end.
sub peak_after
{
	my ($generator, $calls) = @_;
	$session->query_safe("SELECT count($generator) FROM (SELECT generate_series(1, $calls)) s");
	my ($kilobytes) = slurp_file("/proc/$pid/status") =~ /^VmPeak:\s*(\d+)/m;
	return $kilobytes;
}

for my $generator (
	qw[gen_ulid() gen_ulid_monotonic() gen_ulid_monotonic_random()
	gen_ulid_monotonic_shared() gen_ulid_flake(1) gen_uuid_v1() gen_ulid_v7()])
{
	my $before = peak_after($generator, 1000);
	cmp_ok(peak_after($generator, 10_000_000) - $before,
		'<', 512, "$generator grows by under 512 kB");
}
$session->quit;

done_testing();
