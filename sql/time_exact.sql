-- "id op t" selects the same rows as comparing the id's time with t.  That time is
-- kept in a plain column, of which the planner knows nothing.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

SELECT setseed(0.25);

-- Both ends of each type's range, and a few times within.
CREATE TEMP TABLE anchors (at timestamptz);
INSERT INTO anchors VALUES ('1970-01-01'), ('2000-01-01'), ('2024-01-01'),
	('2302-09-27 15:10:22.207'), ('10889-08-02 05:31:50.655');
INSERT INTO anchors SELECT timestamptz '2024-01-01' + floor(random() * 1e11) * interval '1 ms'
	FROM generate_series(1, 2);

CREATE TEMP TABLE times AS
	SELECT at + us * interval '1 us' AS t
	FROM anchors, unnest(ARRAY[-1000, -1, 0, 1 + floor(random() * 998), 999, 1000]) us
	UNION ALL
	SELECT unnest('{-infinity, infinity, NULL, 4713-01-01 BC, 294276-12-31}'::timestamptz[]);

-- The first and last id of the milliseconds around each anchor, and a NULL.
CALL run_both($$
	CREATE TEMP TABLE $type_ids AS
		SELECT unnest(ARRAY[$type_lower_bound(t), $type_upper_bound(t)]) AS id, t AS made
		FROM anchors, generate_series(at - interval '1 ms', at + interval '1 ms', '1 ms') t
		WHERE t BETWEEN CASE '$type' WHEN 'ulid' THEN timestamptz '1970-01-01' ELSE '2024-01-01' END
			AND CASE '$type' WHEN 'ulid' THEN timestamptz '10889-08-02 05:31:50.655' ELSE '2302-09-27 15:10:22.207' END
		UNION ALL SELECT NULL, NULL;
	CREATE INDEX ON $type_ids (id)$$);
SELECT both_outcomes('SELECT (count(*), min(id), max(id)) FROM $type_ids');

-- For each spelling and operator, plain and under NOT: comparisons made, and how many differ.
-- The time comes as a constant, from an outer row, and volatile, which is not
-- rewritten.
CREATE FUNCTION pg_temp.volatile(t timestamptz) RETURNS timestamptz
LANGUAGE plpgsql VOLATILE AS 'BEGIN RETURN t; END';
CREATE TEMP VIEW verdicts AS
	SELECT type, form, count(*) AS tried, count(*) FILTER (WHERE outcome(sql) <> 'true') AS wrong
	FROM (SELECT 'constant', format('%L::timestamptz', t), '(SELECT) s' FROM times
		  UNION ALL SELECT 'outer row', 't', 'times'
		  UNION ALL SELECT 'volatile', 'pg_temp.volatile(t)', 'times') f (form, operand, source),
		unnest('{id, $type_timestamp(id)}'::text[]) spelling,
		unnest('{<, <=, >, >=}'::text[]) op, unnest(ARRAY['', 'NOT']) negation,
		for_both(format('SELECT bool_and(
			ARRAY(SELECT id FROM $type_ids WHERE %1$s (%5$s %2$s %3$s) ORDER BY id::$peer) =
			ARRAY(SELECT id FROM $type_ids WHERE %1$s (made %2$s %3$s) ORDER BY id::$peer))
			FROM %4$s', negation, op, operand, source, spelling))
	GROUP BY 1, 2 ORDER BY 1, 2;

SET jit = off;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SELECT both_nodes('SELECT ARRAY(SELECT id FROM $type_ids WHERE id < t) FROM times');
TABLE verdicts;
RESET enable_seqscan;
SET enable_indexscan = off;
SELECT both_nodes('SELECT ARRAY(SELECT id FROM $type_ids WHERE id < t) FROM times');
TABLE verdicts;

-- NULL stays NULL when the time is out of range.
SELECT both_outcomes($$SELECT (id >= timestamptz 'infinity', id <= timestamptz 'infinity')
	FROM $type_ids WHERE id IS NULL$$);

-- An operand that is volatile or returns a set is evaluated once.
CREATE TEMP SEQUENCE calls;
SELECT gen_ulid(to_timestamp(nextval('calls'))) < now(),
	ulid '01ARZ3NDEKTSV4RRFFQ69G5FAV' > to_timestamp(nextval('calls')), currval('calls');
SELECT ulid '01ARZ3NDEKTSV4RRFFQ69G5FAV' > unnest('{2016-01-01, 2017-01-01}'::timestamptz[]);

-- Other places where the operators can stand.
CREATE DOMAIN pg_temp.key AS ulid;
SELECT id > ALL (SELECT at FROM anchors WHERE at < '2016-01-01'), id > ANY (SELECT at FROM anchors),
	id < ALL (ARRAY[now(), 'infinity']), id::pg_temp.key < now(), (SELECT id) < now()
FROM CAST('01ARZ3NDEKTSV4RRFFQ69G5FAV' AS ulid) id;

-- As a column of a grouping set, the comparison is NULL in the total's row.
CREATE TEMP TABLE grouped AS SELECT gen_ulid(at) AS id FROM unnest('{2020-01-01, 2021-01-01, 3000-01-01}'::timestamptz[]) at;
SELECT id < now(), count(*) FROM grouped GROUP BY ROLLUP (id < now()) HAVING id < now();
SELECT count(*), id > now() AND count(*) > 0 FROM grouped GROUP BY ROLLUP (id > now()) ORDER BY 1;
SELECT count(*), past AND count(*) > 0 FROM (SELECT id < now() AS past FROM grouped) s GROUP BY ROLLUP (past) ORDER BY 1;
