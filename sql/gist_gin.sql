-- GiST and GIN find what a sequential scan finds.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET jit = off;
SELECT setseed(0.5);

-- Spread ids, a burst, repeats, NULLs and both ends, in no order.
CREATE TEMP TABLE ulid_source AS
	SELECT gen_ulid(timestamptz '2026-01-01' + n * interval '3 min') AS id FROM generate_series(1, 1000) n
	UNION ALL SELECT gen_ulid_monotonic('2026-01-02') FROM generate_series(1, 1000)
	UNION ALL SELECT unnest('{00000000000000000000000000, 01KDVDNA000000000000000000, 7ZZZZZZZZZZZZZZZZZZZZZZZZZ, NULL}'::ulid[])
		FROM generate_series(1, 300);
CREATE TEMP TABLE ulid_flake_source AS
	SELECT ulid_flake_from_parts(timestamptz '2026-01-01' + n * interval '3 min', n) AS id FROM generate_series(1, 1000) n
	UNION ALL SELECT ulid_flake_from_parts('2026-01-02', n) FROM generate_series(1, 1000) n
	UNION ALL SELECT unnest('{0000000000000, 01TT7QRR00000, 7ZZZZZZZZZZZZ, NULL}'::ulid_flake[])
		FROM generate_series(1, 300);
CALL run_both($$
	CREATE TEMP TABLE $type_rows AS SELECT id, row_number() OVER () AS n FROM (SELECT id FROM $type_source ORDER BY random()) s;
	CREATE TEMP TABLE $type_keys AS SELECT id AS key FROM $type_rows WHERE n <= 3
		UNION SELECT id FROM $type_rows GROUP BY id HAVING count(*) > 1
		UNION SELECT id FROM (SELECT id FROM $type_rows WHERE id >= timestamptz '2026-01-02' ORDER BY id OFFSET 500 LIMIT 1) burst
		UNION SELECT $type_upper_bound('2026-01-01 12:00:30')$$);

-- The plans that the searches got, and the searches that went wrong.
CREATE FUNCTION pg_temp.agrees(operators text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	search text := 'SELECT (count(*), sum(n)) FROM $type_rows WHERE id %s %s';
BEGIN
	RETURN QUERY
		SELECT concat(type, ': ', string_agg(DISTINCT regexp_replace(nodes(sql), '^Seq Scan \w+, |, Seq Scan \w+', '', 'g'), '; '),
			', wrong: ', sum(outcome(sql)::int))
		FROM unnest(operators) op, unnest(ARRAY['key', 'key::$peer', 'key::timestamptz']) operand,
			for_both(format('SELECT count(*) FROM $type_keys WHERE (%s) IS DISTINCT FROM (%s)',
				format(search, op, operand), format(replace(search, 'id %s %s', '(id %s %s) IS TRUE'), op, operand)))
		WHERE op ~ '^[<>]=?$' OR operand !~ 'time' GROUP BY type ORDER BY type;
END $$;
\set gin 'pg_temp.agrees(''{<, <=, =, >=, >}'')'
\set gist 'pg_temp.agrees(''{<, <=, =, >=, >, <>}'')'
SET enable_seqscan = off;
SET enable_indexscan = off;

-- Built by sorting; then split by inserts; then thinned by VACUUM and refilled.
CALL run_both('CREATE INDEX $type_gist ON $type_rows USING gist (id)');
SELECT :gist;
CALL run_both('CREATE TEMP TABLE $type_copy AS TABLE $type_rows; TRUNCATE $type_rows; INSERT INTO $type_rows TABLE $type_copy');
SELECT :gist;
CALL run_both($$DELETE FROM $type_rows WHERE n % 3 = 0 OR id::timestamptz = '2026-01-02'$$);
VACUUM ulid_rows, ulid_flake_rows;
CALL run_both('INSERT INTO $type_rows SELECT * FROM $type_copy WHERE n % 2 = 0');
SELECT :gist;

-- An index-only scan gives the ids back, and NULLs are found.
VACUUM ulid_rows, ulid_flake_rows;
RESET enable_indexscan;
SET enable_bitmapscan = off;
SELECT nodes(sql) ~ 'Index Only Scan \w+_gist$', outcome(sql) = outcome(sql || ' AND n > 0')
FROM for_both('SELECT md5(array_agg(id ORDER BY id)::text) FROM $type_rows WHERE id IS NOT NULL');
SELECT outcome(sql) = outcome(replace(sql, 'id IS NULL', 'id::text IS NULL')) FROM for_both('SELECT count(*) FROM $type_rows WHERE id IS NULL');
RESET enable_bitmapscan;
SET enable_indexscan = off;

-- No flake is below a negative bigint.
SELECT (SELECT count(*) FROM ulid_flake_rows WHERE id <= -1), (SELECT count(*) > 0 FROM ulid_flake_rows WHERE id > -1);

-- GIN: built; then with a pending list; then after VACUUM has merged it.
CALL run_both('DROP INDEX $type_gist; CREATE INDEX $type_gin ON $type_rows USING gin (id)');
SELECT :gin;
CALL run_both('DELETE FROM $type_rows WHERE n % 5 = 0; INSERT INTO $type_rows SELECT * FROM $type_copy WHERE n % 3 = 0');
SELECT :gin;
VACUUM ulid_rows, ulid_flake_rows;
SELECT :gin;
SELECT (SELECT count(*) FROM ulid_flake_rows WHERE id <= -1), (SELECT count(*) > 0 FROM ulid_flake_rows WHERE id > -1);

-- Beside other columns, with no other extension.
CALL run_both($$
	CREATE TEMP TABLE $type_docs AS SELECT id AS tenant, jsonb_build_object('odd', n % 2) AS doc FROM $type_copy;
	CREATE INDEX ON $type_docs USING gin (tenant, doc);
	CREATE TEMP TABLE $type_bookings (room $type, during int8range, EXCLUDE USING gist (room WITH =, during WITH &&));
	INSERT INTO $type_bookings SELECT id, int8range(n, n + 1) FROM $type_copy$$);
SELECT nodes(sql), outcome(sql) = outcome(replace(sql, 'WHERE', 'WHERE false IS DISTINCT FROM (') || ') AND tenant IS NOT NULL')
FROM for_both($$SELECT count(*) FROM $type_docs WHERE tenant > timestamptz '2026-01-02' AND doc @> '{"odd": 1}'$$);
\set VERBOSITY sqlstate
INSERT INTO ulid_bookings SELECT room, '(,)' FROM ulid_bookings WHERE room IS NOT NULL LIMIT 1;
INSERT INTO ulid_flake_bookings SELECT room, '(,)' FROM ulid_flake_bookings WHERE room IS NOT NULL LIMIT 1;
\set VERBOSITY default
CALL run_both($$INSERT INTO $type_bookings VALUES ($type_lower_bound('2100-01-01'), '(,)')$$);

-- And beside contrib's classes, which do not displace ours.
BEGIN;
CREATE EXTENSION btree_gist;
CREATE EXTENSION btree_gin;
CALL run_both('CREATE INDEX $type_mixed_gist ON $type_copy USING gist (n, id); CREATE INDEX $type_mixed_gin ON $type_copy USING gin (n, id)');
SELECT indexrelid::regclass::text COLLATE "C", opcname FROM pg_index JOIN pg_opclass c ON c.oid = indclass[1]
WHERE indexrelid::regclass::text LIKE '%mixed%' ORDER BY 1;
SELECT both_outcomes('SELECT count((SELECT 1 FROM $type_copy WHERE n = c.n AND id = c.id)) FROM $type_copy c');
ROLLBACK;
