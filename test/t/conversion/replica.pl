# docs/busy.md: the page's own commands, run under writers and through the switch.

use strict;
use warnings;

use Cwd qw(getcwd);
use IPC::Run;
use Manual qw(steps);
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(time);
use UlidTest qw(new_node sql sql_error);
use Writers;

my ($old, $new) = map { new_node($_, 'client_min_messages = warning') } qw(old new);
$_->start for $old, $new;

my $folder = PostgreSQL::Test::Utils::tempdir();
symlink getcwd() . '/src', "$folder/src" or BAIL_OUT("cannot link src: $!");
my $functions = (steps('busy', undef, 'sh'))[0] =~ s/^(?:old|new)=.*\n//gmr;
my @workload = (slurp_file('test/data/busy_writer.sql'), qw(--client=4 --rate=200 -Drows=1000));
my $accept = q{accept => '{twin_orders.first_id,require_id(),count_change()}'};
my %ran;

# Runs one of the blocks under a heading, perhaps edited, and gives all that it prints.
sub step
{
	my ($heading, $number, $edit) = @_;
	local $_ = (steps('busy', $heading, 'sh'))[ $number // 0 ];
	$ran{$_} = 1;
	s/_key\('orders', 'id', 'ulid'\K/, $accept/;
	$edit->() if $edit;
	IPC::Run::run([ 'sh', '-c', "cd '$folder'\n$functions$_" ],
		'>&', \my $output, IPC::Run::timeout($PostgreSQL::Test::Utils::timeout_default));
	return $output;
}

# The number of rows that differ from their twins, which are linked by numbers and not by ids.
my $broken = q{
	SELECT count(*) FROM (
		SELECT o.tag, o.edits, o.id, f.tag AS follows FROM orders o LEFT JOIN orders f ON f.id = o.follows) o
		FULL JOIN twin_orders t USING (tag)
	WHERE (o.edits, o.id::ulid, o.follows) IS DISTINCT FROM (t.edits, t.first_id::ulid, t.follows)
	UNION ALL
	SELECT count(*) FROM (SELECT item, tag FROM items JOIN orders ON id = order_id) i
		FULL JOIN twin_items t USING (item)
	WHERE i.tag IS DISTINCT FROM t.tag};
my $contents =
  q{TABLE twin_orders ORDER BY tag; TABLE twin_items ORDER BY item; TABLE changes ORDER BY n;
	TABLE cache; SELECT last_value FROM numbers; SELECT lo_get(4242); TABLE totals;
	SELECT tableoid::regclass, order_id::ulid FROM notes ORDER BY 2;
	SELECT tgname, tgenabled FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1};

# For each type of key: the constraint that the page gives for it, and a value that it refuses.
my %guards = (
	text => [ 'id = id::ulid::text', 'bad' ],
	bytea => [ 'length(id) = 16', '\x00' ]);

for my $type (qw(text uuid bytea))
{
	my $database = "shop_$type";
	local $ENV{old} = $old->connstr($database);
	local $ENV{new} = $new->connstr($database);
	sql($_, "CREATE DATABASE $database") for $old, $new;
	sql($old,
		"CREATE EXTENSION ulid;\n\\set type $type\n\\set rows 1000\n\\i test/data/busy_rows.sql",
		$database);
	my $writers = Writers->start($old, $database, @workload);

	is(step('Check the old server'), '', "$type: the check passes");
	is(step('Check the old server', 1), "events\n", "$type: a table with no identity is listed");
	like(
		step('Replicate'),
		qr/"events" because it does not have a replica identity/,
		"$type: and stops the publication");
	sql($old, 'UPDATE events SET note = NULL; ALTER TABLE events REPLICA IDENTITY FULL', $database);

	unlike(step('Copy the schema'), qr/\S/, "$type: the schema is copied");
	if (my ($check, $invalid) = @{ $guards{$type} // [] })
	{
		step('Refuse invalid ids', 0, sub { s/id = id::ulid::text/$check/ });
		like(
			sql_error($old, "INSERT INTO orders VALUES ('$invalid')", $database),
			qr/ERROR:  (?:22P02|23514)/,
			"$type: an invalid id is refused");
	}
	is(step('Replicate') . step('Replicate', 1), '', "$type: the tables are copied");
	is(step('Convert the replica'), '', "$type: the replica is converted");

	# After the search, a client writes an id to a new place.  Then the replica silently skips a
	# change, because its copy of the row has been altered.
	sql($old, q{INSERT INTO orders (tag) VALUES (-1) RETURNING id \gset
		INSERT INTO twin_orders VALUES (-1, 0, :'id'); INSERT INTO events VALUES (1, :'id'), (2, 'before')},
		$database);
	$old->wait_for_catchup('conversion');
	sql($new, q{UPDATE events SET note = 'astray' WHERE n = 2}, $database);
	sql($old, q{UPDATE events SET note = 'after' WHERE n = 2}, $database);

	$writers->running_ok("$type: no writer has failed");
	my $start = time;
	is(step('Stop the writers') . step('Copy the rest'), '', "$type: the writers are stopped");
	my $comparison = step('Compare the servers');
	note sprintf '%s: the switch has taken %.1f s', $type, time - $start;
	$writers->wait_for_end;
	like(sql_error($old, 'DELETE FROM items', $database), qr/25006/, "$type: and cannot come back");

	like(
		$comparison,
		qr/\A\w+\n< events\|2\|.*\n---\n> events\|2\|.*\n\z/,
		"$type: the comparison shows the lost change, and no other");
	sql($new, q{UPDATE events SET note = 'after' WHERE n = 2}, $database);
	is(step('Compare the servers'), "The servers are equal.\n",
		"$type: without it, they are equal");
	is(step('Move the clients'), '', "$type: the replication ends");
	is( sql($new, $contents, $database),
		sql($old, $contents, $database),
		"$type: nothing is lost or doubled");

	$writers = Writers->start($new, $database, @workload);
	like(
		step('Search once more'),
		qr/DETAIL:  \w+: events.note has .*\nHINT/,
		"$type: the late link is found");
	$writers->stop_ok("$type: the writers go on, on the new server");
	is(sql($new, "SELECT DISTINCT pg_typeof(order_id) FROM items; $broken", $database),
		"ulid\n0\n0", "$type: every id and every link is right");

	is(step('Compare the servers', 1) . sql_error($old, 'DELETE FROM items', $database),
		'', "$type: the old server can take writes again");
}

is(scalar(grep { !$ran{$_} } steps('busy', undef, 'sh')), 1,
	'every block but the first was a step');

done_testing();
