# A backend that is killed while it inserts loses nothing that was committed.

use strict;
use warnings;

use Test::More;
use UlidTest qw(start_node sql answers @GENERATORS);

my $node = start_node('crash', 'restart_after_crash = on');
my $columns = join ', ', map {
		"c$_ "
	  . ($GENERATORS[$_] =~ /(ulid_flake|ulid|uuid)/)[0]
	  . " UNIQUE NOT NULL DEFAULT $GENERATORS[$_]"
} keys @GENERATORS;
$columns .= ", $_ ulid DEFAULT gen_ulid(), ${_}_flake ulid_flake DEFAULT gen_ulid_flake(1)"
  for qw(gist gin);
my $insert = 'INSERT INTO keyed SELECT FROM generate_series(1, 2000)';
my $digest = q{SELECT count(*), md5(string_agg(k::text, '' ORDER BY n)) FROM keyed k};
sql($node, "CREATE EXTENSION amcheck; CREATE TABLE keyed (n bigserial, $columns);
	CREATE INDEX ON keyed USING gist (gist, gist_flake); CREATE INDEX ON keyed USING gin (gin, gin_flake)"
);

for my $round (1 .. 2)
{
	my $victim = $node->background_psql('postgres', on_error_stop => 0);
	my $pid = $victim->query_safe('SELECT pg_backend_pid()');
	$victim->query_safe($insert);
	my $committed = sql($node, $digest);
	my $size = sql($node, q{SELECT pg_relation_size('keyed')});
	my $log_size = -s $node->logfile;

	$victim->query_until(qr/begun/,
		"\\echo begun\nINSERT INTO keyed SELECT FROM (SELECT generate_series(1, 1e8)) s;\n");
	$node->poll_query_until('postgres', "SELECT pg_relation_size('keyed') > $size + 200000")
	  or BAIL_OUT('the insert never began');
	kill 'KILL', $pid;
	$node->wait_for_log(qr/ready to accept connections/, $log_size);
	$victim->{run}->kill_kill;

	answers($node, $digest, $committed, "crash $round: the committed rows are there");
	sql($node, $insert);
	answers(
		$node, q{SELECT count(bt_index_parent_check(indexrelid, true))
		FROM pg_index WHERE indrelid = 'keyed'::regclass AND indisunique},
		scalar @GENERATORS,
		"crash $round: every generator works, and amcheck is clean");
	answers(
		$node, "SET enable_seqscan = off;
		SELECT count((SELECT 1 FROM keyed WHERE $_ = k.$_ AND ${_}_flake = k.${_}_flake)) FROM keyed k",
		4000 * $round, "crash $round: $_ finds every row") for qw(gist gin);
}

answers(
	$node,
	'SELECT count(*), bool_and(rises) FROM (SELECT (c3 > lag(c3) OVER w) AND (c4 > lag(c4) OVER w) AS rises
	 FROM keyed WINDOW w AS (ORDER BY n)) s',
	'8000|t', 'the shared ULIDs and the flakes rose across the crashes');

done_testing();
