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

-- A long list costs at most twice what it does on a column: in partitions by the id or
-- by its hash, and whether or not the times are known when the query is planned.
CREATE TABLE twin (at timestamptz PRIMARY KEY) PARTITION BY RANGE (at);
CREATE TABLE hashed (LIKE keyed INCLUDING ALL) PARTITION BY HASH (id);
CREATE TABLE uuids (id uuid PRIMARY KEY) PARTITION BY RANGE (id);
DO $$ BEGIN
	FOR day IN 1..100 LOOP
		EXECUTE format('CREATE TABLE twin_%1$s PARTITION OF twin FOR VALUES FROM (%2$L) TO (%3$L);
			CREATE TABLE uuids_%1$s PARTITION OF uuids FOR VALUES FROM (ulid_lower_bound(%2$L)) TO (ulid_lower_bound(%3$L));
			CREATE TABLE hashed_%1$s PARTITION OF hashed FOR VALUES WITH (MODULUS 100, REMAINDER %4$s)',
			day, date '2026-01-01' + day, date '2026-01-02' + day, day - 1);
	END LOOP;
END $$;
SELECT item, spelling, memory(format('SELECT FROM %s IN (%s)', spelling, list)) < 2 * memory(format('SELECT FROM twin WHERE at IN (%s)', list))
FROM unnest(ARRAY['%L', '%L::timestamp::timestamptz']) item,
	LATERAL (SELECT string_agg(format(item, timestamptz '2026-01-02' + i * interval '8 hours'), ', ') FROM generate_series(0, 299) i) l (list),
	unnest(ARRAY['hashed WHERE ulid_timestamp(id)', 'uuids WHERE ulid_timestamp(id::ulid)']) spelling;
ROLLBACK;
