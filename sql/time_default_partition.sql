-- Older minor releases can lose a default partition's rows when they prune by bounds on its key.
-- None of these queries has a bound but those that we add, so all must be right on every release.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;

-- There is a row for each day from 1 to 10 January.  The default partition has the last six.
CALL run_both($$
	CREATE TABLE $type_days (id $type UNIQUE) PARTITION BY RANGE (id);
	CREATE TABLE $type_early PARTITION OF $type_days FOR VALUES FROM ($type_lower_bound('2026-01-01')) TO ($type_lower_bound('2026-01-05'));
	CREATE TABLE $type_rest PARTITION OF $type_days DEFAULT;
	INSERT INTO $type_days SELECT $type_lower_bound(date '2026-01-01' + n) FROM generate_series(0, 9) n;
	CREATE TABLE $type_all (id $type) PARTITION BY HASH (id);
	ALTER TABLE $type_all ATTACH PARTITION $type_days FOR VALUES WITH (MODULUS 1, REMAINDER 0);
	CREATE FUNCTION $type_rows() RETURNS SETOF $type_days STABLE LANGUAGE sql AS 'TABLE $type_days'$$);
CREATE TABLE two AS SELECT timestamptz '2026-01-02' AS a, timestamptz '2026-01-08' AS b;
ANALYZE two;
SET LOCAL enable_seqscan = off;
SET LOCAL jit = off;

-- 10 January.
SELECT both_outcomes($$SELECT max(id)::timestamptz FROM $type_days WHERE id::timestamptz < '2026-01-03' OR id::timestamptz > '2026-01-07'$$);

-- Each has two rows, wherever the table is.
SELECT both_outcomes(format($$SELECT count(*) FROM %s WHERE id IS NOT NULL AND id::timestamptz IN ('2026-01-02', '2026-01-08')$$, source))
FROM unnest(ARRAY['$type_days', '$type_all', '(TABLE $type_days UNION ALL SELECT NULL) u',
	'two, (SELECT DISTINCT * FROM $type_days) s', 'two, (SELECT DISTINCT * FROM $type_rows()) s']) source;

-- And whenever the times become known.
SELECT both_outcomes('SELECT count(*) FROM $type_days WHERE id IS NOT NULL AND id::timestamptz IN ((SELECT a FROM two), (SELECT b FROM two))');
SELECT both_outcomes('SELECT count(*) FROM two JOIN $type_days ON id::timestamptz IN (a, b) WHERE id IS NOT NULL');

-- The same with the operators for times.
SELECT count(*) FROM ulid_days WHERE id IS NOT NULL AND (id < timestamptz '2026-01-02' OR id > timestamptz '2026-01-09');

-- So it is in an EXISTS that is planned a second time, and in an INSERT that has ON CONFLICT.
\set ends 'id IS NOT NULL AND (id < timestamptz ''2026-01-02'' OR id > timestamptz ''2026-01-09'')'
CREATE TABLE every_day AS SELECT id FROM ulid_days;
SELECT count(*) FROM every_day e WHERE e.id IS NULL OR EXISTS (SELECT FROM ulid_days WHERE :ends AND id = e.id);
CREATE TABLE copied (id ulid PRIMARY KEY, is_end boolean);
WITH done AS (INSERT INTO copied SELECT id FROM ulid_days WHERE :ends ON CONFLICT DO NOTHING RETURNING 1) SELECT count(*) FROM done;

-- And where the operator is copied to a partitioned child, even with our planning off.
SET LOCAL ulid.enable_time_planning = off;
SELECT count(*) FROM ulid_all WHERE :ends;
SET LOCAL ulid.enable_time_planning = on;

-- A key of several columns is pruned wrongly even without IS NOT NULL.  Shop 3 has 1 and 2 January.
-- The default partition is added late, to show that nothing stale is remembered: 0, and then 2.
CREATE TABLE sales (shop int, id ulid) PARTITION BY RANGE (shop, id);
CREATE TABLE shop_2 PARTITION OF sales FOR VALUES FROM (2, MINVALUE) TO (2, MAXVALUE);
SELECT count(*) FROM sales WHERE shop = 3 AND ulid_timestamp(id) < '2026-01-03';
CREATE TABLE other_shops PARTITION OF sales DEFAULT;
INSERT INTO sales SELECT 3, id FROM every_day;
SELECT count(*) FROM sales WHERE shop = 3 AND ulid_timestamp(id) < '2026-01-03';

-- Where the id is not the key's last column, an ordinary partition can be lost too: 1.
CREATE TABLE pieces (id ulid, n int) PARTITION BY RANGE (id, n);
SELECT format('CREATE TABLE pieces_%s PARTITION OF pieces FOR VALUES FROM (%L, %1$s) TO (%3$L, %4$s)',
	n, ulid_upper_bound(date '2026-01-01' + greatest(n - 1, 0)), ulid_upper_bound(date '2026-01-01' + n), n + 1)
FROM generate_series(0, 3) n \gexec
INSERT INTO pieces VALUES (ulid_upper_bound('2026-01-01'), 5);
SELECT count(*) FROM pieces WHERE ulid_timestamp(id) <= '2026-01-01';

-- ON CONFLICT still finds an index whose predicate has such an operator.
CREATE UNIQUE INDEX ON ulid_days (id) WHERE id > timestamptz '2026-01-05';
ALTER TABLE ulid_days DROP CONSTRAINT ulid_days_id_key;
INSERT INTO ulid_days VALUES (ulid_lower_bound('2026-01-10')) ON CONFLICT (id) WHERE id > timestamptz '2026-01-05' DO NOTHING;

-- This leaves 2 to 7 January.
DELETE FROM ulid_days WHERE id IS NOT NULL AND NOT ulid_timestamp(id) BETWEEN '2026-01-02' AND '2026-01-07';
SELECT count(*) FROM ulid_days;
ROLLBACK;

-- Looking for default partitions locks nothing.  Only the later year is locked, and it is pruned by time.
CREATE TABLE years (id ulid) PARTITION BY RANGE (id);
CREATE TABLE year_2025 PARTITION OF years FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-01')) PARTITION BY HASH (id);
CREATE TABLE year_2026 PARTITION OF years FOR VALUES FROM (ulid_lower_bound('2026-01-01')) TO (MAXVALUE) PARTITION BY HASH (id);
BEGIN;
SELECT count(*) FROM years WHERE ulid_timestamp(id) > '2026-06-01';
SELECT relation::regclass::text FROM pg_locks WHERE pid = pg_backend_pid() AND relation::regclass::text ~ '^year' ORDER BY 1;
COMMIT;
DROP TABLE years;
