# docs/restoring.md: a dump loads into a database that does not have the extension.

use strict;
use warnings;

use Manual qw(examples run_example ran_every_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql sql_error);

my $node = start_node('restore_without_extension');
my $dump = PostgreSQL::Test::Utils::tempdir() . '/dump';
my @stand_ins = examples('docs/restoring.md', 'Create the stand-ins', 'sql no-extension');
my ($query) = examples('docs/restoring.md', 'Query the copy', 'sql no-extension');
my ($uuid_table) = examples('docs/time.md', 'On a `uuid` column');

sql($node, $uuid_table->{code});
sql($node, q{
	CREATE ROLE analyst LOGIN;
	CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid_v7(), replaces ulid[],
		created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
			CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id)));
	CREATE TABLE items (id ulid PRIMARY KEY DEFAULT gen_ulid(), order_id ulid REFERENCES orders)
		PARTITION BY RANGE (id);
	CREATE TABLE old_items PARTITION OF items FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2025-06-01'));
	CREATE TABLE new_items PARTITION OF items DEFAULT;
	CREATE TABLE clicks (id ulid_flake PRIMARY KEY DEFAULT gen_ulid_flake(),
		created_at timestamptz GENERATED ALWAYS AS (ulid_flake_timestamp(id)) STORED);
	CREATE TABLE hashed (id ulid DEFAULT gen_ulid_v7(now())) PARTITION BY HASH (id);
	CREATE TABLE hashed_0 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
	CREATE TABLE hashed_1 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);

	INSERT INTO orders SELECT gen_ulid_v7(t), ARRAY[gen_ulid(), NULL]
		FROM generate_series(timestamptz '2025-01-01', '2026-01-01', '1 day 1.001 s') t;
	INSERT INTO orders VALUES ('01JGJ4ZP00E008M8RW1KD7QH9C');
	INSERT INTO items SELECT gen_ulid(created_at), id FROM orders;
	INSERT INTO events SELECT id FROM orders;
	INSERT INTO clicks SELECT ulid_flake_from_parts(created_at, 1048575) FROM orders;
	INSERT INTO hashed SELECT id FROM orders});

sub contents
{
	my ($database, @tables) = @_;
	return sql($node, join('', map { "SELECT * FROM $_ ORDER BY id;" } @tables), $database);
}

# Gives the errors of the restore.  This server does have the extension, so the
# role loses the right to create it.
sub restore
{
	my ($database, $stand_ins, @dump_options) = @_;
	my @restore =
	  $dump_options[0] eq '-Fc'
	  ? ('pg_restore', '--no-owner', $dump)
	  : ('psql', '-X', "--file=$dump");

	local $ENV{PGTZ} = 'Europe/Berlin';
	sql($node, "CREATE DATABASE $database OWNER analyst");
	sql($node, 'ALTER SCHEMA public OWNER TO analyst', $database);
	run_example($node, $database, $_, '-U', 'analyst') for @{$stand_ins};
	sql($node, "REVOKE CREATE ON DATABASE $database FROM analyst");

	system_or_bail('pg_dump', @dump_options, '--no-owner', '-f', $dump, $node->connstr('postgres'));
	my (undef, $stderr) =
	  run_command([ @restore, '-U', 'analyst', '-d', $node->connstr($database) ]);
	return join "\n", $stderr =~ /ERROR: +(.*)/g;
}

my @tables = qw(orders items events clicks hashed);
my $expected_errors =
  qq{permission denied to create extension "ulid"\nextension "ulid" does not exist};

like(
	restore('bare', [], '-Fc', '--table=orders'),
	qr/type "public.ulid" does not exist/,
	'without the stand-ins, a table is not restored');

is(restore('one_table', [ $stand_ins[0] ], '-Fc', '--table=orders'), '', 'with them, it is');
is(contents('one_table', 'orders'), contents('postgres', 'orders'), 'and has the same rows');

for my $format (qw(c p))
{
	is(restore("whole_$format", \@stand_ins, "-F$format", '--load-via-partition-root'),
		$expected_errors, "format $format: only the statements on the extension fail");
	is( contents("whole_$format", @tables),
		contents('postgres', @tables),
		"format $format: every table has the same rows, in the same order");
}
like(
	restore('by_partition', \@stand_ins, '-Fc'),
	qr/"hashed_0" violates partition constraint/,
	'hash partitions need the option that the manual gives');

run_example($node, 'whole_c', $query);
is( sql($node, "INSERT INTO $_ DEFAULT VALUES
		RETURNING length(id::text), abs(extract(epoch FROM created_at - now())) < 60", 'whole_c'),
	($_ eq 'orders' ? '26|t' : '36|t'),
	"a new row of $_ gets an id of its column's kind") for qw(orders events);
like(sql_error($node, 'INSERT INTO items VALUES (DEFAULT, gen_ulid())', 'whole_c'),
	qr/23503/, 'the foreign key holds');
like(sql_error($node, 'INSERT INTO clicks DEFAULT VALUES', 'whole_c'),
	qr/23502/, 'a new flake must be given');

ran_every_example('no-extension');
done_testing();
