-- A stored time is computed from the id, so that a scan can read an index alone.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SET max_parallel_workers_per_gather = 0;
SET jit = off;

-- Row n is of minute n.
CREATE TABLE t (id ulid PRIMARY KEY, k int, n int, at timestamptz(3) GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)))
	WITH (fillfactor = 10);
INSERT INTO t SELECT ulid_lower_bound(timestamptz '2026-01-01' + n * interval '1 min'), n % 10, n FROM generate_series(0, 1999) n;
CREATE INDEX by_k ON t (k, id);
VACUUM ANALYZE t;

-- Nothing is left in the plan of the paths that carry the scan.
EXPLAIN (COSTS OFF, VERBOSE) SELECT at FROM t WHERE k = 1 AND date_part('hour', at) > 2 ORDER BY at LIMIT 2;
SELECT at FROM t WHERE k = 1 AND date_part('hour', at) > 2 ORDER BY at LIMIT 2;

-- Any other column, or the whole row, needs the table.
SELECT nodes(format('SELECT at, %s FROM t WHERE k = 1 ORDER BY at LIMIT 2', other)) FROM unnest('{n, t, ctid}'::text[]) other;

-- The result keeps the column's precision.
BEGIN;
CREATE TABLE copied AS SELECT at FROM t WHERE k = 1;
SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'copied'::regclass AND attnum = 1;
ROLLBACK;

-- A merge join goes back in the scan, and so does a cursor: 2 * 200 * 200 rows, then minutes 1, 11 and 1.
BEGIN;
SET LOCAL enable_hashjoin = off;
SET LOCAL enable_nestloop = off;
SET LOCAL enable_material = off;
SELECT nodes(query), outcome(query) FROM CAST('SELECT count(a.at - b.at) FROM t a JOIN t b USING (k) WHERE k < 2' AS text) query;
DECLARE minutes SCROLL CURSOR FOR SELECT at FROM t WHERE k = 1 ORDER BY at;
FETCH 2 minutes;
FETCH BACKWARD minutes;
ROLLBACK;

-- An outer join nulls the time: minute 1991, and NULL.
SELECT nodes(query) ~ 'Only', outcome(query)
FROM CAST('SELECT ARRAY(SELECT max(at) FROM (VALUES (1), (11)) v (k) LEFT JOIN t USING (k) GROUP BY k ORDER BY k)' AS text) query;

-- An anti join still probes the index for each row, and reads the table for a match.
SELECT nodes($$SELECT FROM generate_series(1, 20) g, LATERAL (SELECT now() + g * interval '1 day') s (due)
	WHERE NOT EXISTS (SELECT FROM t WHERE k = g AND at > due)$$);

-- Workers share such a scan, in order or not: minute 1999, and minute 1499.
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 2;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_index_scan_size = 0;
SET LOCAL enable_seqscan = off;
EXPLAIN (COSTS OFF) SELECT count(at) FROM t;
SELECT count(at), max(at) FROM t;
SELECT nodes(query), outcome(query || ' OFFSET 1499 LIMIT 1')
FROM CAST($$SELECT at FROM t WHERE md5(at::text) <> '' ORDER BY at$$ AS text) query;
ROLLBACK;

-- Reading the column needs no privilege on the id, nor on the function.
BEGIN;
CREATE ROLE regress_ulid_reader;
GRANT SELECT (k, at) ON t TO regress_ulid_reader;
SET LOCAL ROLE regress_ulid_reader;
SELECT nodes(query), outcome(query) FROM CAST('SELECT max(at) FROM t WHERE k = 1' AS text) query;
RESET ROLE;
REVOKE EXECUTE ON FUNCTION ulid_timestamp(ulid) FROM PUBLIC;
SET LOCAL ROLE regress_ulid_reader;
SELECT nodes(query), outcome(query) FROM CAST('SELECT max(at) FROM t WHERE k = 1' AS text) query;
ROLLBACK;

-- An index on an expression of the time reads the table.  The second hour has 60 rows on each day.
CREATE INDEX by_hour ON t ((extract(hour FROM at AT TIME ZONE 'UTC')::text::varchar), id);
SELECT nodes(query), outcome(query)
FROM CAST($$SELECT count(id) FROM t WHERE extract(hour FROM at AT TIME ZONE 'UTC')::text::varchar = '1'$$ AS text) query;
DROP INDEX by_hour;

-- A partition reads the table for the time, unless its index includes that.
CREATE TABLE p (LIKE t INCLUDING GENERATED INCLUDING CONSTRAINTS) PARTITION BY HASH (k);
CREATE TABLE p0 PARTITION OF p FOR VALUES WITH (MODULUS 1, REMAINDER 0) WITH (fillfactor = 10);
INSERT INTO p SELECT id, k, n FROM t;
CREATE INDEX ON p (id);
CREATE INDEX ON p (k, id) INCLUDE (at);
VACUUM ANALYZE p;
SELECT nodes('SELECT at FROM p ORDER BY at LIMIT 2'), nodes('SELECT at FROM p WHERE k = 1');

-- A count needs only the bounds, and not the column that they stand for.
SELECT nodes(format($$SELECT count(*) FROM %s WHERE at < '2026-01-01 05:00'$$, name)) FROM unnest('{t, p}'::text[]) name;
SELECT nodes($$SELECT count(*) FROM t WHERE at = '2026-01-01 05:00'$$);
DROP TABLE t, p;
