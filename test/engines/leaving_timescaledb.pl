# docs/leaving.md: which hypertables can be converted, and how the others are copied.

use strict;
use warnings;

use Engine qw(timescaledb_node);
use Test::More;
use UlidTest qw(sql sql_error answers);

my $node = timescaledb_node();

# These tests keep copies of the ids in other tables.  TimescaleDB keeps some too, in the bounds of
# its chunks and beside compressed rows.
my $load = q{\i src/migration.sql
	SELECT '{new.id,parent.id}'::text[] || ARRAY(
		SELECT format('%I on %s', conname, conrelid::regclass) FROM pg_constraint
		WHERE conrelid::regclass::text ~ '_chunk$'
		UNION SELECT format('%s.%I', attrelid::regclass, attname) FROM pg_attribute
		WHERE attname ~ '^_ts_meta') AS names \gset
	};
my $accept = q{accept => :'names'};
my $day = q{interval '1 day'};

# The table "old", with five days of rows in five chunks.
sub hypertable
{
	my ($type, $id, $range) = @_;
	return sql(
		$node, "DROP TABLE IF EXISTS old;
		CREATE TABLE old (id $type NOT NULL, at timestamptz NOT NULL);
		SELECT create_hypertable('old', by_range($range));
		INSERT INTO old SELECT $id, t
			FROM generate_series(timestamptz '2025-01-01', '2025-01-05', '1 hour') t");
}

sub refused
{
	my ($name, $table, $type, $error) = @_;
	my $before = sql($node, 'SELECT pg_typeof(id), * FROM old ORDER BY at');
	like(sql_error($node, "$load CALL pg_temp.convert_key('$table', 'id', '$type', $accept)"),
		$error, "$name: the call fails");
	return answers($node, 'SELECT pg_typeof(id), * FROM old ORDER BY at',
		$before, "$name: nothing has changed");
}

sub converts
{
	my ($name, $type) = @_;
	my $rows = sql($node, "SELECT id::$type, at FROM old ORDER BY 1");
	sql($node, "$load CALL pg_temp.convert_key('old', 'id', '$type', $accept)");
	answers($node, 'TABLE old ORDER BY id', $rows, "$name: it converts");
	return answers($node, q{INSERT INTO old TABLE old; SELECT count(*) FROM show_chunks('old')},
		5, "$name: new rows find their chunks");
}

hypertable('ulid', 'gen_ulid_v7(t)', "'id', $day, partition_func => 'ulid_partition_time'");
refused('by ulid', 'old', 'uuid', qr/does not fit the new type/);
sql($node, "CREATE TABLE new (id uuid PRIMARY KEY, at timestamptz);
	SELECT create_hypertable('new', by_range('id', $day));
	INSERT INTO new SELECT * FROM old");
answers(
	$node,
	'TABLE new ORDER BY id',
	sql($node, 'SELECT id::uuid, at FROM old ORDER BY 1'),
	'a new hypertable takes every row');

hypertable('uuid', 'gen_ulid_v7(t)', "'id', $day");
refused('by uuid', 'old', 'ulid', qr/cannot change/);

hypertable('ulid_flake', 'ulid_flake_lower_bound(t)', q{'id', 86400000::bigint << 20});
sql($node, q{ALTER TABLE old SET (timescaledb.compress, timescaledb.compress_orderby = 'id');
	SELECT compress_chunk(chunk) FROM show_chunks('old') chunk});
refused('compressed', 'old', 'bigint', qr/compressed chunks/);
sql($node, q{SELECT decompress_chunk(chunk) FROM show_chunks('old') chunk;
	ALTER TABLE old SET (timescaledb.compress = false)});
converts('by flake', 'bigint');

hypertable('ulid', 'gen_ulid_v7(t)', "'at', $day");
sql($node, 'CREATE TABLE parent (id ulid PRIMARY KEY); INSERT INTO parent SELECT id FROM old;
	ALTER TABLE old ADD FOREIGN KEY (id) REFERENCES parent');
refused('with a foreign key', 'parent', 'uuid',
	qr/constraint .* (?:already exists|does not exist)/);
sql($node, 'ALTER TABLE old DROP CONSTRAINT old_id_fkey');
converts('by time', 'uuid');

done_testing();
