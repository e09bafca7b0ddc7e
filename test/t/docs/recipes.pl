# The recipes for daily partitions and for version 1 keys, run from the manual on
# tables with data in them.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('recipes');

sub new_key_works
{
	my ($parent, $child, $column) = @_;
	answers(
		$node,
		"INSERT INTO $parent DEFAULT VALUES
		 RETURNING pg_typeof(id), id >= now() - interval '1 s' AND id <= clock_timestamp()",
		'ulid|t', "$parent: a new row gets a ULID of this moment");
	return like(sql_error($node, "INSERT INTO $child ($column) VALUES (gen_ulid())"),
		qr/23503/, "$child: the foreign key holds");
}

{
	# One transaction, so that midnight cannot fall within it.
	my ($recipe) = steps('partitions', 'Daily partitions with retention');
	answers(
		$node, qq{BEGIN; $recipe
		INSERT INTO events SELECT gen_ulid(now() + n * interval '1 day') FROM generate_series(-30, 3) n;
		SELECT count(*), count(DISTINCT tableoid) FROM events;
		CALL rotate_events(7);
		SELECT count(*), min(id)::timestamptz::date - current_date FROM events},
		"34|34\n11|-7", 'partitions: one a day, and the old ones go');
}

{
	my ($tables, $recipe) = steps('uuids', 'Convert a version 1 key');
	sql($node, "$tables
		INSERT INTO devices SELECT FROM generate_series(1, 1000);
		INSERT INTO alarms TABLE devices;
		INSERT INTO devices VALUES (gen_random_uuid())");
	like(
		sql_error($node, $recipe),
		qr/It is of version 4/,
		'version 1: another version stops the recipe');
	sql($node, 'DELETE FROM devices WHERE uuid_v1_timestamp(id) IS NULL');
	my $by_time = sql($node, q{SELECT id FROM devices ORDER BY uuid_to_bytes(id, 'dense')});
	sql($node, $recipe);
	answers($node, 'SELECT ulid_to_uuid_v1(id) FROM devices JOIN alarms ON id = device ORDER BY id',
		$by_time, 'version 1: every id is there, in time order');
	new_key_works('devices', 'alarms', 'device');
	answers($node, 'DELETE FROM devices; SELECT count(*) FROM alarms',
		0, 'version 1: deletes still cascade');
}

done_testing();
