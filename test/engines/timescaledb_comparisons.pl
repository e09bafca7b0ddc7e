# A comparison of an id with another type means in a compressed chunk what it means
# in a plain table, also in a chunk that was compressed under version 2.0.
#
# TimescaleDB keeps the least and the greatest value of the columns that order a
# chunk, and a bloom filter for each other column that has an index.

use strict;
use warnings;

use Engine qw(timescaledb_node);
use PeerQuery qw(filter change join_query);
use PeerTwin qw(columns fill several agree);
use PeerValue qw(family);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(sql answers);

my $node = timescaledb_node();
my @types = qw(ulid ulid_flake);
my %layouts = (
	by_time => q{timescaledb.compress_orderby = 'created_at'},
	by_id => q{timescaledb.compress_orderby = 'id, created_at'},
	segmented =>
	  q{timescaledb.compress_orderby = 'created_at', timescaledb.compress_segmentby = 'ref'});

sub tables
{
	my ($type) = @_;
	return map { "${type}_$_" } sort keys %layouts;
}

sub create_tables
{
	my ($type) = @_;
	my @indexed = ('id, ref', sort map { @$_ } values %{ family($type)->{columns} });
	for my $layout (sort keys %layouts)
	{
		my $table = "${type}_$layout";
		sql($node, "CREATE TABLE $table (@{[ columns($type) ]},
				CHECK (created_at IS NOT DISTINCT FROM @{[ family($type)->{time_of} ]}(id)));
			SELECT create_hypertable('$table', by_range('created_at', interval '1 day'));
			@{[ map { qq{CREATE INDEX ON $table ($_);} } @indexed ]}
			CREATE INDEX ON $table USING hash (id);
			ALTER TABLE $table SET (timescaledb.compress, $layouts{$layout})");
		fill($node, $type, $table);
		sql($node, "SELECT compress_chunk(chunk) FROM show_chunks('$table') chunk; ANALYZE $table");
	}
	return;
}

sub compare
{
	my ($when, $count, $database) = @_;
	for my $type (@types)
	{
		my @tables = tables($type);
		like(
			sql($node, "EXPLAIN (VERBOSE) SELECT * FROM ${type}_by_time
				WHERE ref = (SELECT min(id) FROM ${type}_by_id)", $database),
			qr/bloom1_contains/,
			"$when, $type: a bloom filter is in use");
		agree(
			$node, "$when, $type, $_->[0]", $_->[1],
			settings => ['plan_cache_mode = force_generic_plan'],
			database => $database)
		  for [ filters => [ several(4 * $count, \&filter, $type, @tables) ] ],
		  [ joins => [ several($count, \&join_query, $type, @tables) ] ],
		  [ changes => [ several($count, \&change, $type, @tables) ] ];
	}
	return;
}

# A query's answer for a table, which it writes as @, and for that table's twin,
# which needs no casts.
sub counts
{
	my ($query, $table) = @_;
	return map { sql($node, $_) } $query =~ s/@/$table/gr,
	  $query =~ s/@/${table}_twin/gr =~ s/::\w+//gr;
}

create_tables($_) for @types;
compare('a new install', 300);

# A value that is cast must be hashed as the column's type, wherever it comes from.
for my $type (@types)
{
	my $plain = family($type)->{plain};
	my ($peer) = @{ family($type)->{columns}{$plain} };
	my $correlated = 'SELECT sum((SELECT count(*) FROM @ a WHERE %s)) FROM @ b';

	for my $query (
		"SELECT count(*) FROM @ WHERE $peer = ref::$plain",
		sprintf($correlated, "a.$peer = b.id::$plain"),
		$type eq 'ulid'
		? map { sprintf $correlated, $_ } 'a.id = b.u::ulid',
		'a.u::ulid = b.id'
		: ())
	{
		my ($got, $expected) = counts($query, "${type}_segmented");
		is($got, $expected, "$type: $query");
	}
}

# Here no table has an index on an id, which would load the library.
{
	sql($node, q{CREATE TABLE devices AS SELECT DISTINCT id FROM ulid_by_time;
		CREATE TABLE readings (at timestamptz NOT NULL, device uuid);
		SELECT create_hypertable('readings', by_range('at'));
		CREATE INDEX ON readings (device);
		ALTER TABLE readings SET (timescaledb.compress, timescaledb.compress_orderby = 'at',
			timescaledb.compress_segmentby = '');
		INSERT INTO readings SELECT created_at, id FROM ulid_by_time_twin;
		SELECT compress_chunk(chunk) FROM show_chunks('readings') chunk});
	my $all = sql($node, 'SELECT count(*) FROM readings');
	my $query =
	  'SELECT sum((SELECT count(*) FROM readings WHERE device = d.id::uuid)) FROM devices d';

	cmp_ok(sql($node, $query), '<', $all, 'the trap: without the library, a cast misses rows');
	for my $libraries ('ulid, timescaledb', 'timescaledb, ulid')
	{
		$node->append_conf('postgresql.conf', "shared_preload_libraries = '$libraries'");
		$node->restart;
		answers($node, $query, $all, "it finds them when $libraries are preloaded");
	}
	sql($node, 'DROP TABLE devices; DROP TABLE readings');
	$node->append_conf('postgresql.conf', 'shared_preload_libraries = timescaledb');
	$node->restart;
}

SKIP:
{
	skip 'the install script of version 2.0 is not installed', 1
	  if !sql(
		$node, q{SELECT count(*) FROM pg_available_extension_versions
		WHERE name = 'ulid' AND version = '2.0'});

	sql($node, "DROP TABLE $_; DROP TABLE ${_}_twin") for map { tables($_) } @types;
	sql($node, q{DROP EXTENSION ulid; CREATE EXTENSION ulid VERSION '2.0'});
	create_tables($_) for @types;

	my $files = q{SELECT string_agg(relfilenode::text, ' ' ORDER BY oid) FROM pg_class};
	my $before = sql($node, $files);
	answers(
		$node, "ALTER EXTENSION ulid UPDATE; $files",
		$before, 'the update rebuilds no table and no index');
	compare('updated', 100);

	my $dump = $node->basedir . '/dump.sql';
	system_or_bail('pg_dump', '--file', $dump, $node->connstr('postgres'));
	sql($node, 'CREATE DATABASE restored');
	sql($node, "CREATE EXTENSION timescaledb; SELECT timescaledb_pre_restore();
		\\i $dump
		SELECT public.timescaledb_post_restore(); ANALYZE", 'restored');
	compare('restored', 100, 'restored');
}

done_testing();
