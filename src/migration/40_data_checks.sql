
-- The checks that a conversion harms no data.
--
-- Each check reads the table ulid_columns, and returns findings: lines that start with a
-- word for their kind, and a colon.  A caller accepts a kind by that word.

-- Whether the caller accepts this kind of finding.
CREATE OR REPLACE FUNCTION pg_temp.accepts(accept text[], kind text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
	IF NOT accept <@ '{times,spelling,links,triggers}' THEN
		RAISE invalid_parameter_value USING MESSAGE = format('cannot accept %s', accept),
			HINT = 'The choices are times, spelling, links and triggers.';
	END IF;
	RETURN coalesce(kind = ANY (accept), false);
END $$;

-- Raises one error with all the findings that are not accepted, and the way on from each.
CREATE OR REPLACE PROCEDURE pg_temp.refuse_findings(findings text[], accept text[])
LANGUAGE plpgsql AS $$
DECLARE
	lines text;
	ways_on text;
BEGIN
	SELECT string_agg(DISTINCT finding, E'\n'), string_agg(DISTINCT CASE kind
		WHEN 'invalid' THEN 'Correct or delete the invalid values.'
		WHEN 'repeated' THEN 'Merge the rows that spell one id in two ways.'
		WHEN 'future' THEN 'Correct the dates in the future, which later rows'' ids would take too.'
		WHEN 'times' THEN 'Queries by time would be wrong for those ids.  Correct them, keep the '
			'column''s type, or pass accept => ''{times}''.'
		WHEN 'spelling' THEN 'Make whatever compares those ids as text take the new spelling, and '
			'then pass accept => ''{spelling}''.'
		WHEN 'links' THEN 'If a column holds only these ids, convert it too, with also => '
			'ARRAY[''table.column''].  Leave the others as they are, with accept => ''{links}''.'
		WHEN 'triggers' THEN 'Make those triggers do nothing while the setting ulid_shadow.filling is '
			'on, and then pass accept => ''{triggers}''.'
		WHEN 'definition' THEN 'Drop those constraints and indexes first, and afterwards create '
			'any that the new type still needs.'
		WHEN 'schema' THEN 'Remove those obstacles for the time being, or convert in place.'
		END, E'\n')
	INTO lines, ways_on
	FROM unnest(findings) finding, split_part(finding, ':', 1) kind
	WHERE NOT pg_temp.accepts(accept, kind);

	IF lines IS NOT NULL THEN
		RAISE data_exception USING
			MESSAGE = 'the conversion is refused', DETAIL = lines, HINT = ways_on;
	END IF;
END $$;

-- Lets the owner see the rows that forced policies hide, and returns the commands that
-- force those again.
CREATE OR REPLACE FUNCTION pg_temp.reveal_rows() RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	tables regclass[] := ARRAY(SELECT DISTINCT rel FROM pg_temp.ulid_columns);
	hidden regclass[] := ARRAY(SELECT rel FROM unnest(tables) rel WHERE row_security_active(rel));
	command text := 'ALTER TABLE %s %s ROW LEVEL SECURITY';
	removals text[] := ARRAY(SELECT format(command, unnest(hidden), 'NO FORCE'));
BEGIN
	IF hidden <> '{}' THEN
		CALL pg_temp.take_locks(tables);
		CALL pg_temp.run_all(removals);
	END IF;
	RETURN ARRAY(SELECT format(command, unnest(hidden), 'FORCE'));
END $$;

-- Checks the values that a FROM item has under this column's name.
CREATE OR REPLACE FUNCTION pg_temp.check_values(
	of_table regclass, of_column name, source text, subject text
) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	c record;
	old text := quote_ident(of_column);
	new text := pg_temp.converted(of_table, of_column, old);
	valid text := 'true';
	findings text[];
BEGIN
	SELECT *, pg_temp.type_kind(pg_temp.element_type(old_type)) AS old_kind,
		pg_temp.type_kind(pg_temp.element_type(new_type)) AS new_kind
	INTO c FROM pg_temp.ulid_columns WHERE (rel, col) = (of_table, of_column);
	IF c.conversion IS NULL
		AND (c.old_kind = c.new_kind OR c.old_kind <> 'string' AND c.new_kind <> 'ulid') THEN
		RETURN '{}';
	END IF;

	-- Where nothing can test a value first, the conversion's own error names it.
	IF pg_temp.type_kind(c.old_type) = 'array' THEN
		source := format('(SELECT unnest(%s) AS old, unnest(%s) AS new FROM %s) elements', old, new, source);
		old := 'old';
		new := 'new';
	ELSIF c.conversion IS NULL AND c.new_kind = 'ulid' THEN
		SELECT CASE c.old_kind WHEN 'bytea' THEN format('length(%s) = 16', old)
			WHEN 'string' THEN format('%s.ulid_is_valid(%s::text)', typnamespace::regnamespace, old)
			ELSE valid END
		INTO valid FROM pg_type WHERE oid = pg_temp.base_type(c.new_type);
	END IF;

	-- Random bits nearly always give a time in the far future, and a counter one in 1970.
	EXECUTE format($q$
		SELECT array_agg(format('%%s: %%s has %%s %%s, such as %%s', kind, $1, n, what, example))
		FROM (
			SELECT kind, what, count(*) AS n, min(example) AS example
			FROM (
				SELECT %1$s::text COLLATE "C" AS old, %3$s AS valid, CASE WHEN %3$s THEN %2$s END AS new
				FROM %4$s WHERE %1$s IS NOT NULL) ids,
			LATERAL (SELECT %5$s AS at) times,
			LATERAL (SELECT at NOT BETWEEN '1971-01-01 00:00+00' AND $2 AS untimely,
				valid AND (new IS NULL OR $3 AND new::text <> old) AS respelled) tests,
			LATERAL (VALUES
				('invalid', NOT valid, 'values that are not ULIDs', quote_literal(old)),
				('times', untimely, 'ids whose times cannot be true', format('%%L, dated %%s', old, at)),
				('spelling', respelled, 'ids that would be spelled otherwise', format('%%L as %%L', old, new))
			) kinds (kind, found, what, example)
			WHERE (NOT valid OR untimely OR respelled) AND found
			GROUP BY kind, what) counts$q$,
		old, new, valid, source,
		CASE c.new_kind WHEN 'ulid' THEN 'new::timestamptz' ELSE 'NULL::timestamptz' END)
	INTO findings USING subject, clock_timestamp() + interval '1 day', c.old_kind = 'string';

	IF EXISTS (SELECT FROM unnest(findings) f WHERE f ^@ 'spelling') AND EXISTS (
		SELECT FROM pg_index WHERE (indrelid, indnkeyatts, indkey[0]) = (c.rel, 1, c.num)
			AND indisunique AND indpred IS NULL AND NOT c.by_element)
	THEN
		EXECUTE format($q$
			SELECT $2 || array_agg(finding) FROM (
				SELECT format('repeated: %%s has %%s ids in several spellings, such as %%L',
					$1, count(*), min(old))
				FROM (SELECT min(%1$s::text) FROM %4$s WHERE %3$s GROUP BY %2$s
					HAVING count(DISTINCT %1$s) > 1 AND count(%2$s) > 0) ids (old)
				HAVING count(*) > 0) counts (finding)$q$, old, new, valid, source)
		INTO findings USING subject, findings;
	END IF;
	RETURN findings;
END $$;

-- Checks every value of every column, and some values of each default that is kept.
CREATE OR REPLACE FUNCTION pg_temp.value_findings() RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	restorations text[] := pg_temp.reveal_rows();
	findings text[];
	c record;
BEGIN
	FOR c IN SELECT *, format('%s.%I', rel, col) AS name FROM pg_temp.ulid_columns WHERE NOT inherited LOOP
		findings := findings || pg_temp.check_values(c.rel, c.col, c.rel::text, c.name);
		IF c.new_default IS NULL AND c.old_default IS NOT NULL THEN
			findings := findings || pg_temp.check_values(c.rel, c.col,
				format('(SELECT (%s)::%s AS %I FROM generate_series(1, 10)) defaults',
					c.old_default, format_type(c.old_type, -1), c.col),
				format('the default of %s, which new_default can replace,', c.name));
		END IF;
	END LOOP;
	CALL pg_temp.run_all(restorations);
	RETURN findings;
END $$;
