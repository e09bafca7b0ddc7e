-- Queries by time use indexes, prune partitions and get good estimates.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- One transaction, so that now() stands still.  Day 0 is today.
BEGIN;
CREATE FUNCTION day(n int) RETURNS timestamptz STABLE LANGUAGE sql
	AS $$ SELECT (current_date + n)::timestamptz $$;

CALL run_both($$
	CREATE TABLE $type_log (id $type PRIMARY KEY, note text);
	INSERT INTO $type_log
		SELECT $type_lower_bound(t) FROM generate_series(day(-99), day(1) - interval '1 min', '30 min') t;
	ANALYZE $type_log;
	CREATE TABLE $type_days (id $type) PARTITION BY RANGE (id)$$);
SELECT format($$CALL run_both('CREATE TABLE $type_days_%s PARTITION OF $type_days
	FOR VALUES FROM ($type_lower_bound(day(%s))) TO ($type_lower_bound(day(%s)))')$$, -n, n, n + 1)
FROM generate_series(-3, 0) n \set ECHO none
\gexec
\set ECHO all
CREATE TABLE moments AS SELECT day(-1) AS t;
ANALYZE moments;

-- A constant becomes a constant id; any other time, a call.
EXPLAIN (COSTS OFF) SELECT * FROM ulid_log WHERE id < timestamptz '2016-07-30 23:54:10.259';
EXPLAIN (COSTS OFF) SELECT * FROM ulid_log WHERE id >= now();

-- NOT is pushed into the operator.
SELECT both_nodes('SELECT * FROM $type_log WHERE NOT id < day(0)');

-- Only the volatile time, the last, cannot use the index.
SET enable_bitmapscan = off;
SELECT c || ': ' || string_agg(nodes(sql), '; ')
FROM unnest(ARRAY[
	$$id >= now() - interval '1 hour'$$, 'id >= current_date', 'id < localtimestamp - interval ''98 days''',
	'id BETWEEN day(-9) AND day(-8)', 'id > (SELECT now())',
	'id >= clock_timestamp()']) WITH ORDINALITY t (c, i),
	for_both('SELECT * FROM $type_log WHERE ' || c)
GROUP BY i, c ORDER BY i;
SELECT both_nodes('SELECT count(*) FROM $type_log WHERE id >= now() GROUP BY ROLLUP (note IS NULL)') ~ 'Index Scan';
SELECT both_nodes($$SELECT * FROM moments JOIN $type_log ON id >= t AND id < t + interval '1 hour'$$);

-- Estimates are within one histogram bucket, 48 rows, of the truth.
SELECT c, type, outcome(format('SELECT count(*) FROM (%s) s', sql)) AS actual,
	abs((plan_of(sql)->'Plan Rows')::int - outcome(format('SELECT count(*) FROM (%s) s', sql))::int) <= 48
FROM unnest(ARRAY['id >= day(-9)', 'id < day(-49)', 'id >= day(-30) AND id < day(-25)']) c,
	for_both('SELECT * FROM $type_log WHERE ' || c);

-- The days that a query reads, and the days that it plans for.
CREATE FUNCTION days(query text) RETURNS text LANGUAGE sql AS $$
	SELECT concat('reads ', string_agg(right(n->>'Relation Name', 1), ',') FILTER (WHERE n->>'Actual Loops' <> '0'),
		' of ', count(*) + (SELECT coalesce(sum(r::int), 0) FROM jsonb_path_query(plan, 'strict $.**."Subplans Removed"') r))
	FROM plan_of(query, ', ANALYZE') plan,
		jsonb_path_query(plan, 'strict $.** ? (@."Relation Name" like_regex "_days_")') n
	GROUP BY plan $$;

-- At plan time.
SELECT days(sql) FROM for_both(format('SELECT * FROM $type_days WHERE id >= %L::timestamptz', day(-1)));
SELECT days(sql) FROM for_both(format('SELECT * FROM $type_days WHERE id < %L::timestamptz', day(-2)));
SELECT plan_of(sql)->>'One-Time Filter' FROM for_both($$SELECT * FROM $type_days WHERE id > timestamptz 'infinity'$$);

-- At run time.
SELECT c, type, days(sql)
FROM unnest(ARRAY['id >= now()', 'id >= current_date - 1', 'id BETWEEN day(-2) AND day(-2)',
	'id < (SELECT t FROM moments)']) c,
	for_both('SELECT * FROM $type_days WHERE ' || c);
SET plan_cache_mode = force_generic_plan;
CALL run_both('PREPARE $type_since (timestamptz) AS SELECT * FROM $type_days WHERE id >= $1');
SELECT days(sql) FROM for_both('EXECUTE $type_since(day(-1))');
CALL run_both('CREATE INDEX ON $type_days (id)');
SET enable_seqscan = off;
SET jit = off;
SELECT days(sql) FROM for_both($$SELECT * FROM moments JOIN $type_days ON id >= t AND id < t + interval '1 hour'$$);
RESET enable_seqscan;

-- Under row-level security, which lets only leakproof conditions reach an index.
CREATE ROLE regress_ulid_reader;
CALL run_both($$
	ALTER TABLE $type_log ENABLE ROW LEVEL SECURITY;
	ALTER TABLE $type_days ENABLE ROW LEVEL SECURITY;
	CREATE POLICY unmarked ON $type_log USING (note IS NULL);
	CREATE POLICY any_id ON $type_days USING (id::text <> '');
	GRANT SELECT ON $type_log, $type_days, moments TO regress_ulid_reader$$);
SET ROLE regress_ulid_reader;
SELECT c || ': ' || string_agg(nodes(sql), '; ')
FROM unnest(ARRAY['id = $type_lower_bound(now())', 'id = $type_lower_bound(now())::$peer',
	$$id >= now() - interval '1 hour'$$]) WITH ORDINALITY t (c, i),
	for_both('SELECT * FROM $type_log WHERE ' || c)
GROUP BY i, c ORDER BY i;
SELECT both_nodes('SELECT * FROM moments JOIN $type_log ON id BETWEEN t AND t');
SELECT days(sql) FROM for_both('SELECT * FROM $type_days WHERE id >= current_date');
ROLLBACK;
