# Streaming and logical replication, and which ids a standby makes.

use strict;
use warnings;

use PostgreSQL::Test::Cluster;
use Test::More;
use UlidTest qw(start_node sql sql_error answers store_sample sample_state @GENERATORS);

my $primary = start_node('primary', 'ulid.flake_node = 1');
my $generate = 'SELECT num_nonnulls(' . join(', ', @GENERATORS) . ')';

# The primary has made its shared state before the backup.
sql($primary, $generate);
$primary->backup('base');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($primary, 'base', has_streaming => 1);
$standby->start;

store_sample($primary, 'sample');
my $original = sample_state($primary, 'sample');
$primary->wait_for_catchup($standby);
is(sample_state($standby, 'sample'), $original, 'the standby has everything');
for my $generator (@GENERATORS)
{
	my $is_flake = $generator =~ /flake/;
	like(
		sql_error($standby, "SELECT $generator"),
		$is_flake ? qr/25006: cannot execute \w+[(][)] during recovery/ : qr/\A\z/,
		$is_flake ? "it refuses $generator" : "$generator works on it");
}

my $session = $standby->background_psql('postgres');
$session->query_safe('SELECT gen_ulid()');
my $before = sql($standby, 'SELECT gen_ulid_monotonic_shared()');
$standby->promote;
is(sample_state($standby, 'sample'), $original, 'the promoted server has everything');
answers($standby, "SELECT gen_ulid_monotonic_shared() > '$before'", 't', 'and its ids rise');
is($session->query_safe('SELECT ulid_flake_node(gen_ulid_flake_scalable())'),
	1, 'and an old connection now makes flakes');
$session->quit;
is(sql($standby, 'INSERT INTO ulid_flake_main DEFAULT VALUES RETURNING true', 'sample'),
	't', 'and it takes new rows');

# The promoted server now subscribes.  Its "peer" column is a ulid, not a uuid.
for my $binary (qw(false true))
{
	my $table = "binary_$binary";
	my $create = "CREATE TABLE $table (id ulid PRIMARY KEY DEFAULT gen_ulid(),
		flake ulid_flake DEFAULT gen_ulid_flake(), peer %s DEFAULT gen_random_uuid(), list ulid[]);";
	my $insert = "INSERT INTO $table SELECT FROM generate_series(1, 100);";
	my $rows = "SELECT id, flake, peer::uuid, list FROM $table ORDER BY id";
	my $source = $primary->connstr . ' dbname=postgres';

	sql($primary, sprintf($create, 'uuid') . "$insert CREATE PUBLICATION $table FOR TABLE $table");
	sql($standby,
		sprintf($create, 'ulid')
		  . "CREATE SUBSCRIPTION $table
		CONNECTION '$source' PUBLICATION $table WITH (binary = $binary)");
	$standby->wait_for_subscription_sync($primary, $table);
	sql($primary, "$insert UPDATE $table SET list = ARRAY[id];
		DELETE FROM $table WHERE id = (SELECT min(id) FROM $table)");
	$primary->wait_for_catchup($table);

	answers($standby, "SELECT count(list) FROM $table", 199,
		"binary = $binary: all changes arrive");
	answers($standby, $rows, sql($primary, $rows), "binary = $binary: with the same bits");
}

done_testing();
