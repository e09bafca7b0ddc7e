# docs/busy.md: under writers, the recipe fails no transaction and loses no link,
# and each step can be stopped, and then run again or undone.

use strict;
use warnings;

use Manual qw(examples run_example ran_every_example);
use PostgreSQL::Test::Utils;
use RichSchema;
use Test::More;
use UlidTest qw(start_node sql sql_error);
use Writers;

my $rows = 4000;
my $node = start_node('busy_table', 'client_min_messages = warning');
my @printed = examples('docs/busy.md', undef, 'sql busy-table');
my @as_keeper = ('--username=keeper');
sql($node, 'CREATE ROLE keeper LOGIN; CREATE ROLE app LOGIN');

# The page's blocks, each changed by a function of $_.
sub changed
{
	my ($change) = @_;
	my @copies = map { +{%$_} } @printed;
	for my $copy (@copies)
	{
		$change->() for $copy->{code};
	}
	return @copies;
}

sub for_text
{
	s/id bigserial/id text DEFAULT lower(gen_ulid()::text)/;
	s/order_id bigint/order_id text/;
	s/^.*old_id.*\n//gm;
	s/coalesce\(OLD.*/NEW.id::ulid;/;
	return;
}

# With test.stop set, the triggers cancel a fill when it is half done.
sub create_database
{
	my ($database, $tables) = @_;
	sql($node, "CREATE DATABASE $database OWNER keeper");
	sql($node, 'CREATE EXTENSION ulid; CREATE EXTENSION amcheck', $database);
	run_example($node, $database, $tables, @as_keeper);
	my $stop = q{CREATE TRIGGER stop BEFORE UPDATE ON %s FOR EACH ROW
		WHEN (current_setting('test.stop', true) = 'on') EXECUTE FUNCTION stop();};
	return sql(
		$node, qq{SET ROLE keeper;
		\\set rows $rows
		\\i test/data/busy_rows.sql
		CREATE FUNCTION stop() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN IF nextval(''updates'') > $rows / 2 THEN RAISE query_canceled; END IF; RETURN NEW; END';
		@{[ map { sprintf $stop, $_ } qw(orders items) ]}
		GRANT ALL ON ALL TABLES IN SCHEMA public TO app;
		GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO app}, $database);
}

# The writers have a role and a time zone of their own.
sub start_writers
{
	my ($database) = @_;
	local $ENV{PGTZ} = 'America/New_York';
	return Writers->start($node, $database, slurp_file('test/data/busy_writer.sql'),
		'--client=4', '--rate=200', "--define=rows=$rows", '--username=app');
}

sub errors
{
	my ($database, $sql) = @_;
	return sql_error($node, "SET ROLE keeper;\n$sql", $database);
}

# A step that fills is cancelled among its batches, and then while it builds an index.
# Any other loses its connection before it commits.
sub stop_midway
{
	my ($database, $step) = @_;
	my ($table) = $step->{code} =~ /shadow\.fill\('(\w+)'/;
	if (!defined $table)
	{
		return is(errors($database, $step->{code} =~ s/^COMMIT;.*//msr),
			'', "$database: a step is left uncommitted");
	}

	like(errors($database, "SET test.stop = on; CREATE TEMP SEQUENCE updates; $step->{code}"),
		qr/57014/, "$database: the fill of $table is cancelled");
	is( sql($node, "SELECT count(shadow_id) BETWEEN $rows / 5 AND count(*) - $rows / 5 FROM $table",
			$database),
		't',
		'its finished batches stay');

	# A concurrent build waits for every older snapshot.
	my $reader = $node->background_psql($database);
	$reader->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
	my $invalid = 'SELECT count(*) FROM pg_index WHERE NOT indisvalid';
	errors($database, $step->{code} =~ s/^(?=CREATE)/SET lock_timeout = 200;/mr);
	$reader->quit;
	return is(sql($node, $invalid, $database), 1, 'a cancelled build leaves an invalid index');
}

sub is_whole
{
	my ($database, $name) = @_;
	my $differences =
	  sub { "SELECT count(*) FROM (($_[0] EXCEPT $_[1]) UNION ALL ($_[1] EXCEPT $_[0])) d;" };
	return is(
		sql($node,
			'BEGIN ISOLATION LEVEL REPEATABLE READ;'
			  . $differences->('SELECT tag, edits FROM orders',
				'SELECT tag, edits FROM twin_orders')
			  . $differences->(
				'SELECT item, tag FROM items LEFT JOIN orders ON id = order_id',
				'TABLE twin_items')
			  . q{SELECT count(bt_index_check(indexrelid, heapallindexed => true)) >= 4 FROM pg_index
				WHERE indrelid IN ('orders'::regclass, 'items'::regclass)},
			$database),
		"0\n0\nt",
		"$name: every row and link is there, and amcheck passes");
}

sub schema_of
{
	my ($database) = @_;
	return [ split /\n/, RichSchema::dump_of($node, $database, '--schema-only') ];
}

# What the catalog says of the two tables, whatever the order of their columns.
sub shape_of
{
	my ($database) = @_;
	return sql(
		$node, q{
		WITH tables AS (SELECT unnest('{orders,items}'::regclass[]) AS rel)
		SELECT concat_ws(' ', rel, attname, atttypid::regtype, attnotnull, pg_get_expr(adbin, rel))
		FROM tables JOIN pg_attribute ON attrelid = rel AND NOT attisdropped
			LEFT JOIN pg_attrdef ON (adrelid, adnum) = (rel, attnum)
		UNION SELECT conname || pg_get_constraintdef(oid) FROM tables JOIN pg_constraint ON conrelid = rel
		UNION SELECT pg_get_indexdef(indexrelid) FROM tables JOIN pg_index ON indrelid = rel
		UNION SELECT tgname FROM tables JOIN pg_trigger ON tgrelid = rel AND NOT tgisinternal
		ORDER BY 1}, $database);
}

my %blocks = (serial => [@printed], text => [ changed(\&for_text) ]);
for my $database (sort keys %blocks)
{
	my ($tables, @steps) = @{ $blocks{$database} };
	my $undo = pop @steps;
	create_database($database, $tables);
	my $original = schema_of($database);
	my $writers = start_writers($database);

	# The two types share what the undoing removes, so text tries only its longest way back.
	for my $stopped ($database eq 'text' ? $#steps : 0 .. $#steps)
	{
		run_example($node, $database, $_, @as_keeper) for @steps[ 0 .. $stopped - 1 ];
		stop_midway($database, $steps[$stopped]);
		run_example($node, $database, $undo, @as_keeper) if $stopped > 0;
		is_deeply(schema_of($database), $original,
			"$database: undone from step @{[ $stopped + 1 ]}");
	}
	is_whole($database, "$database, undone");

	for my $step (@steps)
	{
		stop_midway($database, $step);

		# Step 5 can also be stopped between its transactions.
		errors($database, $step->{code} =~ s/^COMMIT;\K.*//msr)
		  if $step->{code} =~ /COMMIT;\nALTER/;
		run_example($node, $database, $step, @as_keeper);
	}
	ok( $node->poll_query_until(
			$database,
			q{SELECT count(*) > 0 FROM orders JOIN twin_orders USING (tag) WHERE first_id = id::text}
		),
		"$database: the writers go on after the swap");
	$writers->stop_ok("$database: no transaction failed");
	is_whole($database, "$database, converted");
	like(
		errors($database, $undo->{code}),
		qr/schema "shadow" does not exist/,
		'it is too late to undo');

	my $old_id =
	  $database eq 'serial'
	  ? 'ALTER TABLE orders ADD old_id bigint; CREATE INDEX ON orders (old_id)'
	  : '';
	create_database(
		"${database}_twin",
		{
			%$tables,
			code => $printed[0]{code} =~ s/bigserial/ulid DEFAULT gen_ulid_v7()/r =~
			  s/bigint/ulid/r . $old_id
		});
	is( shape_of($database),
		shape_of("${database}_twin"),
		"$database: the tables are as if made with ulids");
}

my $first_rows = "FROM orders JOIN twin_orders USING (tag) WHERE tag < $rows";
is(sql($node, "SELECT bool_and(id = first_id::ulid) $first_rows", 'text'),
	't', 'text: the ids are the same');
is( sql($node,
		"SELECT bool_and(old_id::text = first_id AND ulid_timestamp(id) = created_at) $first_rows",
		'serial'),
	't',
	'serial: the ids have their rows\' times, and the numbers are kept');

# Without writers: the page's other variants, and what the swap refuses to lose.
{
	my ($tables, @steps) = changed(
		sub {
			s/bigserial/bigint GENERATED ALWAYS AS IDENTITY/;
			s/created_at timestamptz/created_at timestamp/;
			s/order_id bigint NOT NULL/order_id bigint/;
			s/ALTER TABLE items ADD.*IS NOT NULL\K/ OR order_id IS NULL/;
			s/^.*unless it may be NULL\n//m;
		});
	my ($swap) = splice @steps, -2;
	local $ENV{PGTZ} = 'UTC';
	create_database('variants', $tables);
	local $ENV{PGTZ} = 'America/New_York';
	sql($node, 'INSERT INTO items VALUES (NULL, -1); INSERT INTO twin_items VALUES (-1, NULL)',
		'variants');

	run_example($node, 'variants', $steps[0], @as_keeper);
	my $holder = $node->background_psql('variants');
	$holder->query_safe('BEGIN; SELECT FROM orders WHERE tag = 7 FOR UPDATE');
	like(
		errors('variants', "SET lock_timeout = '5s'; $steps[1]{code}"),
		qr/"shadow_set" of relation "orders" is violated/,
		'a locked row is skipped, and then missed');
	$holder->quit;
	run_example($node, 'variants', $_, @as_keeper) for @steps[ 1 .. $#steps ];
	like(errors('variants', 'INSERT INTO items VALUES (0, -2)'),
		qr/23514.*shadow_set/, 'a link to no row is refused');

	my %named = (
		'CREATE INDEX mine ON items (item, order_id)' => 'index public.mine is missing',
		'ALTER TABLE orders ADD CONSTRAINT mine CHECK (id > 0)' =>
		  'mine on public.orders is missing',
		'CREATE VIEW mine AS SELECT id FROM orders' => 'view mine depends on column id',
		'CREATE TABLE mine (id bigint REFERENCES orders)' => 'on table mine depends on column id',
		'GRANT SELECT (id) ON orders TO app' => 'orders.id had privileges',
		q{COMMENT ON COLUMN items.order_id IS 'c'} => 'order_id had comment');
	like(errors('variants', $swap->{code} =~ s/^BEGIN;\K/$_;/r),
		qr/\Q$named{$_}\E/, "$_: the swap names it")
	  for sort keys %named;

	# As the page says, another index is built beforehand, and renamed in the swap.
	sql($node,
		'CREATE INDEX mine ON items (item, order_id); CREATE INDEX shadow_mine ON items (item, shadow_id)',
		'variants');
	$swap->{code} =~ s/^(?=CALL pg_temp.end_)/ALTER INDEX shadow_mine RENAME TO mine;\n/m;
	my $scans = q{SELECT sum(seq_scan + idx_scan) FROM pg_stat_xact_user_tables
		WHERE relname IN ('orders', 'items');};
	is(sql($node, $swap->{code} =~ s/^COMMIT;/$scans/mr, 'variants'),
		0, 'the swap reads neither table');
	run_example($node, 'variants', $swap, @as_keeper);
	is_whole('variants', 'an identity, and links that may be NULL');
	is( sql($node,
			q{SELECT bool_and(ulid_timestamp(id) = created_at AT TIME ZONE 'UTC') FROM orders},
			'variants'),
		't',
		"a timestamp is read in the trigger's zone, not the connection's");
}

ran_every_example('busy-table');
done_testing();
