-- Paths in order of time are right, and take nothing from the paths that core makes.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;

-- Row n is of minute n, and row 0 has no id.
CREATE TABLE t (id ulid UNIQUE, n int);
INSERT INTO t SELECT ulid_lower_bound(timestamptz '2026-01-01' + n * interval '1 min'), n FROM generate_series(1, 2000) n;
INSERT INTO t VALUES (NULL, 0);
ANALYZE t;

-- The index has two of the four orders.
SELECT direction, nodes(query), outcome(format('ARRAY(%s)', query))
FROM unnest('{ASC NULLS LAST, DESC NULLS FIRST, ASC NULLS FIRST, DESC NULLS LAST}'::text[]) direction,
	format('SELECT n FROM t ORDER BY ulid_timestamp(id) %s LIMIT 2', direction) query;

-- A join clause is still tested, though both sides are read in order: 2.
SELECT a.n FROM t a JOIN t b ON ulid_timestamp(a.id) = ulid_timestamp(b.id) AND a.n + b.n = 4;

-- Workers still scan the table.
SAVEPOINT serial;
SET LOCAL max_parallel_workers_per_gather = 2;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL random_page_cost = 1000;
SELECT nodes($$SELECT n FROM t WHERE md5(n::text) < '01' ORDER BY ulid_timestamp(id)$$) ~ 'Gather.*Seq Scan t';
ROLLBACK TO serial;

-- Four partitions of a day each, with 100 tenants.
CREATE TABLE p (id ulid PRIMARY KEY, tenant int, n int, pad text DEFAULT repeat('x', 100)) PARTITION BY RANGE (id);
DO $$ BEGIN
	FOR day IN 0..3 LOOP
		EXECUTE format('CREATE TABLE p%s PARTITION OF p FOR VALUES FROM (%L) TO (%L)', day,
			ulid_lower_bound(date '2026-01-01' + day), ulid_lower_bound(date '2026-01-02' + day));
	END LOOP;
END $$;
INSERT INTO p SELECT ulid_lower_bound(timestamptz '2026-01-01' + n * interval '1 min'), n % 100, n FROM generate_series(0, 5759) n;

-- This index is taller than the key, so its scans cost more to start.  They are still the cheaper.
CREATE INDEX ON p (tenant, id) INCLUDE (pad) WITH (fillfactor = 10);
ANALYZE p;
SELECT nodes('SELECT n FROM p WHERE tenant = 7 ORDER BY ulid_timestamp(id) DESC LIMIT 2');

-- Partitions are in no order of an operator family that sorts times backwards: the last three rows.
CREATE FUNCTION newest_first(timestamptz, timestamptz) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT timestamptz_cmp($2, $1)';
CREATE OPERATOR <<< (LEFTARG = timestamptz, RIGHTARG = timestamptz, FUNCTION = timestamptz_gt);
CREATE OPERATOR === (LEFTARG = timestamptz, RIGHTARG = timestamptz, FUNCTION = timestamptz_eq, MERGES);
CREATE OPERATOR CLASS newest_ops FOR TYPE timestamptz USING btree
	AS OPERATOR 1 <<<, OPERATOR 3 ===, FUNCTION 1 newest_first(timestamptz, timestamptz);
CREATE INDEX ON p (ulid_timestamp(id) newest_ops);
SELECT n FROM p ORDER BY ulid_timestamp(id) USING <<< LIMIT 3;

-- The newest row is in the default partition, which older minor releases could prune here.
CREATE TABLE open_ended (id ulid UNIQUE) PARTITION BY RANGE (id);
CREATE TABLE old PARTITION OF open_ended FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-02'));
CREATE TABLE recent PARTITION OF open_ended FOR VALUES FROM (ulid_lower_bound('2026-01-02')) TO (ulid_lower_bound('2026-01-05'));
CREATE TABLE rest PARTITION OF open_ended DEFAULT;
INSERT INTO open_ended SELECT id FROM p UNION ALL SELECT ulid_lower_bound('2030-01-01');
ANALYZE open_ended;
SELECT max(ulid_timestamp(id)) FROM open_ended WHERE ulid_timestamp(id) < '2026-01-02' OR ulid_timestamp(id) > '2026-01-03';

-- They could also prune it below a union, and where the test for NULL is below an OR.
SELECT max(ulid_timestamp(id)) FROM (TABLE open_ended UNION ALL TABLE old) u
WHERE ulid_timestamp(id) < '2026-01-02' OR ulid_timestamp(id) > '2026-01-03';
SELECT count(*) FILTER (WHERE id >= timestamptz '2030-01-01') FROM open_ended
WHERE (ulid_timestamp(id) < '2026-01-02' OR ulid_timestamp(id) > '2026-01-03')
	AND (ulid_timestamp(id) IS NOT NULL OR ulid_timestamp(id) < '2020-01-01');
ROLLBACK;
