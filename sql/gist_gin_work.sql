-- GiST and GIN do little work for a search.  An index that is badly split still
-- finds the right rows, so these tests count pages, calls and WAL records.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET jit = off;
SET enable_seqscan = off;
SET enable_indexscan = off;
SELECT setseed(0.5);

-- In each shape, n numbers the ids in their order.  Those of a burst share a
-- millisecond, and differ only in their last bits.
CREATE TEMP TABLE ulid_shapes AS
	SELECT 'spread' AS shape, n, gen_ulid(timestamptz '2026-01-01' + n * interval '1 day') AS id FROM generate_series(1, 6000) n
	UNION ALL SELECT 'burst', n, gen_ulid_monotonic('2026-01-01') FROM generate_series(1, 6000) n;
CREATE TEMP TABLE ulid_flake_shapes AS
	SELECT 'spread' AS shape, n, ulid_flake_from_parts(timestamptz '2026-01-01' + n * interval '1 day', 0) AS id FROM generate_series(1, 6000) n
	UNION ALL SELECT 'burst', n, ulid_flake_from_parts('2026-01-01', n) FROM generate_series(1, 6000) n;

-- Makes the table "ids" and its index, which is built at once or filled by inserts.
CREATE FUNCTION pg_temp.fill(type text, shape text, method text, arrival text, built bool) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
	make_index text := 'CREATE INDEX ids_index ON ids USING ' || method;
	add_rows text := format('INSERT INTO ids SELECT id, n FROM %s_shapes WHERE shape = %L ORDER BY %s', type, shape, arrival);
BEGIN
	DROP TABLE IF EXISTS ids;
	EXECUTE format('CREATE TEMP TABLE ids (id %s, n int)', type);
	EXECUTE CASE WHEN built THEN add_rows || ';' || make_index ELSE make_index || ';' || add_rows END;
END $$;
SET client_min_messages = warning;

-- How many pages of the index one search reads, on average over some of the ids.
CREATE FUNCTION pg_temp.pages(operator text, keys text) RETURNS numeric LANGUAGE plpgsql AS $$
BEGIN
	RETURN (SELECT round(((scan->>'Local Hit Blocks')::numeric + (scan->>'Local Read Blocks')::numeric)
			/ (scan->>'Actual Loops')::numeric, 1)
		FROM jsonb_path_query(plan_of(format('SELECT (SELECT count(*) FROM ids WHERE id %s k.id) FROM ids k WHERE %s', operator, keys),
			', ANALYZE, BUFFERS'), 'strict $.** ? (@."Node Type" == "Bitmap Index Scan")') scan);
END $$;

CREATE TEMP VIEW cases AS SELECT * FROM unnest('{ulid, ulid_flake}'::text[]) type, unnest('{spread, burst}'::text[]) shape;

-- A GiST index of this size has a root and some dozens of leaves.  If their ranges
-- do not overlap, a lookup reads two pages.  If splits are even, every leaf is about half
-- full or more, and holds over 100 ids.
SELECT type, shape, arrival, built, pg_temp.fill(type, shape, 'gist (id)', arrival, built),
	pg_temp.pages('=', 'n % 20 = 0') AS pages_read,
	pg_relation_size('ids_index'::text) / current_setting('block_size')::int < 6000 / 100 AS dense
FROM cases, (VALUES ('random()', true), ('random()', false), ('n', false), ('-n', false)) v (arrival, built)
ORDER BY type, shape, built, arrival COLLATE "C";

-- With nearly empty pages the tree has four levels, so inner pages are split too.
SELECT type, shape, pg_temp.fill(type, shape, 'gist (id) WITH (fillfactor = 10, buffering = on)', 'random()', true),
	pg_temp.pages('=', 'n % 20 = 0') AS pages_read
FROM cases ORDER BY type, shape;

-- A GIN search starts at its first match and stops after its last.  It reads the
-- metapage, the root and a leaf, and not the other leaves, of which there are over 10.
SELECT type, shape, pg_temp.fill(type, shape, 'gin (id)', 'random()', true),
	pg_relation_size('ids_index'::text) / current_setting('block_size')::int > 12 AS many_leaves,
	pg_temp.pages('<', 'n < 10'), pg_temp.pages('<=', 'n < 10'), pg_temp.pages('=', 'n % 20 = 0'),
	pg_temp.pages('>=', 'n > 5990'), pg_temp.pages('>', 'n > 5990')
FROM cases ORDER BY type, shape;

-- Both kinds of index are exact, so the operator is never called to recheck a row.
-- Beside a B-tree on another column, it is called for every row.
BEGIN;
SET LOCAL track_functions = 'all';
CREATE FUNCTION pg_temp.rechecks() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	function oid := (SELECT oprcode FROM pg_operator WHERE oid = '<=(ulid, ulid)'::regoperator);
	before bigint := coalesce(pg_stat_get_xact_function_calls(function), 0);
	rows bigint := (SELECT count(*) FROM ids WHERE id <= (SELECT id FROM ids WHERE n = 100));
BEGIN
	RETURN format('%s rows, %s calls', rows, coalesce(pg_stat_get_xact_function_calls(function), 0) - before);
END $$;
SELECT method, pg_temp.fill('ulid', 'burst', method, 'n', true), pg_temp.rechecks()
FROM unnest('{gist (id), gin (id), btree (n)}'::text[]) method;
ROLLBACK;

-- An id within a leaf's range leaves the parent alone.  So an insert writes two WAL
-- records, for the table and for the leaf.
CREATE TABLE logged WITH (autovacuum_enabled = off) AS SELECT id FROM ulid_shapes WHERE shape = 'spread';
CREATE INDEX ON logged USING gist (id) WITH (fillfactor = 50);
SELECT round((plan_of($$INSERT INTO logged SELECT id FROM ulid_shapes WHERE shape = 'spread' AND n % 10 = 0$$,
	', ANALYZE, WAL')->>'WAL Records')::numeric / 600);
DROP TABLE logged;

-- An operator that someone adds under a strategy number unknown to us is an error.
BEGIN;
CREATE OPERATOR ### (LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_eq);
ALTER OPERATOR FAMILY ulid_ops USING gist ADD OPERATOR 9 ### (ulid, ulid);
ALTER OPERATOR FAMILY ulid_ops USING gin ADD OPERATOR 9 ### (ulid, ulid);
SELECT method, pg_temp.fill('ulid', 'burst', method, 'n', true),
	outcome($$SELECT count(*) FROM ids WHERE id ### '00000000000000000000000000'$$)
FROM unnest('{gist (id), gin (id)}'::text[]) method;
ROLLBACK;
