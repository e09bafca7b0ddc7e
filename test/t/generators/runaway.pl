# Under any load, ids stay no further ahead than the clock was set back.

use strict;
use warnings;

use FakeClock qw(set_clock start_with_clock);
use Test::More;
use UlidTest qw(new_node sql answers clients);

FakeClock::require_library();

# A wait for the clock to catch up by an hour would end in this timeout.
my $node = new_node('runaway', 'statement_timeout = 60s');
start_with_clock($node, '+0');
sql($node, q{CREATE EXTENSION ulid;
	CREATE TABLE keyed (id ulid_flake PRIMARY KEY, ahead interval)});

# Eight connections use up a millisecond with every call or two.
sub load
{
	my ($generator) = @_;
	return clients(
		$node, 8, 2, "INSERT INTO keyed SELECT id, id::timestamptz - clock_timestamp()
		FROM (SELECT $generator AS id FROM generate_series(1, 150)) s");
}

for my $case ([ 0.5, 'gen_ulid_flake(1048575)' ], [ 3600, 'gen_ulid_flake_scalable(1, 32767)' ])
{
	my ($step, $generator) = @{$case};

	set_clock("+$step");
	sql($node, "TRUNCATE keyed; SELECT $generator");
	set_clock('+0');
	ok(load($generator), "$generator: goes on after a step of $step s");
	answers($node, "SELECT max(ahead) <= ($step + 0.001) * interval '1 s' FROM keyed",
		't', "$generator: never further ahead than that");

	# As if that much time had passed with no load.
	set_clock('+' . ($step + 0.002));
	answers(
		$node, "SELECT $generator <= clock_timestamp()",
		't', "$generator: then back on the clock");

	$node->stop;
	start_with_clock($node, "+$step");
	ok(load($generator), "$generator: and a restart repeats nothing");
}

done_testing();
