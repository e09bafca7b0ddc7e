# docs/time.md: a virtual time column on a uuid key, with and without preloading.

use strict;
use warnings;

use Manual qw(examples run_example ran_every_example);
use Test::More;
use UlidTest qw(start_node sql answers major);

my $node = start_node('uuid_preload');
plan skip_all => 'needs PostgreSQL 18: virtual columns' if major($node) < 18;

my ($table, $preload) = examples('docs/time.md', 'On a `uuid` column', 'sql pg18');
my $query = q{SELECT count(*) FROM orders WHERE created_at >= '2026-01-31'};

run_example($node, 'postgres', $table);
sql($node, q{INSERT INTO orders
	SELECT gen_ulid_v7(t) FROM generate_series(timestamptz '2026-01-01', '2026-02-01', '10 min') t;
	ANALYZE orders});

like(sql($node, "EXPLAIN $query"), qr/Seq Scan/, 'without the library, the table is scanned');
answers($node, $query, 24 * 6 + 1, 'and the rows are right');

run_example($node, 'postgres', $preload);
like(sql($node, "EXPLAIN $query"), qr/Index Cond: \(id >=/, 'with it, a first query uses the key');
answers($node, $query, 24 * 6 + 1, 'and the rows are the same');

ran_every_example('pg18');
done_testing();
