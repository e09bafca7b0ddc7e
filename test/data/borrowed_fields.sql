-- Queries that make the hook change every field that src/pg/planner/README lists.
BEGIN;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL min_parallel_index_scan_size = 0;
SET LOCAL enable_seqscan = on;
SET LOCAL enable_bitmapscan = on;

CREATE TABLE borrowed (id ulid PRIMARY KEY, k int, n int, at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)));
CREATE INDEX ON borrowed (k, id, n);
CREATE INDEX ON borrowed (n);
INSERT INTO borrowed SELECT ulid_lower_bound(to_timestamp(n)), n % 10, n FROM generate_series(1, 2000) n;
CREATE TABLE lenders AS SELECT 1 AS k, 5 AS n, to_timestamp(100) AS due;
ANALYZE borrowed, lenders;

-- Rows 1, 11, ... 91 pass each time.
SELECT count(*) FROM (SELECT b.n FROM borrowed b JOIN lenders USING (k) WHERE at < due ORDER BY at LIMIT 99) s;
SELECT count(*) FROM (SELECT at FROM borrowed WHERE k = 1 AND at < to_timestamp(100) ORDER BY at LIMIT 99) s;
SELECT count(b.n) FROM borrowed b, lenders l, lenders m WHERE b.k = l.k AND ulid_timestamp(id) < m.due;
SELECT count(*) FROM borrowed WHERE k = 1 AND at < to_timestamp(100);
ROLLBACK;
