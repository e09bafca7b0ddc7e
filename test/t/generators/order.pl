# A backend's order holds through everything that resets other state.
#
# The clock is an hour behind the first id, so that a lost state would show.

use strict;
use warnings;

use FakeClock qw(set_clock start_with_clock);
use Test::More;
use UlidTest qw(new_node sql in_workers);

FakeClock::require_library();

my $node = new_node('order');
start_with_clock($node, '+3600');
sql($node, 'CREATE EXTENSION ulid; CREATE TABLE source AS SELECT generate_series(1, 5000)');

my $session = $node->background_psql('postgres', on_error_stop => 0);
my $next = 'SELECT gen_ulid_monotonic();';
my $previous = $session->query_safe($next);
set_clock('+0');
is(sql($node, "SELECT ulid '$previous' > now() + interval '50 min'"), 't', 'the clock is behind');

for my $case (
	[ 'a rollback', 2, "BEGIN; $next ROLLBACK; $next" ],
	[ 'a savepoint', 2, "BEGIN; SAVEPOINT s; $next ROLLBACK TO s; $next COMMIT" ],
	[ 'an error', 2, "BEGIN; $next SELECT 1 / 0; END; $next" ],
	[ 'DISCARD ALL', 1, "DISCARD ALL; $next" ],
	[ 'a reinstall', 1, "DROP EXTENSION ulid; CREATE EXTENSION ulid; $next" ],
	[ 'a parallel plan', 5000, in_workers() . 'SELECT gen_ulid_monotonic() FROM source' ])
{
	my ($name, $count, $sql) = @{$case};
	my ($output) = $session->query($sql);
	my $rising = 0;

	for my $id (split /\n/, $output)
	{
		$rising++ if $id gt $previous;
		$previous = $id;
	}
	is($rising, $count, "ids rise through $name");
}

like(
	($session->query('EXPLAIN (VERBOSE) SELECT gen_ulid_monotonic() FROM source'))[0],
	qr/\AGather.*\n.*Output: gen_ulid_monotonic/,
	'that plan was parallel, with the calls in the leader');
$session->quit;

done_testing();
