-- With ulid.enable_time_planning off, plans are PostgreSQL's own, and the rows are the same.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET LOCAL jit = off;
SET LOCAL enable_bitmapscan = off;

-- Row n is of hour n.
CREATE TABLE t (id ulid PRIMARY KEY, n int, at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)));
CREATE TABLE p (LIKE t INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF p FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-02-01'));
CREATE TABLE late PARTITION OF p FOR VALUES FROM (ulid_lower_bound('2026-02-01')) TO (MAXVALUE);
CREATE INDEX ON p (ulid_timestamp(id));
INSERT INTO t SELECT ulid_lower_bound(timestamptz '2026-01-01' + n * interval '1 hour'), n FROM generate_series(0, 1999) n;
INSERT INTO p SELECT id, n FROM t;
ANALYZE t, p;

CREATE VIEW plans AS SELECT what, regexp_replace(nodes(query), '(early|late)_\w+', '\1', 'g')
	|| CASE WHEN plan_of(query)::text ~ 'Merge Append' THEN ', merged' ELSE '' END AS nodes, outcome(query)
FROM (VALUES
	('filter', $$SELECT sum(n) FROM t WHERE at < '2026-01-01 04:00'$$),
	('operator', $$SELECT sum(n) FROM t WHERE id < timestamp '2026-01-01 04:00'$$),
	('order', 'SELECT n FROM t ORDER BY at DESC LIMIT 1'),
	('pruning', $$SELECT sum(n) FROM p WHERE ulid_timestamp(id) = '2026-01-02'$$),
	('partitions in order', 'SELECT n FROM p ORDER BY ulid_timestamp(id) LIMIT 1'),
	('constant', $$SELECT sum(n) FROM t WHERE id < timestamptz '2026-01-01 04:00'$$)) q (what, query);
TABLE plans;
PREPARE kept AS SELECT n FROM t ORDER BY at LIMIT 1;
EXECUTE kept;

-- A plan that was kept stays.
SET LOCAL ulid.enable_time_planning = off;
TABLE plans;
SELECT nodes('EXECUTE kept');

-- No bound appears in a partition's copy of a condition either.
SELECT jsonb_path_query(plan_of($$SELECT n FROM p WHERE id < timestamptz '2026-01-02'$$), 'strict $.**.Filter');

CREATE FUNCTION setting_shown() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	plan json;
BEGIN
	EXECUTE 'EXPLAIN (SETTINGS, FORMAT JSON) SELECT' INTO plan;
	RETURN plan->0->'Settings'->>'ulid.enable_time_planning';
END $$;
SELECT setting_shown();

-- An index's predicate is still recognised, though it was simplified with the setting on: 1 and 1.
SET LOCAL ulid.enable_time_planning = on;
CREATE UNIQUE INDEX ON t (n) WHERE id >= timestamptz '2026-01-02';
SELECT count(*) FROM t WHERE n = 99;
SET LOCAL ulid.enable_time_planning = off;
INSERT INTO t VALUES (ulid_lower_bound('2027-01-01'), 99) ON CONFLICT (n) WHERE id >= timestamptz '2026-01-02' DO NOTHING;
SELECT count(*) FROM t WHERE n = 99;

-- So is a predicate that the target only implies, and an index on a comparison: 1, 2 and 2.
INSERT INTO t VALUES (ulid_lower_bound('2027-01-01'), 99) ON CONFLICT (n) WHERE id >= timestamptz '2026-01-03' DO NOTHING;
SELECT count(*) FROM t WHERE n = 99;
CREATE TABLE sides (link text);
CREATE UNIQUE INDEX ON sides ((link::ulid < timestamptz '2026-01-02'));
INSERT INTO sides SELECT id FROM t ON CONFLICT ((link::ulid < timestamptz '2026-01-02')) DO NOTHING;
SELECT count(*) FROM sides;
SET LOCAL ulid.enable_time_planning = on;
INSERT INTO sides SELECT id FROM t ON CONFLICT ((link::ulid < timestamptz '2026-01-02')) DO NOTHING;
SELECT count(*) FROM sides;

-- With the setting on, a query matches any index that has such a comparison in it.
CREATE UNIQUE INDEX negated ON t (n, (NOT id >= timestamptz '2026-01-02'));
INSERT INTO t VALUES (ulid_lower_bound('2020-01-01'), 1) ON CONFLICT (n, (NOT id >= timestamptz '2026-01-02')) DO NOTHING;
CREATE INDEX newer ON t ((CASE WHEN id >= timestamptz '2026-01-02' THEN n END));
SELECT nodes($$SELECT FROM t WHERE CASE WHEN id >= timestamptz '2026-01-02' THEN n END = 99$$);
ROLLBACK;
