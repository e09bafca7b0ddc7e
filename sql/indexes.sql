-- Every kind of index, for both types.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

CREATE EXTENSION amcheck;

SELECT amname, opcname, opcdefault, amvalidate(c.oid)
FROM pg_opclass c JOIN pg_am a ON a.oid = opcmethod
WHERE opcname LIKE 'ulid%' ORDER BY 1, 2;

CALL run_both($$
	CREATE TEMP TABLE $type_rows AS
	SELECT n, $type_lower_bound(timestamptz '2026-01-01' + n * interval '1 min') AS id
	FROM generate_series(1, 3000) n;
	ANALYZE $type_rows$$);

-- The plan and the answer for each condition, with only this index to use.
CREATE FUNCTION pg_temp.probe(definition text, VARIADIC conditions text[]) RETURNS SETOF text
LANGUAGE plpgsql SET enable_seqscan = off SET enable_indexscan = off AS $$
BEGIN
	CALL run_both('CREATE INDEX $type_index ON $type_rows USING ' || definition);
	RETURN QUERY
		SELECT c || ': ' || string_agg(nodes(sql) || ' => ' || outcome(sql), '; ' ORDER BY type)
		FROM unnest(conditions) WITH ORDINALITY t (c, i), for_both(
			'SELECT count(*) || '' from '' || min(n) FROM $type_rows WHERE ' ||
			replace(c, '$key', '$type_lower_bound(''2026-01-01 10:00'')'))
		GROUP BY i, c ORDER BY i;
	CALL run_both('DROP INDEX $type_index');
END $$;

-- The key is that of row 600.  A hash index takes a single value of the peer type, but no list of them.
\set equal '''id = $key'', ''id = $key::$peer'', ''id = ANY (ARRAY[$key, $key]::$peer[])'''
\set ranges '''id < $key'', ''id <= $key::$peer'', ''id > $key::$peer'', ''id >= $key'', ''id > ''''2026-01-01 10:00''''::timestamptz'''
SELECT pg_temp.probe('btree (id)', :equal, :ranges);
SELECT pg_temp.probe('gist (id)', :equal, :ranges, 'id <> $key');
SELECT pg_temp.probe('gin (id)', :equal, :ranges);
SELECT pg_temp.probe('hash (id)', :equal);
SELECT pg_temp.probe('brin (id) WITH (pages_per_range = 1)', :equal, :ranges);
SELECT pg_temp.probe('brin (id $type_minmax_multi_ops) WITH (pages_per_range = 1)', :equal, :ranges);
SELECT pg_temp.probe('brin (id $type_bloom_ops) WITH (pages_per_range = 1)', :equal);

-- A BRIN index leaves nine rows in ten unread.
SET enable_seqscan = off;
CALL run_both('CREATE INDEX $type_brin ON $type_rows USING brin (id) WITH (pages_per_range = 1)');
SELECT type, (plan_of(sql, ', ANALYZE')->'Rows Removed by Index Recheck')::int < 300
FROM for_both($$SELECT * FROM $type_rows WHERE id < timestamptz '2026-01-01 00:30'$$);
CALL run_both('DROP INDEX $type_brin');
RESET enable_seqscan;

CALL run_both('ALTER TABLE $type_rows ADD PRIMARY KEY (id)');
SELECT bt_index_parent_check('ulid_rows_pkey', true), bt_index_parent_check('ulid_flake_rows_pkey', true);

-- min and max read one end of the index.
SELECT both_nodes('SELECT min(id) FROM $type_rows') ~ '^Index Only Scan';
SELECT both_nodes('SELECT max(id) FROM $type_rows') ~ '^Index Only Scan';

-- Strings of a stated type use the index, also in a generic plan.
SET plan_cache_mode = force_generic_plan;
SET enable_bitmapscan = off;
SET random_page_cost = 1;
PREPARE by_varchar (varchar) AS SELECT n FROM ulid_rows WHERE id = $1;
PREPARE by_texts (text[]) AS SELECT n FROM ulid_rows WHERE id = ANY ($1);
SELECT nodes($$EXECUTE by_varchar('01KDVDNA000000000000000000')$$),
	nodes($$EXECUTE by_texts('{01KDVDNA000000000000000000}')$$);
EXECUTE by_varchar('nonsense');

-- Deduplication: one id in 3,000 rows takes a few pages, as with uuid.
CREATE TEMP TABLE repeated AS
	SELECT id, id::uuid AS as_uuid, flake, flake::bigint AS as_bigint
	FROM gen_ulid() id, gen_ulid_flake() flake, generate_series(1, 3000);
CREATE INDEX of_ulid ON repeated (id);
CREATE INDEX of_uuid ON repeated (as_uuid);
CREATE INDEX of_flake ON repeated (flake);
CREATE INDEX of_bigint ON repeated (as_bigint);
SELECT pg_relation_size('of_ulid') = pg_relation_size('of_uuid'),
	pg_relation_size('of_flake') = pg_relation_size('of_bigint');

DROP EXTENSION amcheck;
