-- Sorts and index builds put ids in the order of uuid, whatever their shape.
\pset format unaligned
\pset tuples_only on

CREATE EXTENSION amcheck;
SELECT setseed(0.5);

CREATE TEMP TABLE shapes (shape text, id ulid);
INSERT INTO shapes
	SELECT 'any bits', md5(i::text)::ulid FROM generate_series(1, 3000) i
	UNION ALL
	SELECT 'spread', gen_ulid(timestamptz '2026-01-01' + i * interval '1 min') FROM generate_series(1, 3000) i
	UNION ALL
	SELECT 'crowded', gen_ulid(timestamptz '2026-01-01' + i / 500 * interval '1 ms') FROM generate_series(1, 3000) i
	UNION ALL
	SELECT 'bursts', gen_ulid_monotonic(timestamptz '2026-01-01' + i / 500 * interval '1 ms') FROM generate_series(1, 12000) i
	UNION ALL
	SELECT 'carries', ('019b76daa800' || hi || lo || lpad(to_hex(i), 2, '0'))::ulid
	FROM unnest('{0000,0001,7fff,8000,ffff}'::text[]) hi,
		unnest('{00000000000000,ffffffffffffff}'::text[]) lo, generate_series(0, 255) i
	UNION ALL
	SELECT 'repeats', (ARRAY[repeat('0', 32), repeat('f', 32), NULL])[i % 3 + 1]::ulid FROM generate_series(1, 3000) i;
CREATE TEMP TABLE shuffled AS SELECT * FROM shapes ORDER BY random();

CREATE TEMP VIEW verdicts AS
	SELECT shape, array_agg(id ORDER BY id)::uuid[] = array_agg(id::uuid ORDER BY id::uuid) AS ascending,
		array_agg(id ORDER BY id DESC)::uuid[] = array_agg(id::uuid ORDER BY id::uuid DESC) AS descending,
		count(DISTINCT id) = count(DISTINCT id::uuid) AS distinct_ids
	FROM shuffled GROUP BY ROLLUP (shape) ORDER BY shape;
TABLE verdicts;
CREATE INDEX in_memory ON shuffled (id);

SET work_mem = '64kB';
SET maintenance_work_mem = '1MB';
TABLE verdicts;
CREATE INDEX on_disk ON shuffled (id DESC, shape);

SELECT bt_index_parent_check('in_memory', true), bt_index_parent_check('on_disk', true);
DROP EXTENSION amcheck;
