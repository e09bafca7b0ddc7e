# The manual's recipes for a writable time column, and for a stale generated one.

use strict;
use warnings;

use Manual qw(examples run_example ran_every_example);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('time_column');
run_example($node, 'postgres', $_) for examples('docs/time.md', 'A writable column');

# The specification's example was made at 1469922850259.
my ($id, $time) = ('01ARZ3NDEKTSV4RRFFQ69G5FAV', '2016-07-30 23:54:10.259+00');
answers($node, "INSERT INTO notes VALUES ('$id') RETURNING created_at",
	$time, 'an id gives the time');
answers($node, 'INSERT INTO notes DEFAULT VALUES RETURNING now() - created_at < interval \'1 min\'',
	't', 'a row with neither is of now');
like(sql_error($node, "INSERT INTO notes VALUES (gen_ulid('$time'), now())"),
	qr/23514/, 'a time that differs from the id is refused');

sql($node, q{CREATE TABLE days (LIKE notes INCLUDING ALL) PARTITION BY RANGE (id);
	ALTER TABLE days ALTER id SET DEFAULT gen_ulid_v7();
	CREATE TABLE old_days PARTITION OF days FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2020-01-01'));
	CREATE TABLE new_days PARTITION OF days DEFAULT;
	CREATE TRIGGER tie_time BEFORE INSERT ON days FOR EACH ROW EXECUTE FUNCTION tie_time()});
answers(
	$node,
	"INSERT INTO days VALUES (gen_ulid_v7('$time')), (DEFAULT) RETURNING tableoid::regclass, created_at = '$time'",
	"old_days|t\nnew_days|f",
	'a partitioned table takes a backdated id');

# There are more rows than two batches hold, and each time is 3 ms before its id's.
sql($node, q{CREATE TABLE posts (id ulid PRIMARY KEY DEFAULT gen_ulid_v7(), n int,
		created_at timestamptz NOT NULL DEFAULT now());
	CREATE INDEX ON posts (created_at);
	INSERT INTO posts SELECT gen_ulid_v7(to_timestamp(n)), n, to_timestamp(n) - interval '3 ms'
	FROM generate_series(1, 2500) n; ANALYZE posts});
my ($distance, $steps) = examples('docs/time.md', 'For an existing table', 'sql existing-times');
run_example($node, 'postgres',
	{ %{$distance}, output => "     max\n--------------\n 00:00:00.003" });
run_example($node, 'postgres', $steps);
answers($node, 'SELECT count(*) FROM posts WHERE created_at = to_timestamp(n)',
	2500, 'every time has become that of its id');
like(
	sql($node, 'EXPLAIN SELECT * FROM posts ORDER BY created_at LIMIT 1'),
	qr/Index Scan using posts_pkey/,
	'and the key serves the column');
answers($node, "INSERT INTO posts (created_at) VALUES ('$time') RETURNING ulid_timestamp(id)",
	$time, 'which can still be set');

# Every other time is rounded up, through a parent whose column is plain.
sql($node, q{CREATE TABLE parent (id ulid);
	CREATE TABLE tasks (created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED,
		PRIMARY KEY (id)) INHERITS (parent);
	ALTER TABLE parent ADD created_at timestamptz;
	INSERT INTO tasks SELECT gen_ulid(to_timestamp(n / 2.0)) FROM generate_series(1, 1000) n;
	UPDATE parent SET created_at = created_at::timestamptz(0);
	ALTER DATABASE postgres SET enable_seqscan = off});
my ($stale) = examples('docs/troubleshooting.md', undef, 'sql stale-times');
run_example($node, 'postgres', { %{$stale}, output => " count\n-------\n" . sprintf '%6d', $_ })
  for 500, 0;

ran_every_example('existing-times');
ran_every_example('stale-times');
done_testing();
