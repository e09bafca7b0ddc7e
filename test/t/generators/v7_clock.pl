# gen_ulid_v7() takes its millisecond and its fraction from a clock that the test sets.

use strict;
use warnings;

use FakeClock qw(set_clock start_with_clock);
use Test::More;
use UlidTest qw(new_node sql);

FakeClock::require_library();

my $node = new_node('v7_clock');
start_with_clock($node, '+0');
sql($node, 'CREATE EXTENSION ulid');
my $session = $node->background_psql('postgres');

# Stops the clock this many seconds after 2106-02-07 06:28:16, which is 2^32 seconds
# or 0x3e800000000 milliseconds after 1970.  Returns the high half of a new id.
sub made_at
{
	my ($seconds, $generator) = @_;

	# libfaketime reads the seconds as a float and truncates, so add half a microsecond.
	set_clock(sprintf '2106-02-07 06:28:%.7f', 16 + $seconds + 0.000_000_5);
	return $session->query_safe("SELECT left($generator\::uuid::text, 18)");
}

my $v7 = 'gen_ulid_v7()';
is(made_at(0, $v7), '03e80000-0000-7000', 'at the start of a millisecond, the fraction is 0');
is(made_at(0.0005, $v7), '03e80000-0000-7800', 'halfway through, it is half of 4096');
is(made_at(0.00025, $v7), '03e80000-0000-7800', 'it does not go back with the clock');
is(made_at(0.001, $v7), '03e80000-0001-7000', 'the next millisecond starts on time');

# The backend's generators hold the latest millisecond that any of them has seen.
made_at(1, 'gen_ulid()');
is(made_at(0.5005, $v7), '03e80000-03e8-7000', 'a held millisecond has the fraction 0');

$session->quit;
set_clock('+0');
done_testing();
