# docs/busy.md: under writers, the steps fail no transaction and lose no link.

use strict;
use warnings;

use BusyTable qw(printed_steps errors_of);
use Manual qw(examples run_example ran_every_example);
use Pooler;
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql);
use Writers;

Pooler::or_skip_all();

my $rows = 4000;
my $node = start_node('busy_table');
my ($undo) = examples('docs/busy.md', undef, 'sql busy-table');
sql($node, 'CREATE ROLE keeper LOGIN; CREATE ROLE app LOGIN');
my $pooler = Pooler->start($node, qw(keeper app));

sub is_whole
{
	my ($database, $name) = @_;
	my $differences =
	  sub { "SELECT count(*) FROM (($_[0] EXCEPT $_[1]) UNION ALL ($_[1] EXCEPT $_[0])) d;" };
	return is(
		sql($node,
			'BEGIN ISOLATION LEVEL REPEATABLE READ;'
			  . $differences->(
				'SELECT o.tag, o.edits, o.id::ulid, f.tag FROM orders o LEFT JOIN orders f ON f.id = o.follows',
				'SELECT tag, edits, first_id::ulid, follows FROM twin_orders')
			  . $differences->(
				'SELECT item, tag FROM items LEFT JOIN orders ON id = order_id',
				'TABLE twin_items')
			  . q{SELECT count(bt_index_check(indexrelid, heapallindexed => true)) FROM pg_index
				WHERE indrelid IN ('orders'::regclass, 'items'::regclass)},
			$database),
		"0\n0\n5",
		"$name: every row and link is there, and amcheck passes");
}

for my $type ('text', 'char(26)', 'bytea', 'uuid')
{
	my $database = 'from_' . $type =~ s/\W//gr;
	sql($node, "CREATE DATABASE $database OWNER keeper");
	sql($node, qq{CREATE EXTENSION ulid; CREATE EXTENSION amcheck; SET ROLE keeper;
		\\set rows $rows
		\\set type $type
		\\i test/data/busy_rows.sql
		GRANT ALL ON ALL TABLES IN SCHEMA public TO app; GRANT ALL ON numbers TO app}, $database);

	# Two writers connect directly, and two through the pooler.  For some types the steps do too.
	my @ways = ($node->connstr($database), $pooler->connstr($database));
	my $way = $ways[ $type =~ /text|bytea/ ? 1 : 0 ];
	my @writers = map {
		Writers->start(
			$node,
			"$ways[$_] user=app",
			slurp_file('test/data/busy_writer.sql'),
			'--client=2', '--rate=150', '--random-seed=1', "--define=rows=$rows",
			'--define=first=' . 2 * $_)
	} 0, 1;

	# The twin keeps the ids as they were.
	my @steps = printed_steps($way, q{accept => '{links}'});
	if ($type eq 'text')
	{
		is(errors_of($way, $_), '', "$type: a step runs") for @steps[ 0 .. 2 ];
		run_example($node, $database, $undo, '--username=keeper');
		is_whole($database, "$type, undone");
	}
	is(errors_of($way, $steps[$_]), '', "$type: step @{[ $_ + 1 ]} runs") for 0 .. 4;

	# The writers go on after the swap.  If they have failed instead, the next test says why.
	my $last = sql($node, 'SELECT last_value FROM numbers', $database);
	$node->poll_query_until(
		$database, "SELECT last_value > $last + 20
		OR NOT EXISTS (SELECT FROM pg_stat_activity WHERE (usename, datname) = ('app', '$database')
			AND state_change > now() - interval '5 s') FROM numbers");
	$_->stop_ok("$type: no transaction failed") for @writers;
	is(sql($node, 'SELECT DISTINCT pg_typeof(order_id) FROM items', $database),
		'ulid', "$type: it is converted");
	is_whole($database, $type);
}

is( sql($node,
		q{SELECT count(*) FROM pg_depend JOIN pg_namespace n ON (n.tableoid, n.oid) = (refclassid, refobjid)
		WHERE nspname ~ '^pg_temp|ulid_shadow'}, 'from_text'),
	0,
	"the database and the pool's connections keep nothing");

ran_every_example('busy-table');
done_testing();
