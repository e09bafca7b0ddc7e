# docs/leaving.md: a hypertable cannot be converted in place, but its rows can be copied.

use strict;
use warnings;

use Engine qw(require_engine);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

require_engine('timescaledb');

my $node = start_node(
	'timescaledb',
	'shared_preload_libraries = timescaledb',
	'timescaledb.telemetry_level = off',
	'timescaledb.max_background_workers = 0');
sql($node, 'CREATE EXTENSION timescaledb');

for my $case (
	[
		'ulid', 'uuid', 'gen_ulid_v7(t)',
		q{interval '1 day', partition_func => 'ulid_partition_time'},
		q{interval '1 day'}
	],
	[ 'ulid_flake', 'bigint', 'ulid_flake_lower_bound(t)', ('86400000::bigint << 20') x 2 ])
{
	my ($type, $plain, $id, $chunks, $plain_chunks) = @{$case};
	sql($node, "CREATE TABLE old (id $type PRIMARY KEY, at timestamptz);
		SELECT create_hypertable('old', by_range('id', $chunks));
		INSERT INTO old SELECT $id, t
			FROM generate_series(timestamptz '2025-01-01', '2025-01-05', '1 hour') t");
	my $rows = sql($node, "SELECT id::$plain, at FROM old ORDER BY 1");

	like(
		sql_error($node, "\\i src/migration.sql\nCALL pg_temp.convert_key('old', 'id', '$plain')"),
		qr/ERROR: .*cannot change/,
		"$type: the call fails");
	answers($node, 'SELECT pg_typeof(id), count(*) FROM old GROUP BY 1',
		"$type|97", "$type: and changes nothing");

	sql($node, "CREATE TABLE new (id $plain PRIMARY KEY, at timestamptz);
		SELECT create_hypertable('new', by_range('id', $plain_chunks));
		INSERT INTO new SELECT * FROM old");
	answers($node, 'TABLE new ORDER BY id', $rows, "$type: a new hypertable takes every row");
	sql($node, 'DROP TABLE old; DROP TABLE new');
}

done_testing();
