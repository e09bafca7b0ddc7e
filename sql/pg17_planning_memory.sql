-- Ten times the arms, ranges or partitions take about ten times the memory to plan.
\pset format unaligned
\pset tuples_only on
BEGIN;
CREATE TABLE keyed (id ulid PRIMARY KEY);
CREATE TABLE parted (LIKE keyed INCLUDING ALL) PARTITION BY RANGE (id);
DO $$ BEGIN
	FOR day IN 1..200 LOOP
		EXECUTE format('CREATE TABLE day_%s PARTITION OF parted FOR VALUES FROM (%L) TO (%L)', day,
			ulid_lower_bound(date '2026-01-01' + day), ulid_lower_bound(date '2026-01-02' + day));
	END LOOP;
END $$;

CREATE FUNCTION memory(query text) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
	plan json;
BEGIN
	EXECUTE 'EXPLAIN (MEMORY, FORMAT JSON) ' || query INTO plan;
	RETURN plan->0->'Planning'->>'Memory Used';
END $$;

-- The query has "part" n times, with a number in it, and "joint" between them.
CREATE FUNCTION is_linear(query text, part text, joint text) RETURNS boolean LANGUAGE sql AS $$
	SELECT max(bytes) < 12 * min(bytes) FROM unnest('{20, 200}'::int[]) n,
		memory(format(query, (SELECT string_agg(format(part, i), joint) FROM generate_series(1, n) i), n)) bytes $$;

SELECT is_linear('SELECT * FROM (%s) u WHERE c ' || op || ' now()', 'SELECT id, ulid_timestamp(id) AS c FROM keyed', ' UNION ALL ')
FROM unnest('{<>, >=}'::text[]) op;
SELECT is_linear('SELECT * FROM keyed WHERE %s', $$ulid_timestamp(id) BETWEEN current_date + %1$s AND current_date + %1$s + time '01:00'$$, ' OR ');
SELECT is_linear($$SELECT * FROM parted WHERE ulid_timestamp(id) < to_timestamp(1767312000 + 86400 * %2$s)
	ORDER BY ulid_timestamp(id) DESC LIMIT 1$$, '', '');

-- Long lists, and many short ones, cost at most twice what they do with the switch off.
CREATE FUNCTION days(first int, last int) RETURNS text LANGUAGE sql AS $$
	SELECT format('ulid_timestamp(id) IN (%s)', string_agg(quote_literal(date '2026-01-01' + n), ', ')) FROM generate_series(first, last) n $$;
CREATE TABLE tests AS VALUES (days(1, 200)),
	(format('%s AND k = 0 OR id IS NULL AND k = 1', days(1, 200))),
	((SELECT string_agg(format('%s AND id::text > %L', days(8 * n + 1, 8 * n + 8), n), ' OR ') FROM generate_series(0, 24) n));
SET LOCAL ulid.enable_time_planning = off;
CREATE TABLE without_us AS SELECT query, memory(query) FROM tests, concat('SELECT FROM parted, generate_series(0, 9) k WHERE ', column1) query;
SET LOCAL ulid.enable_time_planning = on;
SELECT memory(query) < 2 * memory FROM without_us;
ROLLBACK;
