-- From version 18 on, a B-tree can skip over its first column.
\pset format unaligned
\pset tuples_only on

SELECT amproclefttype::regtype, amproc FROM pg_amproc
WHERE amproc::text LIKE '%skip%' AND amprocnum = 6
	AND amproclefttype IN ('ulid'::regtype, 'ulid_flake'::regtype) ORDER BY 1;

-- Neighbours, and both ends of the range.
CREATE TEMP TABLE ulid_pairs AS SELECT id, n FROM generate_series(1, 2000) n, unnest('{00000000000000000000000000,
	01BX5ZZKBKZZZZZZZZZZZZZZZZ, 01BX5ZZKBM0000000000000000, 7ZZZZZZZZZZZZZZZZZZZZZZZZZ}'::ulid[]) id;
CREATE TEMP TABLE ulid_flake_pairs AS SELECT id, n FROM generate_series(1, 2000) n,
	unnest('{0000000000000, 000000000000Z, 0000000000010, 7ZZZZZZZZZZZZ}'::ulid_flake[]) id;
CALL run_both('CREATE INDEX ON $type_pairs (id, n); ANALYZE $type_pairs');

SET enable_bitmapscan = off;
SET enable_seqscan = off;
SELECT outcome(format('ARRAY(%s)', sql)), (plan_of(sql, ', ANALYZE')->'Index Searches')::int > 1
FROM unnest(ARRAY['ORDER BY id', 'ORDER BY id DESC', $$AND id > $type_lower_bound('2024-01-01 00:00+00')::$peer ORDER BY id$$]) c,
	for_both('SELECT id FROM $type_pairs WHERE n = 1000 ' || c);
