-- Joins by time that need a bitmap scan read at most twice the pages that they do on a column.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;

CREATE TABLE twin WITH (fillfactor = 30) AS
	SELECT timestamptz '2026-01-01' + n * interval '1 min' AS at, n, n * 7 % 10007 AS owner FROM generate_series(1, 60000) n;
CREATE TABLE keyed WITH (fillfactor = 30) AS SELECT ulid_lower_bound(at) AS id, n, owner FROM twin;
CREATE TABLE shifts AS SELECT k, timestamptz '2026-01-01' + k * interval '6 hours' AS starts FROM generate_series(1, 48) k;
CREATE INDEX ON twin (owner);
CREATE INDEX ON keyed (owner);
ANALYZE twin, keyed, shifts;

-- The query has "@" for the time.
CREATE FUNCTION beside_twin(query text, OUT same_rows boolean, OUT few_pages boolean, OUT by_index boolean) LANGUAGE sql AS $$
	SELECT count(DISTINCT outcome(q)) = 1, max(pages) <= 2 * min(pages), bool_and(nodes(q) !~ 'Seq Scan (twin|keyed)')
	FROM unnest(ARRAY[replace(format(query, 'twin'), '@', 'at'), replace(format(query, 'keyed'), '@', 'ulid_timestamp(id)')]) q,
		plan_of(q, ', ANALYZE, BUFFERS') plan,
		LATERAL (SELECT (plan->'Shared Hit Blocks')::int + (plan->'Shared Read Blocks')::int) p (pages) $$;

SAVEPOINT unindexed;
CREATE INDEX ON twin (at);
CREATE INDEX ON keyed (id);
SELECT * FROM beside_twin($$SELECT sum(n) FROM shifts JOIN %s ON @ BETWEEN starts AND starts + interval '10 min' OR owner = k$$);
SELECT * FROM beside_twin($$SELECT sum(n) FROM shifts JOIN %s ON @ = starts OR owner = k$$);
SELECT * FROM beside_twin($$SELECT sum(n) FROM shifts JOIN %s ON @ IN (starts, starts + interval '3 hours')$$);

-- The bounds do not count beside their clause, so this is a third of the rows.
SELECT n->'Plan Rows' FROM plan_of('SELECT n FROM shifts JOIN keyed ON ulid_timestamp(id) < starts WHERE k = 1') p,
	jsonb_path_query(p, 'strict $.** ? (@."Relation Name" == "keyed")') n;
ROLLBACK TO unindexed;

-- BRIN is the cheaper only if the pages that many probes share are counted once.
CREATE INDEX ON twin USING brin (at) WITH (pages_per_range = 4);
CREATE INDEX ON keyed USING brin (id) WITH (pages_per_range = 4);
SELECT * FROM beside_twin($$SELECT sum(n) FROM shifts JOIN %s ON @ >= starts AND @ < starts + interval '10 min'$$);
ROLLBACK;

-- An OR across tables has an OR of its own inside, which core must be given flat: 1 and 1.
BEGIN;
CREATE TABLE outer_side (id ulid PRIMARY KEY, k int, n int, at timestamptz CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)));
INSERT INTO outer_side VALUES (ulid_lower_bound('2025-01-01'), 2, 2, '2025-01-01');
CREATE TABLE inner_side AS SELECT 2 AS k;
SELECT count(*) FROM outer_side a, inner_side b WHERE a.at > '2026-01-01' AND b.k = 1 OR (a.k = 1 AND a.n = 1 OR a.k = 2) AND b.k = 2;
SELECT count(*) FROM outer_side a, inner_side b WHERE (a.k = 1 OR a.n = 2) AND b.k = 2 OR a.at > '2026-01-01' AND b.k = 1;
ROLLBACK;

-- An OR across tables passes 300 events.  Its estimate is the same beside a join that the planner
-- removes, though newer minor releases then start their planning again.
BEGIN;
CREATE TABLE events AS SELECT ulid_lower_bound(to_timestamp(n)) AS id, n % 2 AS kind FROM generate_series(1, 10000) n;
CREATE TABLE kinds AS SELECT kind, kind = 0 AS is_old FROM generate_series(0, 1) kind;
ALTER TABLE kinds ADD PRIMARY KEY (kind);
ANALYZE events, kinds;
SELECT round((scan->>'Plan Rows')::int, -1)
FROM unnest(ARRAY['', 'LEFT JOIN kinds unused USING (kind)']) removed,
	plan_of(format($$SELECT id FROM events JOIN kinds k USING (kind) %s WHERE k.is_old AND ulid_timestamp(id) <= to_timestamp(100)
		OR NOT k.is_old AND ulid_timestamp(id) > to_timestamp(9800)$$, removed)) plan,
	jsonb_path_query(plan, 'strict $.** ? (@."Relation Name" == "events")') scan;
ROLLBACK;
