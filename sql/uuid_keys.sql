-- A uuid key is found by the text of a ULID.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET LOCAL jit = off;
SET LOCAL enable_bitmapscan = off;

-- Row n is of minute n.  "first" and "second" are the ids of rows 0 and 1.
CREATE TABLE t (id uuid PRIMARY KEY, n int);
INSERT INTO t SELECT ulid_lower_bound(timestamptz '2026-01-01' + n * interval '1 min'), n FROM generate_series(0, 1999) n;
CREATE TABLE p (LIKE t INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF p FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-02'));
CREATE TABLE late PARTITION OF p FOR VALUES FROM (ulid_lower_bound('2026-01-02')) TO (MAXVALUE);
INSERT INTO p TABLE t;
ANALYZE t, p;
\set first 01KDVDNA000000000000000000
\set second 01KDVDQ4K00000000000000000

-- The plan, whether it has a filter, its estimate and its rows.
CREATE FUNCTION found(query text) RETURNS text LANGUAGE sql AS $$
	SELECT concat_ws(' | ', nodes(query), plan_of(query) @? 'strict $.**.Filter', plan_of(query)->'Plan Rows',
		outcome(format('ARRAY(%s)', query))) $$;

SELECT found(format('SELECT n FROM %s WHERE ' || test, name, :'second', :'first'))
FROM unnest('{t, p}'::text[]) name, unnest(ARRAY['id::ulid = %L', '%L = id::ulid', '%L > id::ulid',
	'id::ulid IN (%L, %L)', 'id::ulid = ANY (ARRAY[%L, %L]::ulid[])']) WITH ORDINALITY l (test, i) ORDER BY name DESC, i;

SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE one AS SELECT n FROM t WHERE id::ulid = $1;
PREPARE some_of AS SELECT n FROM t WHERE id::ulid = ANY ($1);
SET LOCAL random_page_cost = 1;
SELECT nodes('EXECUTE one(NULL)'), nodes('EXECUTE some_of(NULL)');
EXECUTE one(:'second');
EXECUTE some_of(ARRAY[:'first', NULL, :'second']::ulid[]);

-- These are other tests: 1999, 1998, 0 and 2.
SELECT outcome(format('SELECT count(*) FROM t WHERE id::ulid ' || test, :'second', :'first'))
FROM unnest(ARRAY['<> %L', 'NOT IN (%L, %L)', '= ALL (ARRAY[%L, %L]::ulid[])', '<= ANY (ARRAY[%L, %L]::ulid[])']) test;

-- An index on the cast is still used.
ALTER TABLE t DROP CONSTRAINT t_pkey;
CREATE INDEX by_cast ON t ((id::ulid));
SELECT found(format('SELECT n FROM t WHERE ' || test, :'second', :'first')) FROM unnest(ARRAY['id::ulid = %L', 'id::ulid IN (%L, %L)']) test;

-- Each way to compare a cast finds its rows: 1, 2, 1, 2000 and 2000.
SELECT outcome(format('SELECT count(*) FROM p WHERE id::ulid ' || test, :'second', :'first'))
FROM unnest(ARRAY['= %L', 'IN (%L, %L)', '< %L', $$>= timestamptz '-infinity'$$, $$<= timestamptz 'infinity'$$]) test;
ROLLBACK;
