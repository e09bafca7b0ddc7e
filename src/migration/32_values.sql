
-- Finding the values that a conversion would lose or change.

-- The condition on which a value of the column, or an element of it, can be converted.  If there
-- is no way to tell beforehand, this is "true", and the conversion's own error names the value.
CREATE OR REPLACE FUNCTION pg_temp.convertible(c pg_temp.ulid_columns) RETURNS text
STABLE LANGUAGE sql AS $$
	SELECT format(CASE CASE WHEN c.conversion IS NULL THEN c.old_kind || ' to ' || c.new_kind END
		WHEN 'bytea to ulid' THEN 'length(%I) = 16'
		WHEN 'string to ulid' THEN '%2$s(%1$I::text)'
		WHEN 'string to ulid_flake' THEN '%2$s(%1$I::text)'
		WHEN 'string to uuid' THEN $re$%I::text COLLATE "C" ~* '^\{?([0-9a-f]{4}-?){8}\}?$'$re$
		-- Drivers send numbers as text, and ulid_flake refuses or misreads one under 14 digits.
		WHEN 'integer to ulid_flake' THEN '%I >= 10000000000000'
		ELSE 'true' END, c.col, pg_temp.extension_name(c.new_kind || '_is_valid'))
$$;

-- The problems with the values that the FROM item "source" has under the column's name.
CREATE OR REPLACE FUNCTION pg_temp.value_problems(c pg_temp.ulid_columns, source text)
RETURNS TABLE (kind text, detail text) LANGUAGE plpgsql AS $$
DECLARE
	new text := pg_temp.converted(c, quote_ident(c.col));
	counts record;
	repeats bigint;
	one_repeat text;
BEGIN
	IF c.is_array THEN
		source := format('(SELECT unnest(%1$I) AS %1$I, unnest(%2$s) AS ulid_new FROM %3$s) elements',
			c.col, new, source);
		new := 'ulid_new';
	END IF;
	source := format('(SELECT %1$I::text COLLATE "C" AS old, CASE WHEN %2$s THEN %3$s END AS new
		FROM %4$s WHERE %1$I IS NOT NULL) ids', c.col, pg_temp.convertible(c), new, source);

	-- Random bits nearly always give a time in the far future, and a counter gives one in 1970.
	-- A day's lead allows for a client whose clock or time zone is wrong.
	EXECUTE format($q$
		SELECT count(*) FILTER (WHERE new IS NULL) AS invalid,
			min(quote_literal(old)) FILTER (WHERE new IS NULL) AS one_invalid,
			count(*) FILTER (WHERE untimely) AS untimely,
			min(format('%%L, dated %%s', old, %2$s)) FILTER (WHERE untimely) AS one_untimely,
			count(*) FILTER (WHERE changed) AS changed,
			min(format('%%L as %%L', old, new)) FILTER (WHERE changed) AS one_changed
		FROM (SELECT *, %2$s NOT BETWEEN '1971-01-01 00:00+00' AND $1 AS untimely,
			$2 AND new::text <> old AS changed FROM %1$s) tested
		WHERE new IS NULL OR untimely OR changed$q$,
		source, CASE c.new_kind WHEN 'ulid' THEN 'new' ELSE 'NULL' END || '::timestamptz')
	INTO counts USING clock_timestamp() + interval '1 day', c.old_kind = 'string';

	-- Two values can become one only if their text changes.
	IF counts.changed > 0 AND NOT c.is_array AND EXISTS (SELECT FROM pg_index i
		WHERE (i.indrelid, i.indnkeyatts, i.indkey[0]) = (c.rel, 1, c.num)
			AND i.indisunique AND i.indpred IS NULL)
	THEN
		EXECUTE format('SELECT count(*), min(quote_literal(old))
			FROM (SELECT min(old) AS old FROM %s GROUP BY new HAVING count(new) > 1) repeated', source)
		INTO repeats, one_repeat;
	END IF;

	RETURN QUERY SELECT p.kind, format('has %s, such as %s (%s in all)', p.what, p.example, p.total)
	FROM (VALUES
		('invalid', 'values that cannot be converted', counts.one_invalid, counts.invalid),
		('times', 'ids whose times cannot be true', counts.one_untimely, counts.untimely),
		('spelling', 'ids that would print differently', counts.one_changed, counts.changed),
		('repeated', 'ids that are written in two ways', one_repeat, repeats)
	) p (kind, what, example, total) WHERE p.total > 0;
END $$;

-- Checks every value of every column, and ten values of each default that is kept.
--
-- Until the tables are locked, nothing may change and a forced policy cannot be lifted.  So rows
-- that are hidden, and a default that writes, as nextval() does, wait for the call under the locks.
CREATE OR REPLACE PROCEDURE pg_temp.find_bad_values(locked boolean) LANGUAGE plpgsql AS $$
DECLARE
	checked record;
	cause text;
BEGIN
	FOR checked IN
		SELECT c, s.name, s.source FROM pg_temp.ulid_columns c, LATERAL (
			SELECT c.name, c.rel::text
			UNION ALL
			SELECT 'default of ' || c.name,
				format('(SELECT (%s)::%s AS %I FROM generate_series(1, 10)) defaults',
					c.old_default, format_type(c.old_type, -1), c.col)
			WHERE c.old_default IS NOT NULL AND c.new_default IS NULL) s (name, source)
		-- A cast within one kind of type, or from an id to its bits, suits every value.
		WHERE NOT pg_temp.is_inherited(c) AND (c.conversion IS NOT NULL OR c.old_kind <> c.new_kind
			AND (c.old_kind = 'string' OR c.new_kind IN ('ulid', 'ulid_flake')))
	LOOP
		BEGIN
			-- The setting lasts until the end of this block, and allows writing temporary tables.
			PERFORM set_config('transaction_read_only', 'on', true) WHERE NOT locked;
			INSERT INTO pg_temp.ulid_problems SELECT p.kind, checked.name, p.detail
			FROM pg_temp.value_problems(checked.c, checked.source) p;
		EXCEPTION WHEN OTHERS THEN
			-- These are insufficient_privilege and read_only_sql_transaction.
			CONTINUE WHEN NOT locked AND SQLSTATE IN ('42501', '25006');
			GET STACKED DIAGNOSTICS cause = PG_EXCEPTION_DETAIL;
			INSERT INTO pg_temp.ulid_problems VALUES ('invalid', checked.name,
				concat('cannot be converted: ', SQLERRM, '.  ' || nullif(cause, '')));
		END;
	END LOOP;
END $$;
