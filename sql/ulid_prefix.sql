-- ulid_starts_with() is LIKE on the upper-case text, by the key.
\pset format unaligned
\pset tuples_only on

CREATE TEMP TABLE ids (id ulid PRIMARY KEY, n int);
INSERT INTO ids SELECT gen_ulid(to_timestamp(1.7e9 + n * n / 100.0)), n FROM generate_series(1, 300) n;
INSERT INTO ids SELECT gen_ulid_monotonic('2025-01-01 00:00+00'), n FROM generate_series(301, 400) n;
INSERT INTO ids VALUES ('00000000000000000000000000', 0), ('7ZZZZZZZZZZZZZZZZZZZZZZZZZ', 500);
ANALYZE ids;

CREATE TEMP TABLE prefixes AS
	SELECT unnest(ARRAY[p, lower(p)]) AS p
	FROM ids, generate_series(0, 27) length, left(id::text || '0', length) p WHERE n % 100 = 0
	UNION SELECT unnest(ARRAY['8', 'Z', '01I', '01o', ' 01', '01 ', '01-', 'é', repeat('0', 1000)]);

-- Tried and wrong: as a value, then through the index with a parameter and a constant.
SELECT count(*) > 0, count(*) FILTER (WHERE ulid_starts_with(id, p) <> (id::text LIKE upper(p) || '%')) FROM ids, prefixes;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET jit = off;
SELECT count(DISTINCT length(p)),
	count(*) FILTER (WHERE (SELECT count(*) FROM ids WHERE ulid_starts_with(id, p)) <> expected),
	count(*) FILTER (WHERE outcome(format('SELECT count(*) FROM ids WHERE ulid_starts_with(id, %L)', p))::int <> expected)
FROM prefixes, LATERAL (SELECT count(*) FROM ids WHERE id::text LIKE upper(p) || '%') e (expected);

RESET enable_seqscan;
EXPLAIN (COSTS OFF) SELECT * FROM ids WHERE ulid_starts_with(id, '01jgj4');
SET plan_cache_mode = force_generic_plan;
SET random_page_cost = 1;
PREPARE search (text) AS SELECT * FROM ids WHERE ulid_starts_with(id, $1);
EXPLAIN (COSTS OFF) EXECUTE search('7z');
EXECUTE search('7z');
EXECUTE search(NULL);

-- Wildcards are no digits, and false is not NULL.
SELECT count(*) FILTER (WHERE ulid_starts_with(id, '0%') OR ulid_starts_with(id, '0_')),
	(SELECT count(*) FROM ids WHERE NOT ulid_starts_with(id, 'nope!')) FROM ids;
