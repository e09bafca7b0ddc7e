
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

-- An array with the finding of so many values, or an empty one if there are none.
CREATE OR REPLACE FUNCTION pg_temp.finding(
	kind text, subject text, count bigint, what text, example text
) RETURNS text[] LANGUAGE sql AS $$
	SELECT ARRAY(SELECT format('%s: %s has %s %s, such as %s', kind, subject, count, what, example)
		WHERE count > 0)
$$;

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
	counts record;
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
		source := format('(SELECT unnest(%s) AS old, unnest(%s) AS new FROM %s) elements',
			old, new, source);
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
		SELECT count(*) FILTER (WHERE NOT valid) AS invalid,
			min(quote_literal(old)) FILTER (WHERE NOT valid) AS one_invalid,
			count(*) FILTER (WHERE untimely) AS untimely,
			min(format('%%L, dated %%s', old, %5$s)) FILTER (WHERE untimely) AS one_untimely,
			count(*) FILTER (WHERE respelled) AS respelled,
			min(format('%%L as %%L', old, new)) FILTER (WHERE respelled) AS one_respelled
		FROM (
			SELECT *, %5$s NOT BETWEEN '1971-01-01 00:00+00' AND $1 AS untimely,
				valid AND (new IS NULL OR $2 AND new::text <> old) AS respelled
			FROM (
				SELECT %1$s::text COLLATE "C" AS old, %3$s AS valid, CASE WHEN %3$s THEN %2$s END AS new
				FROM %4$s WHERE %1$s IS NOT NULL) ids) tested
		WHERE NOT valid OR untimely OR respelled$q$,
		old, new, valid, source,
		CASE c.new_kind WHEN 'ulid' THEN 'new::timestamptz' ELSE 'NULL::timestamptz' END)
	INTO counts USING clock_timestamp() + interval '1 day', c.old_kind = 'string';

	findings := pg_temp.finding('invalid', subject, counts.invalid,
		'values that are not ULIDs', counts.one_invalid)
		|| pg_temp.finding('times', subject, counts.untimely,
			'ids whose times cannot be true', counts.one_untimely)
		|| pg_temp.finding('spelling', subject, counts.respelled, 'ids that would be spelled otherwise',
			counts.one_respelled);

	IF counts.respelled > 0 AND EXISTS (
		SELECT FROM pg_index WHERE (indrelid, indnkeyatts, indkey[0]) = (c.rel, 1, c.num)
			AND indisunique AND indpred IS NULL AND NOT c.by_element)
	THEN
		EXECUTE format('SELECT count(*) AS repeated, min(old) AS one FROM (
			SELECT min(%1$s::text) AS old FROM %4$s WHERE %3$s GROUP BY %2$s
			HAVING count(*) > 1 AND count(%2$s) > 0) ids', old, new, valid, source)
		INTO counts;
		findings := findings || pg_temp.finding('repeated', subject, counts.repeated,
			'ids in several spellings', quote_literal(counts.one));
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
	FOR c IN
		SELECT *, format('%s.%I', rel, col) AS name FROM pg_temp.ulid_columns WHERE NOT inherited
	LOOP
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
