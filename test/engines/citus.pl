# docs/sharding.md: tables and queries on Citus, with a coordinator and two workers.

use strict;
use warnings;

use Engine qw(citus_cluster);
use Manual qw(examples run_example ran_every_example);
use Test::More;
use Twin qw(time_spellings);
use UlidTest qw(sql sql_error answers);

my ($coordinator) = citus_cluster();
my $page = 'docs/sharding.md';
my ($tables, $recent, $newest) = examples($page, 'Distributing by id', 'sql citus');
my ($by_tenant, $daily) =
  examples($page, 'Distributing by tenant, with daily partitions', 'sql citus');

run_example($coordinator, 'postgres', $_) for $tables, $recent, $newest, $by_tenant, $daily;
sql($coordinator, q{CREATE TABLE clicks (id ulid_flake PRIMARY KEY, total numeric);
	SELECT create_distributed_table('clicks', 'id')});

# What each shard that a query reaches does with it.  Without ANALYZE, Citus cannot
# show that for a parameter of our types.
sub shard_plans
{
	my ($query, $before) = @_;
	my $plan = sql($coordinator,
		"SET citus.explain_all_tasks = on; @{[ $before // '' ]} EXPLAIN ANALYZE $query");
	my (undef, @plans) = split /->  Task$/m, $plan;
	return @plans;
}

# The same for a statement with a parameter, once Citus may have a generic plan.
sub prepared_plans
{
	my ($query, $value) = @_;
	return shard_plans("EXECUTE q($value)", "PREPARE q AS $query;" . "EXECUTE q($value);" x 6);
}

sub searches
{
	my @plans = @_;
	return join ' ', map { /Index Cond: \(+id [<>=]/ && !/Seq Scan/ ? 'index' : 'scan' } @plans;
}

for ([qw(orders ulid uuid)], [qw(clicks ulid_flake bigint)])
{
	my ($table, $type, $plain) = @$_;
	my $twin = Twin->new($coordinator, $table, $type);
	$twin->agrees('SELECT', $table);

	# Citus refuses a DELETE that compares any timestamptz with a date or a timestamp.
	$twin->agrees('DELETE', $table, $twin->id_conditions,
		grep { $_->[0] !~ /^(?!id ).* (date|timestamp) '/ } $twin->time_conditions);

	sql($coordinator, "TRUNCATE $table CASCADE; INSERT INTO $table
		SELECT (now() - n * interval '1 min')::$type, n FROM generate_series(1, 100000) n;
		ANALYZE $table");
	answers(
		$coordinator,
		"SELECT count(*) FROM run_command_on_shards('$table', 'SELECT count(*) FROM %s')
		WHERE result::int BETWEEN 24000 AND 26000", 4, "$table: each shard has its share");

	my $id = sql($coordinator, "SELECT id FROM $table WHERE total = 500");
	my $select = "SELECT * FROM $table WHERE";
	is(searches(shard_plans("$select id = $_")), 'index', "$table: id = $_ reaches one shard")
	  for "'$id'", "'$id'::${type}::$plain";
	is(searches(prepared_plans("$select id = \$1::$_", "'$id'::$type")),
		'index', "$table: so does a $_ parameter")
	  for $type, $plain, $type eq 'ulid' ? 'varchar' : ();

	my $everywhere = join ' ', ('index') x 4;
	my $constant = sql($coordinator, q{SELECT format('timestamptz %L', now() - interval '1 hour')});
	for my $left (time_spellings($type))
	{
		my @conditions = (
			"$left >= $constant",
			"$left >= now() - interval '1 hour'",
			"$left >= current_date",
			"$left >= localtimestamp",
			"$left BETWEEN $constant AND now()",
			"$left >= (SELECT $constant)",
			"$left BETWEEN (SELECT $constant) AND (SELECT now())",
			"$left >= (SELECT min(at) FROM ${table}_twin) AND $left < current_date",
			$left eq 'id' ? () : ("$constant <= $left", "$left = $constant"));
		is(searches(shard_plans("$select $_")), $everywhere, "$table: each index serves $_")
		  for @conditions;
		is(searches(prepared_plans("$select $left >= \$1::timestamptz", $constant)),
			$everywhere, "$table: and $left with a parameter");
	}
}

sql($coordinator, q{INSERT INTO orders VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV', 0);
	INSERT INTO order_lines SELECT id, 1 FROM orders WHERE total < 100});
my $lookup = q{SELECT * FROM orders JOIN order_lines ON order_id = id
	WHERE id = '01ARZ3NDEKTSV4RRFFQ69G5FAV'};
is(scalar shard_plans($lookup), 1, 'a lookup with its children reaches one shard');
answers(
	$coordinator, $lookup,
	'01ARZ3NDEKTSV4RRFFQ69G5FAV|0|01ARZ3NDEKTSV4RRFFQ69G5FAV|1',
	'and finds them');
is(scalar(grep { /on orders_/ && /on order_lines_/ } shard_plans($lookup =~ s/WHERE.*//r)),
	4, 'a whole join is done on the shards');
like(sql_error($coordinator, 'INSERT INTO order_lines VALUES (gen_ulid(), 1)'),
	qr/23503/, 'the foreign key holds');
is( searches(shard_plans($recent->{code})),
	'index index index index',
	'the last hour is found by index');
is(scalar(grep { /Index Only Scan Backward/ } shard_plans($newest->{code})),
	4, 'the newest id is found by index');
is(scalar(grep { !/Limit/ } shard_plans('SELECT max(id) FROM orders')),
	4, 'the trap: max(id) reads every row');

like(
	sql_error(
		$coordinator, q{CREATE TABLE mixed (id uuid);
		SELECT create_distributed_table('mixed', 'id', colocate_with => 'orders')}),
	qr/cannot colocate/,
	'the trap: uuid is not co-located with ulid');
like(sql_error($coordinator, 'SELECT FROM clicks WHERE id = -5::bigint'),
	qr/22003/, 'the trap: a flake is not looked up by a negative number');
like(
	sql_error($coordinator, "ALTER TABLE clicks ALTER id $_"),
	qr/involving partition column/,
	"a distribution column refuses $_") for 'TYPE bigint', 'SET DEFAULT gen_ulid_flake()';
answers(
	$coordinator,
	q{SELECT FROM undistribute_table('clicks'); ALTER TABLE clicks ALTER id TYPE bigint;
	SELECT count(*) FROM clicks}, 100_000, 'until the table is undistributed');

# The row lies between midnight in Tokyo and midnight in UTC.
answers(
	$coordinator, q{SET TimeZone = 'Asia/Tokyo';
	INSERT INTO orders VALUES (gen_ulid_v7('2000-01-01 20:00+00'), -1);
	SELECT count(*) FROM orders WHERE id < timestamptz '2000-01-02';
	SELECT count(*) FROM orders WHERE id < date '2000-01-02'},
	"0\n1", q{the trap: a worker reads a date in its own zone});

my %partitioned = (events => 'ulid', flake_events => 'ulid_flake');
sql($coordinator,
	$by_tenant->{code} =~ s/events/flake_events/gr =~ s/ulid DEFAULT \w+\(\)/ulid_flake/r);
for my $table (sort keys %partitioned)
{
	my $type = $partitioned{$table};
	sql($coordinator,
		"SELECT create_time_partitions('$table', interval '1 day', now(), now() - interval '3 days')"
	);
	Twin->new($coordinator, $table, $type, tenant => 'row_number() OVER ()')
	  ->agrees('SELECT', $table);

	my ($plan, @others) = shard_plans(
		"SELECT * FROM $table WHERE tenant = 1 AND id >= current_date - 1 AND id < current_date");
	my %days = map { $_ => 1 } $plan =~ / on ${table}_p(\d+_\d+_\d+)/g;
	is(@others + keys %days, 1, "$table: a tenant's day is one partition of one shard");

	my $insert = "INSERT INTO $table SELECT days, (now() + days * interval '1 day')::$type
		FROM unnest('{%s}'::int[]) days;";
	sql($coordinator, "TRUNCATE $table; SELECT create_time_partitions('$table', interval '1 day',
		now() - interval '27 days', now() - interval '34 days');" . sprintf $insert, '-32,-28');
	sql($coordinator, $daily->{code} =~ s/events/$table/gr);
	answers(
		$coordinator, sprintf($insert, 2) . "SELECT tenant FROM $table ORDER BY id",
		"-28\n2", "$table: the daily job drops the old days and makes the next");
}

ran_every_example('citus');
done_testing();
