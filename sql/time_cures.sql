-- Cases where docs/troubleshooting.md says that a query by time is slow, each followed by its cure.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL enable_bitmapscan = off;
SET LOCAL jit = off;

-- Row n is of minute n.
CREATE TABLE t AS
	SELECT ulid_lower_bound(at) AS id, ulid_lower_bound(at)::uuid AS uuid, ulid_flake_lower_bound(at)::bigint AS flake, n
	FROM generate_series(1, 10000) n, LATERAL (SELECT timestamptz '2026-01-01' + n * interval '1 min') s (at);
CREATE INDEX ON t (id);
CREATE INDEX ON t (uuid);
CREATE INDEX ON t (flake);
CREATE TABLE moments AS SELECT ulid_timestamp(id) AS at FROM t WHERE n < 50;
ANALYZE t, moments;

SELECT nodes('SELECT n FROM t ' || rest) FROM unnest(ARRAY[
	$$WHERE ulid_timestamp(id) = ANY ('{2026-01-02, 2026-01-03}'::text[]::timestamptz[])$$,
	$$WHERE ulid_timestamp(id) IN (SELECT unnest('{2026-01-02, 2026-01-03}'::text[]::timestamptz[]))$$,
	$$WHERE ulid_timestamp(id) >= ANY ('{2026-01-07 22:00, 2026-01-08}')$$,
	$$WHERE ulid_timestamp(id) >= least(timestamptz '2026-01-07 22:00', '2026-01-08')$$,
	$$WHERE ulid_flake_timestamp(flake::ulid_flake) < '2026-01-01 01:00'$$,
	$$WHERE flake < ulid_flake_lower_bound('2026-01-01 01:00')::bigint$$,
	$$WHERE id::timestamp < '2026-01-01 01:00'$$,
	$$WHERE id::timestamptz < '2026-01-01 01:00'$$,
	'ORDER BY uuid::ulid LIMIT 1',
	'ORDER BY uuid LIMIT 1']) rest;

-- The join has 49 rows.
SELECT (plan_of('SELECT FROM t JOIN moments ON ulid_timestamp(id) = at')->'Plan Rows')::int > 1000;
CREATE STATISTICS times ON (ulid_timestamp(id)) FROM t;
ANALYZE t;
SELECT plan_of('SELECT FROM t JOIN moments ON ulid_timestamp(id) = at')->'Plan Rows';

-- The first index is not in order of (time, tenant).  The second has a tenant's rows in order.
CREATE TABLE owned AS SELECT id, n % 10 AS tenant FROM t;
CREATE INDEX id_first ON owned (id, tenant);
ANALYZE owned;
SELECT nodes('SELECT id FROM owned ORDER BY ulid_timestamp(id), tenant LIMIT 5');
DROP INDEX id_first;
CREATE INDEX tenant_first ON owned (tenant, id);
SELECT nodes('SELECT id FROM owned WHERE tenant = 3 ORDER BY ulid_timestamp(id) LIMIT 5');

-- These rows share one time.  Out of order, nearly each is on another page than the last.
CREATE TABLE shuffled AS SELECT ulid_from_parts('2026-01-01', substr(sha256(int4send(n)), 1, 10)) AS id, n FROM t;
CREATE TABLE sorted AS TABLE shuffled ORDER BY id;
CREATE INDEX ON shuffled (id);
CREATE INDEX ON sorted (id);
SET LOCAL enable_seqscan = off;
SELECT name, (plan->'Shared Hit Blocks')::int + (plan->'Shared Read Blocks')::int > 5000
FROM unnest('{shuffled, sorted}'::text[]) name,
	plan_of(format($$SELECT n FROM %s WHERE ulid_timestamp(id) = '2026-01-01'$$, name), ', ANALYZE, BUFFERS') plan;
RESET enable_seqscan;

-- Of two partitions, the first query reads both, and the second only one.
CREATE TABLE halves (id ulid PRIMARY KEY, n int) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF halves FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-04'));
CREATE TABLE late PARTITION OF halves FOR VALUES FROM (ulid_lower_bound('2026-01-04')) TO (MAXVALUE);
INSERT INTO halves SELECT id, n FROM t;
ANALYZE halves;
SELECT nodes(query) FROM unnest(ARRAY[
	$$SELECT n FROM (SELECT n, ulid_timestamp(id) AS at FROM halves UNION ALL SELECT 0, now()) u WHERE at < '2026-01-01 01:00'$$,
	$$SELECT n FROM halves WHERE ulid_timestamp(id) < '2026-01-01 01:00'$$]) query;

-- Every third id is of version 4, and so seems to be far in the future.  The newest rows lie behind those.
UPDATE t SET uuid = CASE WHEN n % 3 = 0 THEN overlay(md5(n::text) PLACING '4' FROM 13)::uuid
	ELSE gen_ulid_v7(now() - n * interval '1 min')::uuid END;
ANALYZE t;
CREATE FUNCTION skipped(test text) RETURNS int LANGUAGE sql AS $$
	SELECT coalesce(sum(r::int), 0) FROM jsonb_path_query(plan_of(
		format('SELECT n FROM t WHERE %s ORDER BY ulid_timestamp(uuid::ulid) DESC LIMIT 20', test), ', ANALYZE'),
		'strict $.**."Rows Removed by Filter"') r $$;
SELECT skipped('uuid_is_v7(uuid)') > 3000, skipped('uuid_is_v7(uuid) AND ulid_timestamp(uuid::ulid) <= now()');
CREATE INDEX ON t (uuid) WHERE uuid_is_v7(uuid);
SELECT skipped('uuid_is_v7(uuid)');
ROLLBACK;
