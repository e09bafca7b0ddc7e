# The planner hooks are set once, wherever the library is in shared_preload_libraries.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql test_module);

my $module = test_module('drop_hooks');
my $node = start_node('preload_order', 'restart_after_crash = on');
sql($node, q{CREATE TABLE events (id ulid PRIMARY KEY);
	INSERT INTO events SELECT gen_ulid(to_timestamp(n)) FROM generate_series(1, 10000) n;
	ANALYZE events});
my $query = 'SELECT count(*) FROM events WHERE ulid_timestamp(id) < to_timestamp(5)';

sub uses_key
{
	my ($name) = @_;
	return like(sql($node, "EXPLAIN $query; $query"), qr/Index Cond: .*\n4\z/s, $name);
}

for my $order ([ first => "ulid,$module" ], [ last => "$module,ulid" ])
{
	my ($place, $libraries) = @$order;
	my $log_start = -s $node->logfile;
	$node->append_conf('postgresql.conf', "shared_preload_libraries = '$libraries'");
	$node->restart;
	uses_key("preloaded $place, it serves a query by time");
	like(
		slurp_file($node->logfile, $log_start),
		qr/LOG:  startup hook/,
		q{and the other library's hook is called});
}

# The postmaster makes shared memory anew, and keeps its hooks.
my $log_start = -s $node->logfile;
my $session = $node->background_psql('postgres');
kill 'KILL', $session->query_safe('SELECT pg_backend_pid()');
$session->quit;
$node->wait_for_log(qr/reinitializing.*ready to accept connections/s, $log_start);
uses_key('and so it does after a crash');

done_testing();
