-- An index, a constraint, a partition key or statistics on the time of an id is used
-- where it is cheaper than the key, and takes nothing away where it is not.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SET max_parallel_workers_per_gather = 0;

-- The column "other" has no index of its own.
CALL run_both($$
	CREATE TABLE $type_keyed (id $type PRIMARY KEY, other $type, n int, x int) WITH (fillfactor = 20);
	INSERT INTO $type_keyed SELECT id, id, n, n % 100
	FROM generate_series(0, 4799) n, $type_upper_bound(timestamptz '2026-01-01' + n * interval '30 min') id$$);
CREATE TABLE shifts (starts timestamptz PRIMARY KEY, ends timestamptz);
INSERT INTO shifts VALUES ('2026-01-02', '2026-01-02 02:00');
CREATE TABLE stamps AS SELECT ulid_timestamp(id) AS at, n AS y FROM ulid_keyed;
CREATE INDEX ON stamps (at);
VACUUM ANALYZE ulid_keyed, ulid_flake_keyed, shifts, stamps;

-- The plan of a query after some additions, the columns that it filters by, and its result.
CREATE FUNCTION pg_temp.after(additions text, query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	CALL run_both(additions);
	SELECT string_agg(DISTINCT concat(regexp_replace(nodes(sql), 'ulid_(flake_)?', '', 'g'),
			(SELECT '; filters ' || string_agg(DISTINCT m[1], ', ')
			FROM jsonb_path_query(plan_of(sql), 'strict $.**.Filter') f, regexp_matches(f::text, '(timestamp(?:tz)?(?=\()|\m(?:id|other|x)\M)', 'g') m),
			' => ', outcome(sql)), E'\nBUT ')
	INTO result FROM for_both(query);
	RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
	RETURN result;
END $$;

-- None of these keeps a query from the key.
SELECT DISTINCT pg_temp.after(addition, $$SELECT sum(n) FROM $type_keyed WHERE $type_timestamp(id) < '2026-01-01 02:00'$$)
FROM unnest(ARRAY['', 'CREATE INDEX ON $type_keyed ($type_timestamp(id)) WHERE n = 7',
	'CREATE INDEX ON $type_keyed (x, $type_timestamp(id))',
	'CREATE STATISTICS $type_times ON ($type_timestamp(id)) FROM $type_keyed; ANALYZE $type_keyed',
	$$ALTER TABLE $type_keyed ADD CHECK ($type_timestamp(id) < '2027-01-01')$$]) addition;

-- Nor does an index on the other side of a join, which is itself used where it is better.
SELECT pg_temp.after('', 'SELECT sum(n) FROM shifts JOIN $type_keyed ON $type_timestamp(id) BETWEEN starts AND ends');
SELECT pg_temp.after('SET LOCAL enable_indexscan = off', 'SELECT sum(n) FROM shifts JOIN $type_keyed ON $type_timestamp(id) BETWEEN starts AND ends');
SELECT pg_temp.after('', 'SELECT sum(n) FROM shifts JOIN $type_keyed ON $type_timestamp(id) = starts OR $type_timestamp(id) = ends');
SELECT pg_temp.after('', $$SELECT count(y) FROM $type_keyed JOIN stamps ON at < $type_timestamp(id) WHERE id::timestamptz = '2026-01-02'$$);

-- An equality reaches both sides of a join, from either.
SELECT pg_temp.after('', $$SELECT sum(n + y) FROM $type_keyed JOIN (SELECT at, sum(y) AS y FROM stamps GROUP BY at) s
	ON at = $type_timestamp(id) WHERE $type_timestamp(id) = '2026-01-02'$$);
SELECT pg_temp.after('', $$SELECT sum(n + y) FROM $type_keyed JOIN stamps ON at = $type_timestamp(id) WHERE at = '2026-01-02'$$);

-- With no index on the time, the id gives the estimate of an OR across tables: 480 rows, where core guesses 1600.
SELECT DISTINCT (plan_of(sql)->'Plan Rows')::int BETWEEN 430 AND 530
FROM for_both($$SELECT FROM shifts, $type_keyed WHERE $type_timestamp(id) < '2026-01-11' OR ends IS NULL$$);

-- An index on the time.
\set by_time '''CREATE INDEX $type_by_time ON $type_keyed ($type_timestamp(other)); ANALYZE $type_keyed'''
SELECT pg_temp.after(:by_time, $$SELECT sum(n) FROM $type_keyed WHERE $type_timestamp(other) BETWEEN '2026-01-02' AND '2026-01-02 02:00'$$);
SELECT pg_temp.after(:by_time, $$SELECT sum(n) FROM $type_keyed WHERE $type_timestamp(other) < '2026-01-01 02:00' OR $type_timestamp(other) > '2026-04-10 22:00'$$);
SELECT pg_temp.after(:by_time, $$SELECT sum(n) FROM $type_keyed, (VALUES (1), (2)) v (k)
	WHERE k = 1 AND $type_timestamp(other) < '2026-01-01 02:00' OR k = 2 AND $type_timestamp(other) > '2026-04-10 22:00'$$);
SELECT pg_temp.after(:by_time, $$SELECT sum(n) FROM shifts, $type_keyed WHERE $type_timestamp(other) < '2026-01-01 02:00'$$);
SELECT pg_temp.after('CREATE INDEX $type_by_both ON $type_keyed (x, $type_timestamp(id))',
	$$SELECT sum(n) FROM $type_keyed WHERE x = 5 AND $type_timestamp(id) < '2026-01-20'$$);

-- It serves an OR of a join clause and a constant, also a cursor: rows 0 to 3 and 48.
SELECT pg_temp.after(:by_time, $$SELECT sum(n) FROM shifts, $type_keyed WHERE $type_timestamp(other) = starts OR $$ || test)
FROM unnest(ARRAY[$$$type_timestamp(other) < '2026-01-01 02:00'$$, $$($type_timestamp(other), n) < ('2026-01-01 02:00', 0)$$]) test;

-- Another arm may need an index that has the id, or a partial one that only this arm proves.
SELECT pg_temp.after(:by_time || '; CREATE INDEX $type_by_n ON $type_keyed ' || definition,
	$$SELECT sum(n) FROM $type_keyed WHERE $type_timestamp(other) < '2026-01-01 02:00' OR n = 4000$$)
FROM unnest(ARRAY['(n, other)', '(n) WHERE n > 3000']) definition;

-- With an index on the time, an OR across tables still prunes each by its id.
SELECT pg_temp.after($$
	CREATE TABLE $type_halves (id $type) PARTITION BY RANGE (id);
	CREATE TABLE $type_early PARTITION OF $type_halves FOR VALUES FROM (MINVALUE) TO ($type_lower_bound('2026-02-01'));
	CREATE TABLE $type_late PARTITION OF $type_halves FOR VALUES FROM ($type_lower_bound('2026-02-01')) TO (MAXVALUE);
	CREATE INDEX ON $type_halves ($type_timestamp(id));
	SET LOCAL enable_indexscan = off; SET LOCAL enable_bitmapscan = off$$,
	$$SELECT count(*) FROM $type_halves a, $type_halves b
	WHERE $type_timestamp(a.id) < '2026-01-02' AND $type_timestamp(b.id) > '2026-03-01'
		OR $type_timestamp(a.id) = '2026-01-09' AND $type_timestamp(b.id) = '2026-02-09'$$);

-- A partial index, with its predicate on the time, on the id or on a prefix.
SELECT pg_temp.after($$CREATE INDEX $type_recent ON $type_keyed (x) WHERE other::timestamptz > '2026-04-01'$$,
	$$SELECT count(*) FROM $type_keyed WHERE x = 5 AND other::timestamptz > '2026-04-01'$$);
SELECT pg_temp.after($$CREATE INDEX $type_recent ON $type_keyed (x) WHERE other > timestamptz '2026-04-01'$$,
	$$SELECT count(*) FROM (SELECT x, other::timestamptz AS at FROM $type_keyed UNION ALL SELECT 1, now()) s WHERE x = 5 AND at > '2026-04-01'$$);
BEGIN;
CREATE INDEX by_prefix ON ulid_keyed (x) WHERE ulid_starts_with(other, '01KE');
SELECT nodes($$SELECT * FROM ulid_keyed WHERE x = 5 AND ulid_starts_with(other, '01KE')$$);
ROLLBACK;

-- A partition key, and the constraints of children.
SELECT pg_temp.after($$
	CREATE TABLE $type_parts (id $type) PARTITION BY RANGE ($type_timestamp(id));
	CREATE TABLE $type_old PARTITION OF $type_parts FOR VALUES FROM (MINVALUE) TO ('2026-01-02');
	CREATE TABLE $type_new PARTITION OF $type_parts FOR VALUES FROM ('2026-01-02') TO (MAXVALUE);
	INSERT INTO $type_parts SELECT id FROM $type_keyed$$,
	$$SELECT count(*) FROM $type_parts WHERE $type_timestamp(id) < '2026-01-02'$$);
SELECT pg_temp.after($$
	CREATE TABLE $type_parent (id $type);
	CREATE TABLE $type_old (CHECK ($type_timestamp(id) < '2026-01-02')) INHERITS ($type_parent);
	CREATE TABLE $type_new (CHECK ($type_timestamp(id) >= '2026-01-02')) INHERITS ($type_parent);
	CREATE TABLE $type_newer (CHECK (id >= timestamptz '2026-02-01')) INHERITS ($type_parent)$$,
	$$SELECT count(*) FROM $type_parent WHERE $type_timestamp(id) < '2026-01-02'$$);
SELECT pg_temp.after($$ALTER TABLE $type_keyed ADD CHECK ($type_timestamp(other) < '2027-01-01'); SET LOCAL constraint_exclusion = on$$,
	$$SELECT count(*) FROM $type_keyed WHERE $type_timestamp(other) >= '2027-01-01'$$);

-- Statistics know that x decides the time: 48 rows pass, where chance would give 1.
BEGIN;
UPDATE ulid_keyed SET other = ulid_lower_bound(timestamptz '2026-01-01' + x * interval '1 day');
CREATE STATISTICS together (mcv) ON x, (ulid_timestamp(other)) FROM ulid_keyed;
ANALYZE ulid_keyed;
SELECT plan_of($$SELECT FROM ulid_keyed WHERE x = 0 AND ulid_timestamp(other) < '2026-01-02'$$)->'Plan Rows';
ROLLBACK;

-- A long list uses the key, and a scan tests it by hashing and not range by range.
SELECT string_agg(quote_literal(at), ', ') AS list FROM stamps WHERE y % 400 = 0 \gset
SELECT nodes(query) ~ '^(Bitmap Index Scan ulid_keyed_pkey(, )?){12}$', outcome(query)
FROM format('SELECT sum(n) FROM ulid_keyed WHERE ulid_timestamp(id) IN (%s)', :'list') query;
SELECT plan_of(format('SELECT FROM ulid_keyed WHERE ulid_timestamp(other) IN (%s)', :'list'))->>'Filter' ~ '^\(ulid_timestamp\(other\) = ANY';

-- An index that a generated column still has, and one on a uuid's cast.
CREATE TABLE both_ways (id uuid, at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id::ulid)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id::ulid)), n int);
INSERT INTO both_ways (id, n) SELECT id, n FROM ulid_keyed ORDER BY n;
CREATE INDEX by_column ON both_ways (at);
VACUUM ANALYZE both_ways;
SELECT nodes($$SELECT count(*) FROM both_ways WHERE at < '2026-01-01 02:00'$$);
SELECT nodes($$SELECT sum(n) FROM both_ways, shifts WHERE at < '2026-01-01 02:00' OR at = starts$$);
CREATE INDEX by_cast ON both_ways ((id::ulid));
ANALYZE both_ways;
SELECT nodes(query), plan_of(query) @? 'strict $.**.Filter', outcome(query)
FROM unnest(ARRAY['at <', 'id::ulid <']) c,
	format($$SELECT count(*) FROM both_ways WHERE %s timestamptz '2026-01-01 02:00'$$, c) query;
SELECT plan_of($$SELECT FROM both_ways WHERE ulid_timestamp(id::ulid) BETWEEN '2026-01-02' AND '2026-01-03'$$)::text
	~ '"Index Cond": "[^"]*>=[^"]*<=';

-- Such an index also serves a later arm of an OR, whose first has another spelling.
DROP INDEX by_cast;
CREATE INDEX by_number ON both_ways (n);
SELECT nodes(query), outcome(query)
FROM CAST($$SELECT count(*) FROM both_ways WHERE ulid_timestamp(id::ulid) < '2026-02-01' AND n = 9 OR at < '2026-01-01 02:00'$$ AS text) query;
SELECT pg_temp.after(:by_time || '; CREATE INDEX $type_by_n ON $type_keyed (n)',
	$$SELECT count(*) FROM $type_keyed WHERE id::timestamptz < '2026-02-01' AND n = 9 OR $type_timestamp(other) < '2026-01-01 02:00'$$);

-- Leaving out old version 4 ids keeps the index and the estimate.
CREATE TABLE mixed (id uuid PRIMARY KEY);
INSERT INTO mixed SELECT gen_ulid_v7(at)::uuid FROM stamps UNION ALL SELECT md5(y::text)::uuid FROM stamps;
ANALYZE mixed;
SELECT nodes(query) ~ 'Index', (plan_of(query)->'Plan Rows')::int BETWEEN 90 AND 110
FROM CAST($$SELECT FROM mixed WHERE ulid_timestamp(id::ulid) BETWEEN '2026-02-01' AND '2026-02-03' AND uuid_is_v7(id)$$ AS text) query;

DROP TABLE mixed, ulid_keyed, ulid_flake_keyed, shifts, stamps, both_ways;
