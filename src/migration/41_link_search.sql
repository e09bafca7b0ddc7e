
-- The search for columns that hold a key's values with no foreign key.

-- The pattern of the words that can be read as a value of this kind of type.
CREATE OR REPLACE FUNCTION pg_temp.id_pattern(kind text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
	SELECT CASE kind
		WHEN 'string' THEN '^.{13,}$'
		WHEN 'integer' THEN '^[1-8]?[0-9]{1,18}$'
		WHEN 'bytea' THEN '^\\x[0-9a-f]{32}$'
		WHEN 'uuid' THEN '^' || uuid || '$'
		WHEN 'ulid' THEN format('^(%s|[0-7]%s{25})$', uuid, digit)
		WHEN 'ulid_flake' THEN format('^[0-7]%s{12}$', digit) END
	FROM (VALUES ('[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){4}[0-9a-fA-F]{8}',
		'[0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]')) parts (uuid, digit)
$$;

-- The columns worth a look, with the pattern that cuts their text into words.  Any column
-- of small numbers holds some of a serial key's values, so those count only under a name
-- such as "owner_id", or that of the key's table.
CREATE OR REPLACE FUNCTION pg_temp.link_candidates()
RETURNS TABLE (in_table regclass, candidate name, word text) LANGUAGE plpgsql AS $$
DECLARE
	serial_tables text[] := ARRAY(
		SELECT rtrim(lower(relname), 's') FROM pg_temp.ulid_columns JOIN pg_class ON oid = rel
		WHERE listed AND pg_temp.type_kind(old_type) = 'integer');
BEGIN
	RETURN QUERY
	WITH types AS MATERIALIZED (
		SELECT atttypid, pg_temp.type_kind(pg_temp.element_type(atttypid)) AS kind
		FROM pg_attribute WHERE atttypid NOT IN (SELECT new_type FROM pg_temp.ulid_columns)
		GROUP BY atttypid)
	SELECT c.oid::regclass, attname,
		CASE WHEN serial_tables <> '{}' AND attname <> 'old_id' AND (attname ~ '(_id|Id|ID)s?$'
			OR regexp_replace(lower(attname), '(id)?s*$', '') = ANY (serial_tables))
		THEN '[\w\\-]+' ELSE '[\w\\-]{13,}' END
	FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 JOIN types USING (atttypid)
	-- PostgreSQL's own objects have OIDs below 16384.
	WHERE c.oid >= 16384 AND relkind = 'r' AND relpersistence <> 't'
		AND (kind IN ('string', 'uuid', 'bytea', 'ulid', 'ulid_flake', 'json', 'jsonb')
			OR kind = 'integer' AND serial_tables <> '{}' AND attname <> 'old_id')
		AND has_schema_privilege(relnamespace, 'USAGE')
			AND has_column_privilege(c.oid, attnum, 'SELECT')
		AND (c.oid, attnum) NOT IN (SELECT rel, num FROM pg_temp.ulid_columns)
		AND NOT EXISTS (SELECT FROM pg_constraint
			WHERE (conrelid, contype) = (c.oid, 'f') AND attnum = ANY (conkey));
END $$;

-- Reads about 20 pages from all over a table.  It gives up to 1,000 words from each column
-- that match the pattern, and beside each the name of its column.
CREATE OR REPLACE FUNCTION pg_temp.sample_words(
	rel regclass, columns name[], word_patterns text[], pattern text,
	OUT holders text[], OUT words text[]
) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format($q$
		SELECT array_agg($4 || '.' || quote_ident(col)), array_agg(word) FROM (
			SELECT col, word, row_number() OVER (PARTITION BY col ORDER BY md5(word)) AS n
			FROM (SELECT ARRAY[%s] FROM ONLY %s TABLESAMPLE SYSTEM (%s) REPEATABLE (0)
				LIMIT 10000) r (texts),
				unnest($1, $2, texts) c (col, word_pattern, value),
				regexp_matches(value, word_pattern, 'g') m, unnest(m) word
			WHERE word ~ $3 GROUP BY col, word) ranked
		WHERE n <= 1000$q$,
		(SELECT string_agg(format('left(%I::text, 2000) COLLATE "C"', col), ', ')
			FROM unnest(columns) col),
		rel, 100.0 * 20 / greatest(20, pg_relation_size(rel) / current_setting('block_size')::integer))
	INTO holders, words
	USING columns, word_patterns, pattern, coalesce(pg_partition_root(rel), rel)::text;

	-- Rolling back frees the table's lock.  Thousands of those would fill the lock table.
	RAISE SQLSTATE 'UL000';
EXCEPTION WHEN SQLSTATE 'UL000' THEN
END $$;

-- Samples those columns, and looks their words up in the key and in each listed column.
CREATE OR REPLACE FUNCTION pg_temp.link_findings(accept text[]) RETURNS text[]
LANGUAGE plpgsql SET bytea_output = hex AS $$
DECLARE
	restorations text[];
	pattern text;
	findings text[];
	holders text[];
	words text[];
	ids text[];
	held text[];
	linked text[];
	c record;
BEGIN
	SELECT string_agg(DISTINCT pg_temp.id_pattern(pg_temp.type_kind(old_type)), '|') INTO pattern
	FROM pg_temp.ulid_columns WHERE listed;
	IF pg_temp.accepts(accept, 'links') OR pattern IS NULL THEN
		RETURN '{}';
	END IF;

	restorations := pg_temp.reveal_rows();
	WITH tables AS MATERIALIZED (
		SELECT in_table, row_security_active(in_table) AS hidden,
			array_agg(candidate) AS columns, array_agg(word) AS word_patterns
		FROM pg_temp.link_candidates() GROUP BY in_table)
	SELECT array_agg(holder), array_agg(word), ARRAY(
		SELECT format('links: %s cannot be searched, because of row-level security', in_table)
		FROM tables WHERE hidden)
	INTO holders, words, findings
	FROM tables, pg_temp.sample_words(in_table, columns, word_patterns, pattern) s,
		unnest(s.holders, s.words) w (holder, word)
	WHERE NOT hidden;

	-- The words are passed as an array, since Citus could not join the tables.
	FOR c IN
		SELECT rel, col, pg_temp.id_pattern(kind) AS pattern,
			CASE kind WHEN 'integer' THEN 'bigint'
				ELSE format_type(pg_temp.base_type(old_type), -1) END AS type
		FROM pg_temp.ulid_columns, pg_temp.type_kind(old_type) kind WHERE listed
	LOOP
		ids := ARRAY(SELECT DISTINCT word FROM unnest(words) word WHERE word ~ c.pattern);
		CONTINUE WHEN ids = '{}';
		EXECUTE format('SELECT array_agg(DISTINCT %1$I::text) FROM %2$s
			WHERE %1$I = ANY (%3$L::%4$s[])',
			c.col, c.rel, ids, c.type) INTO held;
		EXECUTE format('SELECT $1 || ARRAY(SELECT word FROM unnest($2) word
			WHERE word::%s::text IN (SELECT unnest($3)))', c.type) INTO linked USING linked, ids, held;
	END LOOP;
	CALL pg_temp.run_all(restorations);

	RETURN findings || ARRAY(
		SELECT format('links: %s has %s of the ids in a sample, such as %L',
			holder, count(DISTINCT word), min(word))
		FROM unnest(holders, words) w (holder, word) WHERE word IN (SELECT unnest(linked))
		GROUP BY holder);
END $$;
