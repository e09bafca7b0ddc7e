-- A list that is too long to give to every partition still prunes, and uses their keys.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL enable_seqscan = off;
SET LOCAL jit = off;

-- Two rows have minute n.  Each partition ends between the two of a midnight.
CALL run_both($$
	CREATE TABLE $type_days (id $type PRIMARY KEY, n int) PARTITION BY RANGE (id);
	CREATE TABLE $type_hashed (LIKE $type_days INCLUDING ALL) PARTITION BY HASH (id)$$);
DO $do$ BEGIN
	FOR day IN 0..9 LOOP
		CALL run_both(format($$
			CREATE TABLE $type_day_%1$s PARTITION OF $type_days FOR VALUES FROM ($type_upper_bound(%2$L)) TO ($type_upper_bound(%3$L))$$,
			day, date '2026-01-01' + day, date '2026-01-02' + day));
	END LOOP;
	FOR i IN 0..29 LOOP
		CALL run_both(format('CREATE TABLE $type_hash_%1$s PARTITION OF $type_hashed FOR VALUES WITH (MODULUS 30, REMAINDER %1$s)', i));
	END LOOP;
END $do$;
CALL run_both($$
	INSERT INTO $type_days SELECT unnest(ARRAY[$type_lower_bound(at), $type_upper_bound(at)]), n
	FROM generate_series(6, 14394, 6) n, LATERAL (SELECT timestamptz '2026-01-01' + n * interval '1 min') s (at);
	INSERT INTO $type_hashed TABLE $type_days$$);

-- Every twelfth minute of the first six days, which is 720 times and 1440 rows.
SELECT string_agg(quote_literal(timestamptz '2026-01-01' + n * interval '1 min'), ', ') AS list
FROM generate_series(12, 8640, 12) n \gset

-- The rows, the partitions that are read, and the ranges of ids that are looked up.
SELECT name, type, outcome(sql), count(*) FILTER (WHERE node ? 'Relation Name'), count(*) FILTER (WHERE node ? 'Index Cond')
FROM unnest('{days, hashed}'::text[]) name,
	for_both(format('SELECT count(n) FROM $type_%s WHERE $type_timestamp(id) IN (%s, NULL)', name, :'list')),
	jsonb_path_query(plan_of(sql), 'strict $.** ? (exists(@."Node Type"))') node
GROUP BY name, type, sql ORDER BY name, type;

-- With a time that is not known when the query is planned, and below OR with two more rows.
SELECT both_outcomes(format($$SELECT count(*) FROM $type_hashed WHERE $type_timestamp(id) IN (%s, now() - interval '99 years')$$, :'list'));
SELECT both_outcomes(format('SELECT count(*) FROM $type_hashed WHERE $type_timestamp(id) IN (%s) OR n = 6', :'list'));

-- Partitions can be below another.  Those with none of the times find nothing.
CREATE TABLE nested (id ulid NOT NULL, n int) PARTITION BY HASH (id);
ALTER TABLE nested ATTACH PARTITION ulid_days FOR VALUES WITH (MODULUS 1, REMAINDER 0);
SELECT outcome(query), nodes(query) ~ 'Seq|whole'
FROM format('SELECT count(n) FROM nested WHERE ulid_timestamp(id) IN (%s)', :'list') query;
ROLLBACK;
