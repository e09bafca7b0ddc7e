# There is one shared sequence, however it comes to be made.
#
# The clock stands still, so the ids of one sequence are consecutive, and those
# of a second would be far off.

use strict;
use warnings;

use FakeClock qw(set_clock start_with_clock);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql sql_error answers major clients in_workers test_module);

FakeClock::require_library();

my $frozen = '2025-01-01 00:00:00';
my $node = new_node('shared');
my $next = 'SELECT gen_ulid_monotonic_shared()';
my $gaps = 'SELECT count(*), count(*) FILTER (WHERE id <> ulid_increment(previous))
	FROM (SELECT id, lag(id) OVER (ORDER BY id) AS previous FROM made) s';

start_with_clock($node, $frozen);
sql($node, 'CREATE EXTENSION ulid; CREATE TABLE made (id ulid)');

# Sixteen connections queue on a lock, and make their first call on its release.
sub race
{
	my ($name) = @_;
	my $gate = $node->background_psql('postgres');
	$gate->query_safe('TRUNCATE made; SELECT pg_advisory_lock(1)');
	$gate->query_until(
		qr/waiting/, q{\echo waiting
		DO $$ BEGIN
			WHILE (SELECT count(*) FROM pg_locks WHERE NOT granted) < 16 LOOP END LOOP;
			PERFORM pg_advisory_unlock(1);
		END $$;
		});
	clients($node, 16, 10, "INSERT INTO made $next FROM pg_advisory_lock_shared(1)");
	$gate->quit;
	answers($node, $gaps, '160|0', "a race for the first call, $name");
	return;
}

sub restart
{
	my ($mode, $setting) = @_;
	$node->stop($mode);
	$node->append_conf('postgresql.conf', $setting) if defined $setting;
	return start_with_clock($node, $frozen);
}

race('on a new server');
restart('fast');
race('after a restart');
restart('immediate');
race('after a crash');
restart('fast', "shared_preload_libraries = 'ulid'");
race('when preloaded');
restart('fast', "shared_preload_libraries = ''\nmin_dynamic_shared_memory = 8MB");
race('with segments in the main shared memory');

restart('fast', 'min_dynamic_shared_memory = 0');
sql($node, 'CREATE TABLE source AS SELECT generate_series(1, 1000)');
sql($node, in_workers() . "DROP TABLE made; CREATE TABLE made (id) AS $next FROM source");
like(
	sql($node, in_workers() . "EXPLAIN (VERBOSE) $next FROM source"),
	qr/Parallel Seq Scan.*\n.*Output: gen_ulid_monotonic_shared/,
	'workers make the calls');

# Before version 16, workers escape libfaketime and see the real, later time.
answers(
	$node,
	"INSERT INTO made $next RETURNING id = (SELECT ulid_increment(max(id)) FROM made);
	 SELECT count(DISTINCT id) FROM made",
	"t\n1001", 'the state outlives the workers that made it');

sql($node, 'CREATE DATABASE other');
is( sql($node, "CREATE EXTENSION ulid; $next", 'other'),
	sql($node, 'SELECT ulid_increment(max(id)) FROM made'),
	'databases share it');

# The clock runs here, since a flake that finds its millisecond full needs a tick.
set_clock('+3600');
my $first = sql($node, 'SELECT gen_ulid_flake(1)');
set_clock('+0');
answers(
	$node,
	"SELECT round(extract(epoch FROM ulid_flake_timestamp(gen_ulid_flake(1, '1900-01-01'), '1900-01-01')
		- ulid_flake_timestamp('$first')), 2);
	 SELECT gen_ulid_flake(1)::bigint - ulid_flake '$first'::bigint BETWEEN 2 AND 2^21",
	"0.00\nt",
	'another epoch shares the sequence, and moves no other id');
set_clock($frozen);

restart('fast');
my $hog = $node->background_psql('postgres');
my $module = test_module('hog_segments');
$hog->query_safe(
	"BEGIN; CREATE FUNCTION hog_segments() RETURNS int AS '$module' LANGUAGE C; SELECT hog_segments()"
);
like(
	sql_error($node, $next),
	qr/53000: too many dynamic shared memory segments/,
	'with no slot left, the first call fails');
$hog->query_safe('ROLLBACK');
$hog->quit;
race('once there is a slot again');

$node->stop;
IPC::Run::run(
	[ 'postgres', '--single', '-D', $node->data_dir, 'postgres' ],
	'<',
	\"SELECT gen_ulid_monotonic_shared() < gen_ulid_monotonic_shared() AND gen_ulid_flake() < gen_ulid_flake() AS rises\n",
	'>&',
	\my $output);
like($output, qr/rises = "t"/, 'single-user mode has a sequence too');
start_with_clock($node, $frozen);

SKIP:
{
	skip 'needs PostgreSQL 16 or earlier, which lack a DSM registry', 6 if major($node) >= 17;

	my $file = $node->data_dir . '/pg_dynshmem/ulid.handle';
	my $after = sql($node, $next);
	my $notice = slurp_file($file);

	chmod 0, $file;
	like(
		sql_error($node, $next),
		qr/could not read file/,
		'an unreadable handle is an error, not a second sequence');
	chmod oct 600, $file;
	answers($node, "$next = ulid_increment('$after')", 't', 'and leaves no lock held');

	# As if the handle had come to be another segment's.
	unlink $file;
	append_to_file($file, substr($notice, 0, 4) . 'x' x 16);
	sql($node, $next);
	isnt(
		substr(slurp_file($file), 0, 4),
		substr($notice, 0, 4),
		'a segment without the token is left alone');

	$node->stop;
	truncate $file, 3;
	start_with_clock($node, $frozen);
	race('after a crash that cut the file short');

	# A limit on the size of files stands for a full disk.  It must not reach the
	# segment itself, nor the log.
	skip 'needs Linux, for prlimit', 2 if $^O ne 'linux';
	$node->stop;
	$node->append_conf('postgresql.conf', 'dynamic_shared_memory_type = sysv');
	start_with_clock($node, $frozen);
	like(
		sql_error(
			$node, "SET log_min_messages = panic; SELECT pg_backend_pid() \\gset
			\\setenv BACKEND :pg_backend_pid
			\\! prlimit --fsize=3 --pid=\$BACKEND
			$next"),
		qr/53100: could not write file .*: wrote only 3 of/,
		'a handle that is written in part is an error');
	answers($node, "SELECT '@{[ sql($node, $next) ]}' < ($next)", 't',
		'and the next call recovers');
}

done_testing();
