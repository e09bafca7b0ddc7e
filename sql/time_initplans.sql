-- A correlated subquery gets each outer row's values, whatever its plan.  By itself, PostgreSQL
-- loses them if the subquery's top node is an Append of one child, or a scan of another subquery.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET max_parallel_workers_per_gather = 0;
SET jit = off;

-- Row n is of day n, from 1 to 30 January.
CREATE TABLE days (id ulid PRIMARY KEY, n int, at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id))) WITH (fillfactor = 10);
INSERT INTO days SELECT gen_ulid_v7(date '2025-12-31' + n), n FROM generate_series(1, 30) n;
CREATE TABLE months (LIKE days INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE january PARTITION OF months FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-02-01'));
CREATE TABLE later PARTITION OF months FOR VALUES FROM (ulid_lower_bound('2026-02-01')) TO (MAXVALUE);
INSERT INTO months SELECT id, n FROM days;
VACUUM ANALYZE days, months;
SET enable_seqscan = off;
SET enable_bitmapscan = off;

CREATE FUNCTION pg_temp.counts(subquery text) RETURNS text LANGUAGE sql AS $$
	SELECT outcome(format('ARRAY(SELECT (SELECT count(x) FROM (%s OFFSET 0) s (x)) FROM generate_series(1, 3) o (k))', subquery)) $$;

-- Each is 1, 2, 3: with a time that is computed from the index, with one partition left
-- by pruning, and with one arm left of a UNION ALL.
SELECT pg_temp.counts($$SELECT at FROM days WHERE at <= (SELECT date '2025-12-31' + k) ORDER BY at$$);
SELECT pg_temp.counts($$SELECT n FROM months WHERE at < '2026-01-15' AND n <= (SELECT k)$$);
SELECT pg_temp.counts($$SELECT n FROM months WHERE id < timestamptz '2026-01-15' AND n <= (SELECT k)$$);
SELECT pg_temp.counts($$SELECT n FROM (SELECT n, at FROM days UNION ALL SELECT n, at FROM months
	WHERE id >= ulid_lower_bound('2026-02-01')) u WHERE at < '2026-01-15' AND n <= (SELECT k)$$);

-- A partition's path in order would also do away with a Sort above its Append.
SELECT pg_temp.counts($$SELECT n FROM months WHERE id < ulid_lower_bound('2026-01-15') AND n <= (SELECT k) ORDER BY at$$);

-- So would a subquery's, above the node that scans the subquery, which core removes in the same way.
CREATE TEMP TABLE repeated AS SELECT ulid_lower_bound(at) AS id FROM days, generate_series(1, 100) ORDER BY 1;
CREATE INDEX ON repeated (id);
CREATE STATISTICS pg_temp.times ON (ulid_timestamp(id)) FROM repeated;
VACUUM ANALYZE repeated;
SELECT pg_temp.counts($$SELECT at FROM (SELECT DISTINCT ulid_timestamp(id) AS at FROM repeated) d
	WHERE at <= (SELECT date '2025-12-31' + k) ORDER BY at$$);

-- The partitions' own order can turn a Merge Append into an Append of one partitioned child.
CREATE TABLE years (LIKE days INCLUDING GENERATED INCLUDING CONSTRAINTS) PARTITION BY RANGE (id);
CREATE TABLE all_years PARTITION OF years FOR VALUES FROM (MINVALUE) TO (MAXVALUE) PARTITION BY LIST ((n % 2));
CREATE TABLE even_days PARTITION OF all_years FOR VALUES IN (0);
CREATE TABLE odd_days PARTITION OF all_years FOR VALUES IN (1);
INSERT INTO years SELECT id, n FROM days;
CREATE INDEX ON years (at);
ANALYZE years;
SELECT pg_temp.counts($$SELECT at FROM years WHERE n <= (SELECT k) ORDER BY at$$);

-- An EXISTS may be planned a second time, for a hash table.
SELECT ARRAY(SELECT (SELECT count(*) FROM generate_series(1, 200) g WHERE g < 0 OR EXISTS (
		SELECT FROM months WHERE n = g AND n <= (SELECT k) AND id < timestamptz '2026-01-15'))
	FROM generate_series(1, 3) k);

-- A bound may prune another level than its own, since PostgreSQL pushes it into a subquery.
CREATE TEMP TABLE three AS SELECT generate_series(1, 3) AS k;
ANALYZE three;
SELECT outcome(format($$ARRAY(SELECT count(*) FILTER (WHERE n < k) + 1 FROM three, LATERAL (SELECT id, n FROM months WHERE n <> (SELECT k) ORDER BY id) s
	WHERE n <= k + 1 AND %s GROUP BY k ORDER BY k)$$, test))
FROM unnest(ARRAY[$$ulid_timestamp(id) < '2026-01-15'$$, $$id < timestamptz '2026-01-15'$$]) test;

-- The cure needs no id in the query.
SELECT pg_temp.counts($$SELECT n FROM years WHERE n % 2 = 0 AND n <= (SELECT 2 * k)$$);

-- A Merge Append of one child is removed too.
CREATE TABLE whole (id ulid PRIMARY KEY, n int) PARTITION BY HASH (id);
CREATE TABLE only_part PARTITION OF whole FOR VALUES WITH (MODULUS 1, REMAINDER 0);
INSERT INTO whole SELECT id, n FROM days;
SET enable_seqscan = on;
SET enable_sort = off;
SELECT pg_temp.counts($$SELECT n FROM whole WHERE n <= (SELECT k) ORDER BY ulid_timestamp(id)$$);
SET enable_seqscan = off;
RESET enable_sort;

-- The outer row may also be that of a recursive query: 1, 2, 3, 4.
WITH RECURSIVE r (k) AS (VALUES (1) UNION (WITH last AS MATERIALIZED (TABLE r)
	SELECT count(n)::int + 1 FROM (SELECT n FROM months WHERE at < '2026-01-04' AND n <= (SELECT max(k) FROM last) OFFSET 0) s))
SELECT array_agg(k) FROM r;

-- So an UPDATE stores the right values.
UPDATE days o SET n = (SELECT count(at) FROM (SELECT at FROM days WHERE at >= (SELECT o.at) ORDER BY at) s)
WHERE n > 27 RETURNING n;

-- Partitions are pruned in all such subqueries.  Only the first needs a Limit that the query lacks.
SELECT nodes(query), plan_of(query)::text ~ '"Limit"'
FROM unnest(ARRAY[
		$$SELECT n FROM months WHERE at < '2026-01-15' AND n <= (SELECT k)$$,
		$$SELECT sum(n) FROM months WHERE at < '2026-01-15' AND n <= (SELECT k)$$,
		$$SELECT n FROM months WHERE at < '2026-01-15' AND n <= k$$,
		$$SELECT n FROM months WHERE at < '2026-01-15' AND n <= (SELECT 1)$$]) subquery,
	format($$SELECT ARRAY(%s) FROM generate_series(1, 3) k$$, subquery) query;
DROP TABLE days, months, years, whole;
