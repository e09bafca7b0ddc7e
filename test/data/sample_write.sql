-- What an application goes on doing to the database of sample.sql, whichever
-- version its catalog has.

-- Core's validator looks a function's symbol up in the library.
DO $$ BEGIN
	ASSERT (SELECT count(fmgr_c_validator(oid)) FROM pg_proc WHERE probin LIKE '%ulid') > 80;
END $$;

-- The catalog of 1.0 has nothing to build bounds from, so it gives no index condition.
SET enable_seqscan = off;
SELECT replace($$DO $do$
DECLARE
	made ids.$t;
	plan text;
BEGIN
	INSERT INTO $t_main DEFAULT VALUES RETURNING id INTO made;
	INSERT INTO $t_by_range VALUES (made);
	INSERT INTO $t_by_hash VALUES (made);
	INSERT INTO $t_indexed VALUES (made, made, made, made, made, made);
	ASSERT (SELECT id FROM $t_main WHERE id >= now() - interval '1 ms' ORDER BY id DESC LIMIT 1) = made;
	EXECUTE 'EXPLAIN (FORMAT JSON) SELECT * FROM $t_main WHERE id >= now()' INTO plan;
	ASSERT plan LIKE '%"Index Cond"%' OR (SELECT extversion = '1.0' FROM pg_extension WHERE extname = 'ulid'), plan;
END $do$ $$, '$t', type)
FROM unnest('{ulid, ulid_flake}'::text[]) type \gexec

DO $$ BEGIN
	INSERT INTO ulid_cast_rooms SELECT room, '[0, 9)' FROM ulid_cast_rooms LIMIT 1;
	RAISE 'the exclusion constraint let a row through';
EXCEPTION WHEN exclusion_violation THEN END $$;

-- ON CONFLICT still matches the stored predicates, and the foreign keys still hold.
DO $$ BEGIN
	INSERT INTO ulid_links TABLE ulid_links ON CONFLICT (n) WHERE id = as_uuid AND flake = as_number DO NOTHING;
	IF to_regclass('ulid_links_strings') IS NOT NULL THEN
		INSERT INTO ulid_links TABLE ulid_links ON CONFLICT (id) WHERE id = ANY (strings) AND id = ANY (others) DO NOTHING;
	END IF;
	ASSERT (SELECT count(*) FROM ulid_links_view) = 1;

	INSERT INTO ulid_links (as_uuid, as_number) SELECT as_uuid, as_number FROM ulid_links;
	DELETE FROM ulid_links WHERE id IS NULL;
	BEGIN
		INSERT INTO ulid_links (as_number) VALUES (-1);
		RAISE 'the foreign key let a row through';
	EXCEPTION WHEN foreign_key_violation THEN END;
END $$;
