
-- The search of the whole database for the ids, where no foreign key leads to them.
--
-- The ids are copied to the indexed table ulid_ids, as ulid or ulid_flake, so that all spellings
-- of one id are equal.  Every other value is cut into words, which are looked up there.

-- A regular expression for the words that may be or contain an id.  A UUID may have any
-- character in place of its hyphens, as it must in an ltree.
CREATE OR REPLACE FUNCTION pg_temp.word_pattern(id_type text) RETURNS text LANGUAGE sql AS $$
	SELECT CASE id_type WHEN 'ulid_flake' THEN '[0-9A-Za-z]{13,}'
		ELSE '[0-9A-Za-z]{26,}|[0-9A-Za-z]{8,}(?:[^0-9A-Za-z][0-9A-Fa-f]{4}){4}[0-9A-Fa-f]{8}' END
$$;

-- A lateral subquery with each id in the column "value", as it is "written" and as an "id".  An id
-- may stand at either end of a longer word.  OFFSET 0 keeps the cast from running before its test.
CREATE OR REPLACE FUNCTION pg_temp.ids_subquery(id_type text) RETURNS text LANGUAGE sql AS $$
	SELECT format($q$LATERAL (
		SELECT written, written::%1$s AS id FROM (
			SELECT unnest(CASE WHEN %1$s_is_valid(value) THEN ARRAY[value] ELSE ARRAY(
				SELECT unnest(%3$s) FROM (SELECT (regexp_matches(value, %2$L, 'g'))[1]) words (w)) END)
		) candidates (written) WHERE %1$s_is_valid(written) OFFSET 0) ids$q$,
		pg_temp.extension_name(id_type), pg_temp.word_pattern(id_type),
		CASE id_type
		WHEN 'ulid_flake' THEN $q$ARRAY[left(w, 13), right(w, 13), substring(w, '\d{14,}')]$q$
		ELSE $q$CASE length(w) WHEN 26 THEN ARRAY[w] ELSE ARRAY[left(w, 26), right(w, 26), left(w, 32),
			right(w, 32), replace(right(w, 36), left(right(w, 13), 1), '-')] END$q$ END)
$$;

-- A FROM item with the text of a column, or of its elements, as "value".  Bytes are read both as
-- an id's bytes and as text.  OFFSET 0 makes Citus fetch the values, which it could not join.
CREATE OR REPLACE FUNCTION pg_temp.values_subquery(rel regclass, col name, type regtype) RETURNS text
LANGUAGE sql AS $$
	SELECT format('(SELECT %s COLLATE "C" FROM (SELECT %s FROM %s OFFSET 0) t (v) OFFSET 0) t (value)',
		CASE pg_temp.type_kind(type) WHEN 'bytea'
			THEN $q$(v::text || CASE length(v) WHEN 16 THEN '' ELSE ' ' || encode(v, 'escape') END)$q$
			ELSE 'v::text' END,
		format(CASE pg_temp.base_type(type) WHEN pg_temp.scalar_type(type) THEN '%I'
			ELSE 'unnest(%I)' END, col), rel)
$$;

-- Creates ulid_ids.  A column with a foreign key adds no id to its parent's, so it is left out.
CREATE OR REPLACE PROCEDURE pg_temp.collect_ids(id_type text) LANGUAGE plpgsql AS $$
DECLARE
	c pg_temp.ulid_columns;
BEGIN
	EXECUTE format('CREATE TEMP TABLE ulid_ids (id %s, name text, value_without_id text)',
		pg_temp.extension_name(id_type));
	FOR c IN
		SELECT * FROM pg_temp.ulid_columns u
		WHERE NOT pg_temp.is_inherited(u) AND (u.is_key OR NOT EXISTS (SELECT FROM pg_constraint k
			WHERE (k.conrelid, k.contype) = (u.rel, 'f') AND u.num = ANY (k.conkey)))
	LOOP
		BEGIN
			EXECUTE format('INSERT INTO pg_temp.ulid_ids
				SELECT id, CASE WHEN id IS NULL THEN $1 END, CASE WHEN id IS NULL THEN value END
				FROM %s LEFT JOIN %s ON true WHERE value IS NOT NULL',
				pg_temp.values_subquery(c.rel, c.col, c.old_type), pg_temp.ids_subquery(id_type))
			USING c.name;
		EXCEPTION WHEN insufficient_privilege THEN
			INSERT INTO pg_temp.ulid_problems
			VALUES ('unsearched', c.rel, 'cannot be read, so its ids were not looked for: ' || SQLERRM);
		END;
	END LOOP;
	CREATE INDEX ON pg_temp.ulid_ids (id);
	ANALYZE pg_temp.ulid_ids (id);

	-- Such a value, as a small number is, can be converted only by the caller's own function.
	INSERT INTO pg_temp.ulid_problems
	SELECT 'unsearched', i.name,
		format('has values that cannot be looked for, such as %L', min(i.value_without_id))
	FROM pg_temp.ulid_ids i WHERE i.id IS NULL
		AND EXISTS (SELECT FROM pg_temp.ulid_columns u WHERE u.conversion IS NOT NULL)
	GROUP BY i.name;
END $$;

-- Adds a problem if a FROM item's "value" has one of the ids and meets the condition.  If it cannot
-- be read, the problem names "place".  OFFSET 0 makes each word one lookup in the index.
CREATE OR REPLACE FUNCTION pg_temp.find_first_id(
	kind text, name text, place text, source text, condition text, id_type text
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
	example text;
BEGIN
	EXECUTE format('SELECT written FROM %s, %s WHERE (%s)
		AND EXISTS (SELECT FROM pg_temp.ulid_ids i WHERE i.id = ids.id OFFSET 0) LIMIT 1',
		source, pg_temp.ids_subquery(id_type), condition) INTO example;
	-- The locks of thousands of tables would fill the lock table.
	RAISE SQLSTATE 'UL000';
EXCEPTION
	WHEN SQLSTATE 'UL000' THEN
		INSERT INTO pg_temp.ulid_problems
		SELECT kind, name, format('has ids, such as %L', example) WHERE example IS NOT NULL;
	WHEN OTHERS THEN
		INSERT INTO pg_temp.ulid_problems VALUES ('unsearched', place, 'cannot be read: ' || SQLERRM);
END $$;

-- The columns that are not converted and whose type could hold an id, with their tables' sizes.
-- A child table or a partition is read through its parent.
CREATE OR REPLACE FUNCTION pg_temp.searched_columns(id_type text)
RETURNS TABLE (rel regclass, col name, type regtype, kind text, is_foreign boolean, bytes numeric)
LANGUAGE sql AS $$
	WITH tables AS MATERIALIZED (
		SELECT coalesce(pg_partition_root(t.oid), t.oid) AS oid, sum(pg_table_size(t.oid)) AS bytes
		FROM pg_class t WHERE t.oid >= 16384 AND t.relnamespace <> 'pg_catalog'::regnamespace
			AND t.relkind IN ('r', 'm', 'f') AND t.relispopulated AND t.relpersistence <> 't'
		GROUP BY 1)
	SELECT t.oid, a.attname, a.atttypid, pg_temp.type_kind(a.atttypid), t.relkind = 'f', tables.bytes
	FROM tables JOIN pg_class t ON t.oid = tables.oid JOIN pg_attribute a ON a.attrelid = t.oid
	WHERE a.attnum > 0 AND NOT a.attisdropped AND a.attinhcount = 0
		AND (t.oid, a.attnum) NOT IN (SELECT c.rel, c.num FROM pg_temp.ulid_columns c)
		-- These are booleans, times, enums, shapes, addresses, numbers, intervals and bit strings.
		AND (SELECT s.typcategory NOT IN ('B', 'D', 'E', 'G', 'I', 'N', 'T', 'V')
				OR id_type = 'ulid_flake' AND s.typname IN ('int8', 'numeric')
			FROM pg_type s WHERE s.oid = (SELECT pg_temp.scalar_type(a.atttypid)))
$$;

-- Finds the ids in other columns and, if their text changes, in definitions.  A column that the
-- caller accepts is not read.
--
-- If the text stays the same, only a string that is a whole id matters, because its comparisons
-- with the key change.  Otherwise so does any id that is not written as the new type prints it.
CREATE OR REPLACE PROCEDURE pg_temp.find_links(text_changes boolean, accept text[])
LANGUAGE plpgsql SET bytea_output = hex AS $$
DECLARE
	key pg_temp.ulid_columns := (SELECT u FROM pg_temp.ulid_columns u WHERE u.is_key LIMIT 1);
	id_type text := CASE WHEN key.old_kind IN ('integer', 'ulid_flake')
		OR (key.old_kind, key.new_kind) = ('string', 'ulid_flake') THEN 'ulid_flake' ELSE 'ulid' END;
	outdated text := CASE WHEN key.conversion IS NOT NULL THEN 'true' WHEN text_changes
		THEN format('written <> id::%s::text', format_type(pg_temp.scalar_type(key.new_type), -1)) END;
	whole text := pg_temp.extension_name(id_type || '_is_valid') || '(value)';
	accepted text[] := ARRAY(SELECT pg_temp.plain_name(unnest(accept)));
	reported timestamptz := clock_timestamp();
	c record;
BEGIN
	CALL pg_temp.collect_ids(id_type);
	FOR c IN
		SELECT s.*, format('%s.%I', s.rel, s.col) AS name, count(*) OVER () AS total,
			row_number() OVER (ORDER BY s.rel, s.col) AS n
		FROM pg_temp.searched_columns(id_type) s WHERE text_changes OR s.kind = 'string' ORDER BY n
	LOOP
		IF pg_temp.plain_name(c.name) = ANY (accepted) THEN
			INSERT INTO pg_temp.ulid_problems VALUES ('unsearched', c.name, 'is accepted');
		ELSIF c.is_foreign THEN
			INSERT INTO pg_temp.ulid_problems VALUES ('unsearched', c.rel, 'is a foreign table');
		ELSE
			IF c.bytes > pg_size_bytes('32 MB') OR clock_timestamp() > reported + interval '10 s' THEN
				RAISE NOTICE 'searching column % of %: %, in a table of %',
					c.n, c.total, c.name, pg_size_pretty(c.bytes);
				reported := clock_timestamp();
			END IF;
			PERFORM pg_temp.find_first_id(CASE WHEN text_changes THEN 'links' ELSE 'joins' END,
				c.name, c.rel::text, pg_temp.values_subquery(c.rel, c.col, c.type),
				concat_ws(' OR ', outdated, CASE c.kind WHEN 'string' THEN whole END), id_type);
		END IF;
	END LOOP;

	-- A converted column's own default is converted with it.
	PERFORM pg_temp.find_first_id('review', d.name, d.name,
		format('(SELECT %L COLLATE "C") t (value)', d.source), outdated, id_type)
	FROM pg_temp.ulid_definitions d WHERE text_changes AND d.source ~ pg_temp.word_pattern(id_type)
		AND d.name NOT IN (SELECT 'default of ' || u.name FROM pg_temp.ulid_columns u);
	DROP TABLE pg_temp.ulid_ids;
END $$;
