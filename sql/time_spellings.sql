-- Every way to write a test of an id's time uses the key.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

CALL run_both($$
	CREATE TABLE $type_hours (id $type PRIMARY KEY, other $type, n int);
	INSERT INTO $type_hours SELECT id, id, n
	FROM generate_series(0, 2399) n, $type_upper_bound(timestamptz '2026-01-01' + n * interval '1 hour') id;
	CREATE VIEW $type_dated AS SELECT *, $type_timestamp(id) AS created_at FROM $type_hours;
	CREATE TABLE $type_months (LIKE $type_hours INCLUDING ALL) PARTITION BY RANGE (id);
	CREATE TABLE $type_january PARTITION OF $type_months FOR VALUES FROM (MINVALUE) TO ($type_lower_bound('2026-02-01'));
	CREATE TABLE $type_later PARTITION OF $type_months FOR VALUES FROM ($type_lower_bound('2026-02-01')) TO (MAXVALUE);
	INSERT INTO $type_months TABLE $type_hours;
	ANALYZE $type_hours, $type_months$$);

-- A connection's first query.
\connect
SELECT nodes($$SELECT * FROM ulid_dated WHERE created_at < timestamptz '2026-01-01 10:00+00'$$);
\connect
SELECT nodes($$SELECT * FROM ulid_flake_hours WHERE id::timestamptz >= now() + interval '300 years'$$);
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SET enable_bitmapscan = off;
SET plan_cache_mode = force_generic_plan;

-- The plan and the count of a query, where $1 is the start of January 2nd.
CREATE FUNCTION pg_temp.run(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	EXECUTE 'PREPARE spelled AS ' || query;
	query := 'EXECUTE spelled' || CASE WHEN query LIKE '%$1%' THEN '(''2026-01-02'')' ELSE '' END;
	EXECUTE query INTO result;
	result := regexp_replace(nodes(query), 'ulid_(flake_)?', '', 'g') || ' => ' || result;
	DEALLOCATE spelled;
	RETURN result;
END $$;

-- One line for each condition, if all spellings, times and types agree.
SELECT DISTINCT i, c || ': ' || pg_temp.run(sql)
FROM unnest(ARRAY['%1$s = %2$s', '%2$s = %1$s', '%1$s BETWEEN %2$s AND %2$s + interval ''3 hours''',
		'%2$s > %1$s AND %1$s > %2$s - interval ''3 hours''', '%2$s <= %1$s AND NOT %1$s >= %2$s + interval ''3 hours''',
		'%1$s <= %2$s AND %2$s - interval ''3 hours'' < %1$s']) WITH ORDINALITY l (c, i),
	unnest(ARRAY['$type_timestamp(id)', 'id::timestamptz', 'created_at']) spelling,
	unnest(ARRAY[$$timestamptz '2026-01-02'$$, $$timestamp '2026-01-02'$$, $$date '2026-01-02'$$,
		$$(SELECT date '2026-01-02')$$, '$1::timestamptz', '$1::date']) t,
	for_both('SELECT sum(n) FROM $type_dated WHERE ' || format(c, spelling, t))
ORDER BY 1;

CREATE FUNCTION pg_temp.runs(VARIADIC queries text[]) RETURNS SETOF text LANGUAGE sql AS $$
	SELECT q || E'\n   ' || string_agg(DISTINCT pg_temp.run(sql), E'\n   BUT ')
	FROM unnest(queries) WITH ORDINALITY l (q, i), for_both(q) GROUP BY i, q ORDER BY i $$;

-- Untyped parameters, and other places where the test can stand.
CREATE TABLE marks AS SELECT timestamptz '2026-01-02' AS at;
ANALYZE marks;
SET enable_seqscan = off;
SET jit = off;
SELECT pg_temp.runs(
	'SELECT count(*) FROM $type_hours WHERE $type_timestamp(id) < $1',
	'SELECT count(*) FROM $type_hours WHERE $1 = id::timestamptz',
	'SELECT count(*) FROM $type_dated WHERE created_at < $1 GROUP BY ROLLUP (n > 0) ORDER BY 1 DESC',
	'SELECT count(n) FROM marks LEFT JOIN $type_dated ON created_at < $1',
	'SELECT count(*) FROM marks JOIN $type_dated ON created_at BETWEEN at AND at + interval ''1 hour''',
	'SELECT (SELECT count(*) FROM $type_dated WHERE created_at < at) FROM marks',
	'SELECT count(*) FROM (SELECT DISTINCT id FROM $type_hours) s WHERE id::timestamptz < $1',
	'SELECT count(*) FROM (TABLE $type_months UNION ALL TABLE $type_hours) s WHERE id::timestamptz < ''2026-01-02''',
	'SELECT count(*) FROM (TABLE $type_hours UNION ALL TABLE $type_months) s WHERE id < $1::timestamptz',
	'SELECT count(*) FROM (TABLE $type_dated UNION ALL SELECT * FROM $type_dated WHERE n > 0) s WHERE created_at < $1',
	'SELECT count(*) FROM (SELECT id::timestamptz AS at FROM $type_january UNION ALL SELECT * FROM (SELECT created_at FROM $type_dated UNION ALL SELECT created_at FROM $type_dated) i) s WHERE at < $1',
	'SELECT count(*) FROM unnest(ARRAY[$1::timestamptz]) t JOIN (TABLE $type_hours UNION ALL TABLE $type_january) s ON id BETWEEN t AND t');

-- Here one arm's time is not that of its id.
SELECT both_outcomes($$SELECT count(*) FROM (TABLE $type_dated
	UNION ALL SELECT $type_lower_bound('2100-01-01'), id, n, $type_timestamp(id) FROM $type_hours) s WHERE created_at < '2026-01-02'$$);

-- A domain over the type.
CALL run_both($$
	CREATE DOMAIN pg_temp.$type_key AS $type;
	CREATE TEMP TABLE $type_wrapped AS SELECT id::pg_temp.$type_key FROM $type_hours;
	ALTER TABLE $type_wrapped ADD PRIMARY KEY (id)$$);
SELECT DISTINCT pg_temp.run(sql)
FROM unnest(ARRAY['id', '$type_timestamp(id)', 'id::timestamptz']) spelling,
	unnest(ARRAY['$1::timestamptz', $$timestamptz '2026-01-02'$$]) t,
	for_both(format('SELECT count(*) FROM $type_wrapped WHERE %s < %s', spelling, t));

SELECT pg_temp.runs('SELECT count(*) FROM (SELECT id::timestamptz AS at FROM $type_wrapped UNION ALL SELECT $type_timestamp(id) FROM $type_wrapped) s WHERE at < $1');

-- Partitions are pruned, at plan time and at run time.
SELECT pg_temp.runs(
	'SELECT count(*) FROM $type_months WHERE $type_timestamp(id) >= ''2026-02-01''',
	'SELECT count(*) FROM $type_months WHERE $type_timestamp(id) < date ''2026-02-01''',
	'SELECT count(*) FROM $type_months WHERE id::timestamptz = $1');
RESET enable_seqscan;

-- A date or timestamp is read in the session's zone, and none overflows.
SET TimeZone = 'Asia/Tokyo';
SELECT t, string_agg(DISTINCT outcome(sql), ' BUT ')
FROM unnest(ARRAY[$$date '2026-01-02'$$, $$timestamp '2026-01-02'$$, $$date '5874897-12-31'$$, $$date '4714-11-24 BC'$$,
		$$timestamp '4714-11-24 BC'$$, $$timestamp '294276-12-31 23:59'$$, $$date 'infinity'$$, $$timestamp '-infinity'$$])
		WITH ORDINALITY l (t, i),
	for_both(format('SELECT ((SELECT count(*) FROM $type_dated WHERE created_at < %1$s),
		(SELECT count(*) FROM $type_dated WHERE created_at >= %1$s))', t))
GROUP BY i, t ORDER BY i;
SET TimeZone = 'UTC';

-- Another epoch, a time in UTC and "<>" are other tests.
SELECT count(*) FROM ulid_flake_hours WHERE ulid_flake_timestamp(id, '2023-01-01') < '2025-01-03';
SELECT count(*) FROM ulid_hours WHERE id::timestamp < timestamptz '2026-01-02 00:00+09';
SELECT count(*) FROM ulid_dated WHERE created_at <> '2026-01-02';

-- These plan with no join tree.
CLUSTER ulid_hours USING ulid_hours_pkey;
CREATE INDEX ON ulid_hours (other);

CALL run_both('DROP VIEW $type_dated; DROP TABLE $type_hours, $type_months');
DROP TABLE marks;
