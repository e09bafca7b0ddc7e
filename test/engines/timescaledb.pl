# docs/partitions.md, on TimescaleDB.

use strict;
use warnings;

use Engine qw(require_engine);
use Manual qw(examples run_example ran_every_example);
use Test::More;
use Twin;
use UlidTest qw(start_node sql sql_error answers major);

require_engine('timescaledb');

# With no background workers, a policy runs only when the test calls it.  Parallel
# ones would be started for each of the thousands of queries on compressed chunks.
my $node = start_node(
	'timescaledb',
	'shared_preload_libraries = timescaledb',
	'timescaledb.telemetry_level = off',
	'timescaledb.max_background_workers = 0',
	'max_parallel_workers_per_gather = 0',
	'timescaledb.enable_compression_ratio_warnings = off');
sql($node, 'CREATE EXTENSION timescaledb');

sub section
{
	my ($heading) = @_;
	return examples('docs/partitions.md', $heading, 'sql timescaledb');
}

sub policy_call
{
	my ($table, $policy) = @_;
	return "SELECT job_id FROM timescaledb_information.jobs
		WHERE hypertable_name = '$table' AND proc_name ~ '$policy' \\gset
		CALL run_job(:job_id);";
}

sub chunks_read
{
	my ($query) = @_;
	my %chunks = map { $_ => 1 } sql($node, "EXPLAIN $query") =~ / on (_hyper_\d+_\d+_chunk)/g;
	return scalar keys %chunks;
}

# How many of a table's chunks are compressed, and how many it has.
sub compressed
{
	my ($table) = @_;
	return sql(
		$node, "SELECT count(*) FILTER (WHERE is_compressed), count(*)
		FROM timescaledb_information.chunks WHERE hypertable_name = '$table'");
}

# The twin's rows lie in four chunks.
sub agrees_compressed_or_not
{
	my ($twin, $table, @conditions) = @_;
	$twin->agrees($_, $table, @conditions) for qw(SELECT DELETE);
	$twin->sorts_alike($table);

	sql($node, "SELECT compress_chunk(chunk) FROM show_chunks('$table') chunk");
	is(compressed($table), '4|4', "$table: every chunk is compressed");
	$twin->agrees($_, "$table, compressed", @conditions) for qw(SELECT DELETE);

	# The planner removes this join before TimescaleDB sets up the compressed chunks.
	answers(
		$node,
		"CREATE TEMP TABLE users (id int PRIMARY KEY, joined timestamptz); CREATE INDEX ON users (joined);
		SELECT count(*) FROM $table t LEFT JOIN users u ON u.id = 1 AND t.id::timestamptz >= u.joined",
		sql($node, "SELECT count(*) FROM ${table}_twin"),
		"$table, compressed: a join can be removed");
	return $twin->sorts_alike("$table, compressed");
}

my $yesterday = sql($node, 'SELECT current_date - 1');
my $one_hour = "id >= timestamptz '$yesterday' AND id < timestamptz '$yesterday 01:00'";
my ($ulid_table, $paging, $skipping) = section('A hypertable on a ulid');
my $exclusion = 'timescaledb.enable_constraint_exclusion';

sub filled_in
{
	my ($example, %values) = @_;
	run_example($node, 'postgres', $example, map { ('-v', "$_=$values{$_}") } keys %values);
	return $example->{code} =~ s/:'(\w+)'/'$values{$1}'/gr =~ s/;\s*\z//r;
}

{
	run_example($node, 'postgres', $ulid_table);
	my $twin = Twin->new($node, 'readings', 'ulid');
	my @ids = $twin->edge_ids;

	# Three more ids follow the first of the millisecond before midnight.
	my $page = filled_in($paging, after => $ids[0] =~ /'(.*)'/, until => $yesterday);
	answers($node, "SELECT count(*) FROM ($page) p", 3, 'a page reaches the end of its window');
	$twin->agrees('SELECT', 'open ranges', $twin->open_id_ranges);

	my $hour = filled_in($skipping, since => $yesterday, until => "$yesterday 01:00");
	is(chunks_read($hour =~ s/AND ulid_partition_time.*//r), 4, 'an hour probes every chunk');
	cmp_ok(chunks_read($hour), '<=', 2, 'but not with the condition repeated');
	my ($repeated) = $skipping->{code} =~ /WHERE (.*);/s;
	my @hours = map {
		[
			$repeated =~ s/:'since'/($_ - interval '1 hour')/gr =~ s/:'until'/($_)/gr,
			"at BETWEEN $_ - interval '1 hour' AND $_"
		]
	} map { "timestamptz '$yesterday $_'" } qw(00:00 00:00:00.0001 01:00 01:00:00.0001);
	$twin->agrees('SELECT', 'the repeated condition', @hours);

	sql($node, "ALTER DATABASE postgres RESET $exclusion");
	answers($node, "SELECT count(*) FROM ($page) p",
		0, 'the trap: without the setting, it is empty');
	is(chunks_read("SELECT FROM readings WHERE id = $ids[0]::ulid"), 1, 'a lookup reads one chunk');
	is(chunks_read("SELECT FROM readings WHERE $one_hour"), 1, 'so does a constant time');

	my $safe_range = 'id BETWEEN %1$s AND %2$s AND id <> %1$s';
	my @across = map { $twin->with_ids('id > %s AND id < %s', @ids[ $_, $_ + 4 ]) } 0 .. 3;
	agrees_compressed_or_not($twin, 'readings', $twin->time_conditions, $twin->id_conditions,
		$twin->with_id_pairs($safe_range),
		@across, @hours);
}

{
	sql($node,
		$ulid_table->{code} =~ s/^ALTER DATABASE.*//mr =~ s/readings/obvious/gr =~
		  s/ulid_partition_time/ulid_timestamp/r);
	my $twin = Twin->new($node, 'obvious', 'ulid');
	my ($below, $x) = ($twin->edge_ids)[ 4, 6 ];
	answers(
		$node, "SELECT count(*) FROM obvious WHERE id = ${below}::ulid;
		DELETE FROM obvious WHERE id >= ${x}::ulid;
		SELECT count(*) FROM obvious WHERE id = ${below}::ulid",
		"1\n0", 'the trap: with ulid_timestamp, DELETE takes a row below its bound');
}

{
	sql($node, q{TRUNCATE readings;
		INSERT INTO readings (id, sensor)
		SELECT gen_ulid_v7(now() - age * interval '1 day'), age
		FROM unnest('{0,28,32,40}'::int[]) age});
	sql($node, policy_call('readings', 'retention'));
	answers($node, 'SELECT sensor FROM readings ORDER BY 1',
		"0\n28", 'retention drops the old days');

	sql($node, policy_call('readings', 'compression'));
	is(compressed('readings'), '0|2', 'the compression policy leaves new chunks');
	sql($node,
		q{UPDATE _timescaledb_catalog.chunk SET creation_time = now() - interval '8 days';}
		  . policy_call('readings', 'compression'));
	is(compressed('readings'), '2|2', 'and takes those of over a week');

	sql($node, q{SELECT remove_compression_policy('readings');
		SELECT add_compression_policy('readings', compress_after => interval '7 days')});
	like(
		sql_error($node, policy_call('readings', 'compression')),
		qr/case not found/,
		'the trap: compress_after fails when it runs');
}

{
	my ($table, $daily) = section('A hypertable on a flake');
	run_example($node, 'postgres', $table);
	my $twin = Twin->new($node, 'clicks', 'ulid_flake');
	is(chunks_read("SELECT FROM clicks WHERE $one_hour"), 1, 'flakes: an hour is in one chunk');
	agrees_compressed_or_not($twin, 'clicks', $twin->conditions);

	sql($node, q{TRUNCATE clicks;
		INSERT INTO clicks SELECT ulid_flake_lower_bound(now() - age * interval '1 day'), age
		FROM unnest('{0,5,9,28,32}'::int[]) age});
	run_example($node, 'postgres', $daily);
	answers($node, 'SELECT url FROM clicks ORDER BY id DESC', "0\n5\n9\n28", 'flakes: old days go');
	is(compressed('clicks'), '2|4', 'flakes: those of over a week are compressed');

	sql($node, q{SELECT add_retention_policy('clicks', drop_after => 30 * 86400000::bigint << 20)});
	like(
		sql_error($node, policy_call('clicks', 'retention')),
		qr/out of range/,
		'flakes: a retention policy fails');
}

{
	my ($recipe) = section('Continuous aggregates');
	run_example($node, 'postgres', $recipe);
	sql($node, q{
		CREATE TABLE views_twin AS SELECT at, (n % 3)::text AS page
		FROM generate_series(3, 48) n, unnest('{-1 ms,-1 us,0,1 ms,30 min}'::interval[]) step,
			LATERAL (SELECT date_trunc('hour', now()) - n * interval '1 hour' + step) t (at);
		INSERT INTO views SELECT gen_ulid_v7(at), page FROM views_twin;}
		  . policy_call('hourly_views', 'refresh'));
	answers(
		$node,
		'TABLE hourly_views ORDER BY 1, 2',
		sql($node,
			q{SELECT date_trunc('hour', at), page, count(*) FROM views_twin
			GROUP BY 1, 2 ORDER BY 1, 2}
		),
		'the continuous aggregate has the hours of a plain table');
	answers(
		$node, q{INSERT INTO views DEFAULT VALUES;
		SELECT count(*) FROM views WHERE id >= to_uuidv7_boundary(now() - interval '1 min')},
		1, 'TimescaleDB reads the time of a new id');

	like(sql_error($node, $_), qr/not a version 7 UUID/, "refused: $_")
	  for 'INSERT INTO views VALUES (ulid_lower_bound(now()))',
	  "SELECT FROM views WHERE id >= ulid_lower_bound('$yesterday')::uuid";
	like(
		sql_error(
			$node, q{CREATE MATERIALIZED VIEW refused WITH (timescaledb.continuous) AS
			SELECT time_bucket('1 hour', ulid_partition_time(id)) FROM readings GROUP BY 1}),
		qr/custom partitioning functions not supported/,
		'refused: an aggregate over a partition function');

	# Our bounds must not be among those that it refuses, however they reach it.
	sql($node, 'CREATE TABLE plain AS TABLE views; ALTER TABLE views ADD CHECK (uuid_is_v7(id))');
	my $hour = sql($node, q{SELECT date_trunc('hour', now()) - interval '30 hours'});
	my @times =
	  ('ulid_timestamp(id::ulid)', major($node) >= 18 ? 'uuid_extract_timestamp(id)' : ());
	for my $source (
		'views',
		'views JOIN plain USING (id)',
		'(TABLE views UNION ALL SELECT * FROM plain WHERE false) u',
		'(SELECT DISTINCT id FROM views) d')
	{
		my @tests = map { ("@ $_ timestamptz '$hour'", "@ $_ timestamptz '$hour' + interval '0'") }
		  qw(< <= = >= >);
		my $counts = sub {
			my ($from, $time) = @_;
			return sql($node, join ';',
				map { "SELECT count(*) FROM $from WHERE " . s/@/$time/r } @tests);
		};
		my $expected = $counts->(
			q{(SELECT date_trunc('ms', at) AS at FROM views_twin UNION ALL SELECT now()) t}, 'at');
		is($counts->($source, $_), $expected, "$_ in $source") for @times;
	}
	cmp_ok(chunks_read("SELECT FROM views WHERE $times[0] = '$hour'"),
		'<=', 2, 'a constant time chooses the chunks of a uuid key');
	answers(
		$node, "SELECT count(*) FROM views WHERE id::ulid >= timestamptz '-infinity';
		SELECT count(*) FROM views WHERE id::ulid IN (ulid_lower_bound('$hour'), ulid_upper_bound('$hour'));
		SELECT count(*) FROM views WHERE id::ulid = ulid_lower_bound('$hour')",
		sql($node, 'SELECT count(*) FROM plain') . "\n0\n0",
		'a cast takes any id');

	# The first microsecond of 2026.
	my $id = '019b76da-a800-7000-8000-00000000000';
	answers(
		$node,
		"TRUNCATE views;
		INSERT INTO views SELECT ('$id' || n)::uuid FROM generate_series(1, 3) n;
		SELECT count(*) FROM views WHERE id > '${id}1' AND id < '${id}3';
		SELECT count(*) FROM views WHERE id >= '${id}3'",
		"0\n3", 'the trap: on a uuid key, two ranges of one row give none and three');
}

# A batch has 1000 rows, and these 31 lie in one of 44.  It can be found by whichever
# column the chunk is ordered by.
for my $order (qw(created_at id))
{
	sql($node, "CREATE TABLE by_$order (ts timestamptz NOT NULL, id ulid,
			created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED);
		SELECT create_hypertable('by_$order', by_range('ts', interval '1 day'));
		ALTER TABLE by_$order SET (timescaledb.compress, timescaledb.compress_orderby = '$order');
		INSERT INTO by_$order SELECT t, gen_ulid_v7(t)
		FROM generate_series(timestamptz '2026-01-02', '2026-01-02 23:59:59', '2 s') t;
		SELECT compress_chunk(chunk) FROM show_chunks('by_$order') chunk");
	my $minute = "by_$order WHERE created_at BETWEEN '2026-01-02 10:00' AND '2026-01-02 10:01'";
	like(
		sql($node, "LOAD 'ulid'; EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF) SELECT * FROM $minute"),
		qr/rows=31\b.* on \w*compress\w* [(]actual rows=1\b/s,
		"a filter on a stored time reads one batch of a chunk ordered by $order");
	like(
		sql($node, "LOAD 'ulid'; EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF) DELETE FROM $minute"),
		qr/Batches decompressed: 1$/m,
		'and a DELETE decompresses one');
}

ran_every_example('timescaledb');
done_testing();
