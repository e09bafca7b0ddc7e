-- Queries that would give wrong rows if a test were taken for one of an id's time.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET enable_seqscan = off;
SET enable_sort = off;
SET jit = off;

-- Row n is of day n, and the other id is of 2030.
CREATE TABLE days (id ulid PRIMARY KEY, other ulid, n int);
INSERT INTO days SELECT gen_ulid_v7(timestamptz '2026-01-01' + n * interval '1 day'), gen_ulid_v7('2030-01-01'), n
FROM generate_series(1, 1000) n;
CREATE TABLE none (LIKE days);
CREATE TABLE one AS SELECT 1 AS k, timestamptz '2020-01-01' AS epoch;
ANALYZE days, one;

-- Only the second arm passes: 1000.
SELECT count(*) FROM (SELECT id, other, ulid_timestamp(other) AS c FROM days
	UNION ALL SELECT id, other, ulid_timestamp(id) FROM days) s WHERE c < '2029-01-01';

-- A volatile time or id is evaluated once for each row: 1000 rows and 1000 calls, thrice.
CREATE SEQUENCE ticks;
CREATE VIEW calls_since AS SELECT nextval('ticks') - setval('ticks', 1, false);
SET enable_indexscan = off;
SET enable_bitmapscan = off;
SELECT count(*) FROM days WHERE ulid_timestamp(id) = timestamptz '2026-01-01' + nextval('ticks') * interval '1 day';
TABLE calls_since;
SELECT count(*) FROM days WHERE ulid_starts_with(CASE WHEN nextval('ticks') > 0 THEN id END, '01');
TABLE calls_since;
SELECT count(*) FROM days WHERE ulid_timestamp(id) = '2020-01-01' OR nextval('ticks') > 0;
TABLE calls_since;

-- So it is beside a cursor, and in a correlated subquery.
SELECT count(*) FROM days WHERE (ulid_timestamp(id), n) < ('2020-01-01', 0) OR nextval('ticks') > 0;
TABLE calls_since;
SELECT count(*) FROM days WHERE ulid_timestamp(id) = ANY (ARRAY[timestamptz '2020-01-01', '2021-01-01'])
	OR (SELECT nextval('ticks') + n) > 0;
TABLE calls_since;

-- So it is above a union.
SELECT count(*) FROM (TABLE days UNION ALL TABLE none) s
WHERE ulid_timestamp(id) < '2020-01-01' OR nextval('ticks') > 0;
TABLE calls_since;

-- A cursor's id is not evaluated at all if the times differ.  A sample's qual is never dropped.
SELECT count(*) FROM days WHERE (ulid_timestamp(id), id) > ('2020-01-01', CASE WHEN nextval('ticks') > 0 THEN ulid_lower_bound('2020-01-01') END);
TABLE calls_since;
SELECT count(*) FROM days TABLESAMPLE BERNOULLI (100) WHERE ulid_timestamp(id) < '2020-01-01' OR (SELECT nextval('ticks') + n) > 0;
TABLE calls_since;

-- Two equal volatile quals are both evaluated: 2000 calls.
SELECT count(*) FROM days WHERE (id < now() - interval '100 years' OR nextval('ticks') > 0)
	AND (id < now() - interval '100 years' OR nextval('ticks') > 0);
TABLE calls_since;
SELECT count(*) FROM days WHERE (ulid_timestamp(id) < '2020-01-01' OR nextval('ticks') > 0)
	AND (ulid_timestamp(id) < '2020-01-01' OR nextval('ticks') > 0);
TABLE calls_since;
RESET enable_indexscan;
RESET enable_bitmapscan;

-- A join evaluates its subquery once, and gives row 1.
SELECT n FROM one, days WHERE ulid_timestamp(id) = (SELECT timestamptz '2026-01-02' + (nextval('ticks') * 0 + k - 1) * interval '1 day') AND n = 1;
TABLE calls_since;

-- An outer join keeps its left rows, whatever their time: 1000.
SELECT count(*) FROM one a CROSS JOIN days LEFT JOIN one b ON ulid_timestamp(id) < a.epoch;

-- Row 1 passes by one arm and row 1000 by the other, which says nothing of the id.
SELECT count(*) FROM days, one WHERE ulid_timestamp(id) < '2026-01-03' AND k = 1 OR n + k = 1001;

-- The same holds where the id is an expression, and not a column: 2.
SELECT count(*) FROM days, one WHERE ulid_starts_with(coalesce(id, other), '01') AND n = k OR n + k = 1001;

-- The bounds of a cursor let row 3 pass, but the cursor does not: 2, thrice.
SELECT count(*) FROM days WHERE ulid_timestamp(id) < '2020-01-01' OR (ulid_timestamp(id), n) < ('2026-01-04', 3);
SELECT count(*) FROM days, one WHERE (ulid_timestamp(id), n) < ('2026-01-04', 3) AND k = 1 OR n + k = 0;
SELECT count(*) FROM one, days WHERE (ulid_timestamp(id), n) < (epoch + interval '6 years 3 days', 3);

-- The outer join nulls the time, but not the id: rows 1 to 9, and 500.
SELECT count(*) FROM days LEFT JOIN LATERAL (SELECT ulid_timestamp(id) AS c FROM one) s ON n < 10
WHERE c < '2029-01-01' OR n = 500;

-- Grouping sets wrap the time, which the outer join nulls along with the id: rows 1 and 2.
SELECT count(*) FROM one LEFT JOIN (SELECT ulid_timestamp(id) AS c, n FROM days) s ON n > k - 1
WHERE c < '2026-01-04' OR k = 2 GROUP BY ROLLUP (c) HAVING GROUPING(c) = 1;

-- There, a time is not NULL just because a bound has left its row out: 0.
SELECT count(*) FROM one LEFT JOIN (SELECT ulid_timestamp(id) AS c, n FROM days) s ON n = k
WHERE c IS NULL GROUP BY ROLLUP (c);

-- Lateral arms give a time by another table's epoch, which is four years before the id's.
CREATE TABLE flakes AS SELECT ulid_flake_lower_bound('2030-01-01') AS id;
SELECT count(*) FROM days, one a LEFT JOIN (one b CROSS JOIN LATERAL (
		SELECT id, ulid_flake_timestamp(id, b.epoch) AS c FROM flakes
		UNION ALL SELECT id, ulid_flake_timestamp(id, b.epoch) FROM flakes) u) ON a.k = b.k
WHERE days.id >= u.c OR a.k = 2;

-- A test against the same row, and lists with another operator than "= ANY": 1000, 0 and 3.
SELECT count(*) FROM days WHERE ulid_timestamp(id) < ulid_timestamp(other);
SELECT count(*) FROM days WHERE ulid_timestamp(id) = ALL ('{2026-01-02, 2026-01-03}');
SELECT count(*) FROM days WHERE ulid_timestamp(id) <= ANY ('{2026-01-04, 2026-01-03}');

-- Bounds that changed with each row would only cost time.
SELECT plan_of('SELECT FROM days WHERE id < ulid_timestamp(other)')->>'Filter';

-- No id starts so, and the bounds would be NULL: 1000.
SELECT count(*) FROM days WHERE NOT ulid_starts_with(id, 'U');

-- The first arm tests the other table's id, which is no bound on its own: 1001.
SELECT count(*) FROM days a, LATERAL (SELECT ulid_timestamp(a.id) AS c FROM days UNION ALL SELECT ulid_timestamp(id) FROM days) s
WHERE a.n = 1 AND c = '2026-01-02';

-- A cursor's second column bounds the id only if it is the id: 2, and 2.
SELECT count(*) FROM days WHERE (ulid_timestamp(id), other) > ('2028-09-26', ulid_lower_bound('2029-01-01'));
SELECT count(*) FROM days, one WHERE (ulid_timestamp(id), id) < (epoch + interval '6 years 3 days', ulid_lower_bound(epoch));

-- Columns that are tied to something other than the key's time: each test passes the one row.
CREATE TABLE derived (id ulid PRIMARY KEY, other ulid,
	rounded timestamptz(0) GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
		CHECK (rounded IS NOT DISTINCT FROM ulid_timestamp(id)::timestamptz(0)),
	middle timestamptz GENERATED ALWAYS AS (ulid_partition_time(id)) STORED
		CHECK (middle IS NOT DISTINCT FROM ulid_partition_time(id)),
	of_other timestamptz GENERATED ALWAYS AS (ulid_timestamp(other)) STORED
		CHECK (of_other IS NOT DISTINCT FROM ulid_timestamp(other)),
	once timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
		CHECK (once IS NOT DISTINCT FROM ulid_timestamp(id)));
INSERT INTO derived VALUES (ulid_lower_bound('2026-01-01 00:00:00.7'), ulid_lower_bound('2030-01-01'));
SELECT count(*) FROM derived WHERE rounded = '2026-01-01 00:00:01' AND middle = '2026-01-01 00:00:00.7005'
	AND of_other = '2030-01-01' AND once = '2026-01-01 00:00:00.7';

-- This arm is given another table's time, but not its id: 1000.
SELECT count(j) FROM derived d, one, LATERAL (SELECT d.of_other AS c, k AS j FROM days UNION ALL SELECT now(), 1) s
WHERE c IN ('2030-01-01', '2031-01-01');

-- Version 18 removes one side of this join, whose bounds the query already has: 1.
SELECT count(*) FROM derived a JOIN derived b USING (id)
WHERE a.id >= '01KDVDNA000000000000000000' AND a.once >= '2026-01-01' AND b.id <= '01KDY020ZZZZZZZZZZZZZZZZZZ' AND b.once < '2026-01-02';

-- This index has all that the qual reads, but not the id behind one of its times.
CREATE TABLE covered (LIKE derived INCLUDING GENERATED INCLUDING CONSTRAINTS);
CREATE INDEX ON covered (id, of_other);
INSERT INTO covered SELECT id, other FROM derived;
SET enable_bitmapscan = off;
SELECT nodes(query) ~ 'Index Only Scan', outcome(query)
FROM CAST($$SELECT count(*) FROM (SELECT ulid_timestamp(id) AS c, of_other FROM covered UNION ALL SELECT now(), now()) s
	WHERE c < '2020-01-01' OR of_other = '2030-01-01'$$ AS text) query;
RESET enable_bitmapscan;

-- Nothing holds a foreign table's rows to its CHECK, alone or as a partition: 0, 1 and 1.
CREATE TABLE parent (id ulid, c timestamptz CHECK (c IS NOT DISTINCT FROM ulid_timestamp(id))) PARTITION BY RANGE (id);
SELECT count(*) FROM parent WHERE c < '2000-01-01';
CREATE EXTENSION file_fdw;
CREATE SERVER programs FOREIGN DATA WRAPPER file_fdw;
CREATE FOREIGN TABLE listed PARTITION OF parent FOR VALUES FROM (MINVALUE) TO (MAXVALUE)
	SERVER programs OPTIONS (program 'echo 01KDVDNA000000000000000000,1999-01-01', format 'csv');
SELECT count(*) FROM listed WHERE c < '2000-01-01';
SELECT count(*) FROM parent WHERE c < '2000-01-01';

-- A primary key rules out foreign partitions only once it is valid: 1.
ALTER TABLE parent ALTER id SET NOT NULL;
ALTER TABLE ONLY parent ADD PRIMARY KEY (id);
SELECT count(*) FROM parent WHERE c < '2000-01-01';

-- Within one millisecond, the ids are in the opposite order to x.
CREATE TABLE burst AS SELECT ulid_from_parts('2026-01-01', int2send(0::int2) || int8send(n)) AS id, 10 - n AS x, n % 2 AS k
FROM generate_series(1, 9) n;
CREATE INDEX ON burst (id, x);
SELECT ARRAY(SELECT x FROM burst ORDER BY ulid_timestamp(id), x);

-- So they are across partitions, which that millisecond spans.
CREATE TABLE halves (LIKE burst) PARTITION BY RANGE (id);
CREATE TABLE first_half PARTITION OF halves FOR VALUES FROM (MINVALUE) TO ('01KDVDNA000000000000000005');
CREATE TABLE second_half PARTITION OF halves FOR VALUES FROM ('01KDVDNA000000000000000005') TO (MAXVALUE);
INSERT INTO halves TABLE burst;
CREATE INDEX ON halves (ulid_timestamp(id), x);
SELECT ARRAY(SELECT x FROM halves ORDER BY ulid_timestamp(id), x);

-- A cursor skips the rows of its own millisecond that it has passed: this reads 3 of the 9.
SELECT (plan->'Actual Rows')::numeric::int, plan->'Rows Removed by Filter'
FROM plan_of($$SELECT id FROM burst WHERE (ulid_timestamp(id), id) < ('2026-01-01', '01KDVDNA000000000000000003')
	ORDER BY ulid_timestamp(id) DESC, id DESC$$, ', ANALYZE') plan;

-- Partitions by another id, with a default, or with NULLs last are in no order of this time.
CREATE TABLE by_other (LIKE days) PARTITION BY RANGE (other);
CREATE TABLE by_other_1 PARTITION OF by_other FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-01'));
CREATE TABLE by_other_2 PARTITION OF by_other FOR VALUES FROM (ulid_lower_bound('2026-01-01')) TO (MAXVALUE);
CREATE TABLE by_rest (LIKE days) PARTITION BY RANGE (id);
CREATE TABLE by_rest_1 PARTITION OF by_rest FOR VALUES FROM (ulid_lower_bound('2026-01-04')) TO (ulid_lower_bound('2026-01-06'));
CREATE TABLE by_rest_2 PARTITION OF by_rest DEFAULT;
CREATE TABLE by_list (LIKE days) PARTITION BY LIST (id);
ALTER TABLE by_list ALTER id DROP NOT NULL;
CREATE TABLE by_list_1 PARTITION OF by_list FOR VALUES IN ('01KDVDNA000000000000000000');
CREATE TABLE by_list_2 PARTITION OF by_list FOR VALUES IN (NULL);
INSERT INTO by_other SELECT id, ulid_lower_bound(timestamptz '2025-06-01' + n % 2 * interval '1 year'), n FROM days WHERE n < 9;
INSERT INTO by_rest SELECT * FROM days WHERE n < 9;
INSERT INTO by_list (id, n) VALUES (NULL, 1), ('01KDVDNA000000000000000000', 2);
CREATE INDEX ON by_other (id);
CREATE INDEX ON by_rest (id);
CREATE INDEX ON by_list (id NULLS FIRST);
SELECT ARRAY(SELECT n FROM by_other ORDER BY ulid_timestamp(id)), ARRAY(SELECT n FROM by_rest ORDER BY ulid_timestamp(id)),
	ARRAY(SELECT n FROM by_list ORDER BY ulid_timestamp(id) NULLS FIRST);

-- Nor is an index that sorts ids backwards, a partial one, or one probed by a list in its second column.
CREATE FUNCTION backwards(ulid, ulid) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT public.ulid_cmp($2, $1)';
CREATE OPERATOR CLASS backwards FOR TYPE ulid USING btree AS
	OPERATOR 1 >, OPERATOR 2 >=, OPERATOR 3 =, OPERATOR 4 <=, OPERATOR 5 <, FUNCTION 1 backwards(ulid, ulid);
CREATE TABLE odd AS SELECT id, n FROM days WHERE n < 9;
CREATE INDEX ON odd (id backwards);
CREATE INDEX ON odd (id) WHERE n > 4;
SELECT ARRAY(SELECT n FROM odd ORDER BY ulid_timestamp(id));
CREATE TABLE turned (LIKE odd) PARTITION BY RANGE (id backwards);
CREATE TABLE turned_1 PARTITION OF turned FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2026-01-05'));
CREATE TABLE turned_2 PARTITION OF turned FOR VALUES FROM (ulid_lower_bound('2026-01-05')) TO (MAXVALUE);
INSERT INTO turned TABLE odd;
CREATE INDEX ON turned (id);
SELECT ARRAY(SELECT n FROM turned ORDER BY ulid_timestamp(id));
CREATE TABLE probed WITH (fillfactor = 10) AS SELECT id, n, n % 100 AS k FROM days ORDER BY k;
CREATE INDEX ON probed (id, k);
ANALYZE probed;
SELECT ARRAY(SELECT n FROM probed WHERE k IN (1, 2) AND n < 300 ORDER BY ulid_timestamp(id));

-- This index can take only one of the two bounds of a join on "=": 1.
CREATE OPERATOR CLASS lopsided FOR TYPE ulid USING btree AS
	OPERATOR 1 <, OPERATOR 3 =, OPERATOR 4 >=, FUNCTION 1 ulid_cmp(ulid, ulid);
CREATE TABLE half_served AS TABLE days;
CREATE INDEX ON half_served (id lopsided);
SET enable_hashjoin = off;
SET enable_bitmapscan = off;
SELECT count(n) FROM one JOIN half_served ON ulid_timestamp(id) = epoch + interval '6 years 3 days';
RESET enable_hashjoin;
RESET enable_bitmapscan;

-- A sample of no rows stays empty.
SELECT ARRAY(SELECT n FROM days TABLESAMPLE BERNOULLI (0) ORDER BY ulid_timestamp(id) LIMIT 1);

-- A policy is tested before a function that could leak, even if the query repeats it.
CREATE ROLE regress_ulid_reader;
GRANT SELECT, UPDATE ON days TO regress_ulid_reader;
CREATE POLICY early ON days USING (ulid_timestamp(id) < date '2026-01-03');
ALTER TABLE days ENABLE ROW LEVEL SECURITY;
CREATE FUNCTION leak(n int) RETURNS boolean COST 0.001 LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE 'saw %', n; RETURN true; END $$;
SET ROLE regress_ulid_reader;
SELECT nodes('SELECT n FROM days');

-- WHERE CURRENT OF must read by the cursor, however cheap the policy makes the key.
DECLARE place CURSOR FOR SELECT n FROM days FOR UPDATE;
FETCH place;
SET LOCAL enable_tidscan = off;
SET LOCAL random_page_cost = 100;
UPDATE days SET other = NULL WHERE CURRENT OF place RETURNING n;
SET enable_indexscan = off;
SET enable_bitmapscan = off;
SELECT n FROM days WHERE leak(n) AND ulid_timestamp(id) < date '2026-01-03';

-- So it is if only the query's bound was there when the policy's qual reached the partition.
RESET ROLE;
CREATE FUNCTION cutoff() RETURNS timestamptz STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN '2026-01-03'; END $$;
CREATE TABLE guarded (LIKE days, c timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED) PARTITION BY RANGE (id);
CREATE TABLE guarded_1 PARTITION OF guarded (CHECK (c IS NOT DISTINCT FROM ulid_timestamp(id))) DEFAULT;
INSERT INTO guarded SELECT * FROM days WHERE n < 4;
GRANT SELECT ON guarded TO regress_ulid_reader;
CREATE POLICY early ON guarded USING (c < cutoff());
ALTER TABLE guarded ENABLE ROW LEVEL SECURITY;
SET ROLE regress_ulid_reader;
SELECT n FROM guarded WHERE leak(n) AND id < cutoff();
ROLLBACK;
