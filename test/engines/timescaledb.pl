# docs/partitions.md, on TimescaleDB.

use strict;
use warnings;

use Engine qw(timescaledb_node);
use Manual qw(examples run_example ran_every_example);
use Test::More;
use Twin;
use UlidTest qw(sql sql_error answers);

my $node = timescaledb_node();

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

# Random conditions, each made of three of these.
sub combinations
{
	my ($count, @conditions) = @_;
	my @parts = grep { $_->[0] !~ /\$1/ } @conditions;
	my @forms = ('(%s) AND (%s) AND (%s)', '((%s) OR (%s)) AND (%s)', '(%s) AND (%s) OR (%s)');
	my @combined;

	srand 1;
	for my $n (1 .. $count)
	{
		my @chosen = map { $parts[ rand @parts ] } 1 .. 3;
		my $form = $forms[ $n % @forms ];
		push @combined,
		  [ sprintf($form, map { $_->[0] } @chosen), sprintf $form, map { $_->[1] } @chosen ];
	}
	return @combined;
}

# The twin's rows lie in four chunks.
sub agrees_compressed_or_not
{
	my ($twin, $table, @conditions) = @_;
	$twin->agrees($_, $table, @conditions) for qw(SELECT DELETE);
	$twin->sorts_alike($table);

	sql($node, "SELECT compress_chunk(chunk) FROM show_chunks('$table') chunk");
	is(compressed($table), '4|4', "$table: every chunk is compressed");
	$twin->agrees('SELECT', "$table, compressed", @conditions);

	# The last test below shows that TimescaleDB gets these wrong by itself.
	$twin->agrees(
		'DELETE',
		"$table, compressed",
		grep { $_->[0] !~ /created_at \S+ date / } @conditions);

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

{
	my ($table, $insert, $lookup) = section('A hypertable on a ulid');
	run_example($node, 'postgres', $table);
	run_example($node, 'postgres', $insert, '-v', 'id=01ARZ3NDEKTSV4RRFFQ69G5FAV');
	answers(
		$node,
		'SELECT created_at FROM readings; TRUNCATE readings',
		'2016-07-30 23:54:10.259+00',
		'an id is inserted with its time');
	my $twin = Twin->new($node, 'readings', 'ulid', created_at => 'at');

	my $id = sql($node, 'SELECT min(id) FROM readings');
	run_example($node, 'postgres', $lookup, '-v', "id=$id");
	my $query = $lookup->{code} =~ s/:'id'/'$id'/gr;
	like(sql($node, $query), qr/\A$id\|[^\n]*\z/, 'a lookup finds its row');
	is(chunks_read($query), 1, 'in one chunk');
	is(chunks_read('SELECT FROM readings WHERE ' . $one_hour =~ s/\bid\b/created_at/gr),
		1, 'an hour is in one chunk');

	my @conditions = $twin->conditions;
	push @conditions, map { [ $_->[0] =~ s/ulid_timestamp[(]id[)]/created_at/gr, @$_[ 1, 2 ] ] }
	  grep { $_->[0] =~ /ulid_timestamp/ } @conditions;
	agrees_compressed_or_not($twin, 'readings', @conditions, combinations(2000, @conditions));
}

{
	answers(
		$node, q{TRUNCATE readings; INSERT INTO readings (value) SELECT generate_series(1, 1000);
		SELECT count(DISTINCT id) FROM readings}, 1000, 'the two defaults agree');
	like(sql_error($node, q{INSERT INTO readings (id) VALUES (gen_ulid_v7('2026-01-01Z'))}),
		qr/23514/, 'an id without its time is refused');

	sql($node, q{TRUNCATE readings;
		INSERT INTO readings SELECT id, ulid_timestamp(id), age
		FROM unnest('{1,5,9,28,32}'::int[]) age, gen_ulid_v7(now() - age * interval '1 day') id;
		CREATE MATERIALIZED VIEW daily WITH (timescaledb.continuous) AS
			SELECT time_bucket('1 day', created_at) AS day, sum(value) FROM readings GROUP BY 1;
		SELECT add_retention_policy('readings', drop_after => interval '30 days');
		SELECT add_compression_policy('readings', compress_after => interval '7 days')});
	answers(
		$node, 'SELECT sum FROM daily ORDER BY day DESC',
		"1\n5\n9\n28\n32", 'a continuous aggregate has each day');
	sql($node, policy_call('readings', $_)) for qw(retention compression);
	answers(
		$node, 'SELECT value FROM readings ORDER BY 1',
		"1\n5\n9\n28", 'the retention policy drops the old days');
	is(compressed('readings'), '2|4', 'the compression policy takes those of over a week');
}

{
	my ($table, $daily) = section('A hypertable on a flake');
	run_example($node, 'postgres', $table);
	my $twin = Twin->new($node, 'clicks', 'ulid_flake');
	is(chunks_read('SELECT FROM clicks WHERE ' . $one_hour =~ s/\bid\b/$_/gr),
		1, "flakes: an hour of $_ is in one chunk")
	  for 'id', 'ulid_flake_timestamp(id)';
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

# A batch has 1000 rows, and these 31 lie in one of 44.  It can be found by whichever
# column the chunk is ordered by.
for my $order (qw(created_at id))
{
	sql($node, "CREATE TABLE by_$order (ts timestamptz NOT NULL, id ulid,
			created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED,
			CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id)));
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

answers(
	$node, q{CREATE TABLE no_ids (at timestamptz NOT NULL);
	SELECT FROM create_hypertable('no_ids', by_range('at', interval '1 day'));
	INSERT INTO no_ids VALUES ('2026-01-01');
	ALTER TABLE no_ids SET (timescaledb.compress);
	SELECT count(compress_chunk(chunk)) FROM show_chunks('no_ids') chunk;
	DELETE FROM no_ids WHERE at < date '2026-01-03';
	SELECT count(*) FROM no_ids},
	"1\n1", 'in a table with no ids, a DELETE by a date misses a compressed row');

ran_every_example('timescaledb');
done_testing();
