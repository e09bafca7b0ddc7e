# Every generator keeps its promise when the clock steps or stops.

use strict;
use warnings;

use FakeClock qw(set_clock start_with_clock);
use Test::More;
use UlidTest qw(new_node sql sql_error answers @GENERATORS);

FakeClock::require_library();

my $node = new_node('clock', 'statement_timeout = 60s');
start_with_clock($node, '+0');
sql($node, q{CREATE EXTENSION ulid;
	CREATE TABLE made (n bigserial, phase text, generator text, bytes bytea, at timestamptz, clock timestamptz);
	CREATE FUNCTION parts(id ulid, OUT bytea, OUT timestamptz)
		LANGUAGE sql AS 'SELECT id::bytea, id::timestamptz';
	CREATE FUNCTION parts(id ulid_flake, OUT bytea, OUT timestamptz)
		LANGUAGE sql AS 'SELECT ulid_flake_send(id), id::timestamptz';
	CREATE FUNCTION parts(id uuid, OUT bytea, OUT timestamptz)
		LANGUAGE sql AS $$SELECT uuid_to_bytes(id, 'dense'), uuid_v1_timestamp(id)$$});
my $session = $node->background_psql('postgres');

sub generate
{
	my ($phase, $clock, @generators) = @_;
	set_clock($clock);
	$session->query_safe(
		"INSERT INTO made (phase, generator, bytes, at, clock)
		 SELECT '$phase', '$_', p.*, clock_timestamp()
		 FROM (SELECT $_ AS id FROM generate_series(1, 500)) s, parts(id) p") for @generators;
	return;
}

sub lead
{
	my ($phase) = @_;
	return
	  "SELECT DISTINCT round(extract(epoch FROM at - clock) / 3600) FROM made WHERE phase = '$phase'";
}

generate('healthy', '+0', @GENERATORS);
generate('back', '-3600', @GENERATORS);
answers($node, lead('back'), 1, 'set back an hour, ids keep the later time');

# Were these to wait, it would be for an hour.
generate('full', '-3600', 'gen_ulid_flake(1048575)');
answers($node, q{SELECT count(DISTINCT at) > 100 FROM made WHERE phase = 'full'},
	't', 'flakes then take further milliseconds');

my $hours_ahead = q{round(extract(epoch FROM ulid_timestamp(%s) - now()) / 3600)};
answers(
	$node,
	join(';',
		map { sprintf "SELECT $hours_ahead", $_ }
		  qw[gen_ulid_monotonic_shared() gen_ulid() gen_ulid_v7()]),
	"1\n0\n0",
	'a new backend goes on from the shared id, but its own ids keep to the clock');

generate('forward', '+7200', @GENERATORS);
answers($node, lead('forward'), 0, 'set forward, ids follow the clock');

# Nor does a time that one backend has seen pass to the server.
my $misled = $node->background_psql('postgres');
set_clock('+90000');
$misled->query_safe('SELECT gen_ulid()');
set_clock('+7200');
is( $misled->query_safe(
		join ';',
		map { sprintf "SELECT $hours_ahead", $_ } qw[gen_ulid() gen_ulid_monotonic_shared()]),
	"23\n0",
	'a backend that saw a wrong time does not pass it to the shared ids');
$misled->quit;

generate('frozen', '2200-01-01 00:00:00', grep { !/flake/ } @GENERATORS);
answers(
	$node,
	q{SELECT DISTINCT date_trunc('milliseconds', at) FROM made WHERE phase = 'frozen'},
	'2200-01-01 00:00:00+00',
	'stopped, ids stay in its millisecond');

# A flake that finds its millisecond full waits, and can be cancelled.
my $waiter = $node->background_psql('postgres', on_error_stop => 0);
my $fill = "\\echo begun\nSELECT count(gen_ulid_flake(1048575)) FROM generate_series(1, 100);\n";
my $waiting = q{FROM pg_stat_activity WHERE wait_event = 'Extension'};
$waiter->query_until(qr/begun/, $fill);
ok($node->poll_query_until('postgres', "SELECT pg_cancel_backend(pid) $waiting"),
	'stopped, a flake waits');
is(($waiter->query('\echo :LAST_ERROR_SQLSTATE'))[0], '57014', 'and can be cancelled');

$waiter->query_until(qr/begun/, $fill);
$node->poll_query_until('postgres', "SELECT true $waiting");
generate('waited', '2200-01-01 00:00:00', 'gen_ulid_monotonic_shared()');
set_clock('+200y');
is(($waiter->query(''))[0], 100, 'or goes on when the clock does');
$waiter->quit;

answers(
	$node, q{
	SELECT count(*) = count(DISTINCT bytes), bool_and(at >= previous_at),
		bool_and(bytes > previous OR generator = 'gen_ulid()')
	FROM (SELECT *, lag(at) OVER w AS previous_at, lag(bytes) OVER w AS previous FROM made
		  WINDOW w AS (PARTITION BY generator ORDER BY n)) s},
	't|t|t', 'through all that, no id repeated and none went back');
$session->quit;

set_clock('2600-01-01 00:00:00');
like(
	sql_error($node, q{SELECT gen_ulid_flake(epoch => '2500-01-01')}),
	qr/22008.*Check the system clock/s,
	'a clock past the flake state is an error');
set_clock('+0');

done_testing();
