-- The flake generators, within one backend.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- Both layouts and any step advance one sequence, in time with the clock.
SELECT count(DISTINCT id), bool_and(id > previous),
	bool_and(id >= date_trunc('milliseconds', before) AND id <= after)
FROM (SELECT *, lag(id) OVER () AS previous
	  FROM (SELECT clock_timestamp() AS before,
				CASE WHEN i % 500 = 0 THEN gen_ulid_flake(1048575) WHEN i % 2 = 0 THEN gen_ulid_flake()
					ELSE gen_ulid_flake_scalable(i % 32) END AS id,
				clock_timestamp() AS after
			FROM generate_series(1, 10000) i) s) s;

SELECT min(step), max(step)
FROM (SELECT id::bigint - lag(id::bigint) OVER (PARTITION BY ulid_flake_timestamp(id) ORDER BY id) AS step
	  FROM (SELECT gen_ulid_flake(max_step => 5) AS id FROM generate_series(1, 2000)) s) s;

-- Another epoch shows the same time, and moves no one else's ids.
SELECT ulid_flake_timestamp(gen_ulid_flake(epoch => '1900-01-01'), '1900-01-01')
	BETWEEN date_trunc('milliseconds', now()) AND clock_timestamp();
SELECT id >= date_trunc('milliseconds', now()) AND id <= clock_timestamp() FROM gen_ulid_flake() id;

SET ulid.flake_node = 7;
SELECT ulid_flake_node(gen_ulid_flake_scalable()), ulid_flake_node(gen_ulid_flake_scalable(31));
SET ulid.flake_node = -1;

SELECT outcomes(
	$$gen_ulid_flake_scalable()$$, $$gen_ulid_flake_scalable(32)$$, $$gen_ulid_flake_scalable(-1)$$,
	$$gen_ulid_flake(0)$$, $$gen_ulid_flake(1048576)$$, $$gen_ulid_flake_scalable(0, 32768)$$,
	$$gen_ulid_flake(epoch => 'infinity')$$,
	$$num_nulls(gen_ulid_flake(NULL), gen_ulid_flake_scalable(0, NULL), gen_ulid_flake_scalable(0, 1, NULL))$$);

-- An epoch in the future, and one more than 43 bits ago.
SELECT regexp_replace(outcome(e), '"[^"]*"', '"(now)"')
FROM unnest(ARRAY[$$gen_ulid_flake(epoch => '3000-01-01')$$, $$gen_ulid_flake(epoch => '1700-01-01')$$]) e;

-- The setting is a superuser's, and is checked.
\set VERBOSITY sqlstate
SET ulid.flake_node = 32;
BEGIN;
CREATE ROLE regress_ulid_user;
SET ROLE regress_ulid_user;
SET ulid.flake_node = 1;
ROLLBACK;

BEGIN READ ONLY;
SELECT gen_ulid_flake() < gen_ulid_flake(), gen_ulid_monotonic_shared() < gen_ulid_monotonic_shared();
COMMIT;
