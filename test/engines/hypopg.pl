# A hypothetical index on an id's time is weighed, whichever library is loaded first.

use strict;
use warnings;

use Engine qw(require_engine);
use Test::More;
use UlidTest qw(start_node sql);

require_engine('hypopg');
my $node = start_node('hypopg');
sql($node, q{CREATE EXTENSION hypopg; CREATE TABLE events AS
	SELECT gen_ulid(to_timestamp(n)) AS id FROM generate_series(1, 10000) n; ANALYZE events});

for my $first (qw(hypopg ulid))
{
	like(
		sql($node, "LOAD '$first'; LOAD 'hypopg'; LOAD 'ulid';
			SELECT FROM hypopg_create_index('CREATE INDEX ON events (ulid_timestamp(id))');
			EXPLAIN SELECT * FROM events WHERE ulid_timestamp(id) BETWEEN '1970-01-01' AND '1970-01-01 00:00:05'"
		),
		qr/Index Cond: [(]+ulid_timestamp/,
		"$first is loaded first");
}

done_testing();
