-- The ULID generators, within one backend.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- Of 20,000 ids: how many are distinct, whether each is above the one before,
-- and how many are outside the clock readings taken around them.
CREATE FUNCTION pg_temp.survey(generator text, OUT distinct_ids int, OUT in_order bool, OUT off_clock int)
LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('
		SELECT count(DISTINCT id), bool_and(id > previous),
			count(*) FILTER (WHERE ulid_timestamp(id) NOT BETWEEN date_trunc(''milliseconds'', before) AND after)
		FROM (SELECT *, lag(id) OVER () AS previous
			  FROM (SELECT clock_timestamp() AS before, %s AS id, clock_timestamp() AS after
					FROM generate_series(1, 20000)) s) s', generator)
	INTO distinct_ids, in_order, off_clock;
END $$;

SELECT g, s.* FROM unnest(ARRAY['gen_ulid_monotonic()', 'gen_ulid_monotonic_random()',
	'gen_ulid_monotonic_random(2)', 'gen_ulid_monotonic_shared()', 'gen_monotonic_ulid()', 'gen_ulid_v7()',
	'CASE WHEN random() < 0.5 THEN gen_ulid_monotonic() ELSE gen_ulid_monotonic_random() END',
	'CASE WHEN random() < 0.5 THEN gen_ulid_monotonic_shared() ELSE gen_monotonic_ulid() END']) g,
	pg_temp.survey(g) s;
SELECT distinct_ids, off_clock FROM pg_temp.survey('gen_ulid()');

-- The steps within a millisecond, read from the last 40 bits.
CREATE FUNCTION pg_temp.steps(generator text) RETURNS SETOF bigint LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY EXECUTE format('
		SELECT (low - lag(low) OVER (PARTITION BY ulid_unix_ms(id) ORDER BY id)) & ((1::bigint << 40) - 1)
		FROM (SELECT %s AS id FROM generate_series(1, 2000)) s,
			LATERAL (SELECT (''x'' || right(id::uuid::text, 10))::bit(40)::bigint AS low) l', generator);
END $$;
SELECT min(s), max(s) FROM pg_temp.steps('gen_ulid_monotonic()') s;
SELECT min(s), max(s) FROM pg_temp.steps('gen_ulid_monotonic_random(5)') s;
SELECT max(s) BETWEEN 2^31 AND 2^32 - 1 FROM pg_temp.steps('gen_ulid_monotonic_random()') s;
SELECT min(s), max(s), count(s) FROM pg_temp.steps($$gen_ulid_monotonic('2020-01-01')$$) s;

-- Backfills keep to their millisecond.
SELECT count(DISTINCT id), min(ulid_timestamp(id)), max(ulid_timestamp(id))
FROM (SELECT gen_ulid('2020-01-01 00:00:00.0019+00') AS id FROM generate_series(1, 1000)) s;
SELECT ulid_timestamp(gen_ulid_monotonic(at))
FROM unnest('{3000-01-01, 2020-01-01, 1970-01-01}'::timestamptz[]) at;

-- A future backfill leaves the live ids alone.
SELECT gen_ulid_monotonic('3000-01-01') > now(), gen_ulid('3000-01-01') > now();
SELECT gen_ulid_monotonic() <= clock_timestamp(), gen_ulid() <= clock_timestamp(),
	gen_ulid_monotonic_shared() <= clock_timestamp();

SELECT outcomes(
	$$gen_ulid('1969-12-31 23:59:59.9995+00')$$, $$gen_ulid('infinity')$$,
	$$gen_ulid_monotonic('-infinity')$$, $$gen_ulid(NULL)$$,
	$$gen_ulid_monotonic_random(0)$$, $$gen_ulid_monotonic_random(4294967296)$$);
