
-- The conversions in place.

-- Changes the columns in ulid_columns, which must be locked.  If "old_column" is given,
-- that column of the key's table gets the key's old values in the same rewrite.
CREATE OR REPLACE PROCEDURE pg_temp.change_columns(
	key_table regclass, key_column name, also text[], old_column name DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
	-- A table that is replaced keeps only its name, so names are taken beforehand.
	roots text := (SELECT string_agg(rel::text, ', ')
		FROM pg_temp.key_roots(key_table, key_column, also) rel);
	tables text[] := ARRAY(SELECT DISTINCT rel::text FROM pg_temp.ulid_columns);
	removals text[];
	restorations text[];
	root record;
BEGIN
	CREATE TEMP TABLE ulid_copies AS SELECT * FROM pg_temp.partition_copies(tables::regclass[]);
	CREATE TEMP TABLE ulid_triggers AS SELECT * FROM pg_temp.derived_triggers(tables::regclass[]);

	-- Without USING, PostgreSQL allows only the casts that are safe on assignment.
	ALTER TABLE pg_temp.ulid_columns ADD needs_using boolean;
	UPDATE pg_temp.ulid_columns SET needs_using = conversion IS NOT NULL
		OR 'bytea'::regtype IN (pg_temp.element_type(old_type), pg_temp.element_type(new_type));

	-- PostgreSQL does not apply USING to a default, so we do, unless it is a temporary function.
	UPDATE pg_temp.ulid_columns SET new_default = pg_temp.converted(rel, col, '(' || old_default || ')')
	WHERE new_default IS NULL AND needs_using AND pg_temp.converted(rel, col, '') !~ '^pg_temp';

	WITH obstacles AS (
		SELECT * FROM pg_temp.key_obstacles(key_table, key_column, also)
		UNION ALL
		SELECT 0, -inherited::integer, alter_column || ' DROP DEFAULT',
			ARRAY[alter_column || ' SET DEFAULT ' || new_default]
		FROM pg_temp.ulid_columns c, format('ALTER TABLE %s ALTER %I', rel, col) alter_column
		WHERE new_default IS NOT NULL AND NOT EXISTS (
			SELECT FROM pg_inherits JOIN pg_temp.ulid_columns p ON p.rel = inhparent
			WHERE inhrelid = c.rel AND (p.col, p.new_default) = (c.col, c.new_default)))
	SELECT ARRAY(SELECT remove FROM obstacles ORDER BY stage, rank),
		ARRAY(SELECT command FROM obstacles, unnest(restore) WITH ORDINALITY c (command, n)
			ORDER BY stage DESC, rank DESC, n)
	INTO removals, restorations;
	CALL pg_temp.run_all(removals);

	-- One statement for each table, so that it is rewritten once at most.
	FOR root IN
		SELECT rel, bool_or(replaced) AS replaced, string_agg(concat(
			format('ALTER %I TYPE %s', col, format_type(new_type, -1)),
			CASE WHEN needs_using THEN ' USING ' || pg_temp.converted(rel, col, quote_ident(col)) END,
			CASE WHEN is_key
				THEN ', ALTER ' || quote_ident(old_column)
					|| ' TYPE bigint USING ' || quote_ident(col) END),
			', ') AS changes
		FROM pg_temp.ulid_columns c
		WHERE NOT EXISTS (SELECT FROM pg_inherits JOIN pg_temp.ulid_columns p ON p.rel = inhparent
			WHERE inhrelid = c.rel AND p.col = c.col)
		GROUP BY rel
	LOOP
		IF root.replaced THEN
			CALL pg_temp.replace_parent(root.rel, root.changes);
		ELSE
			EXECUTE format('ALTER TABLE %s %s', root.rel, root.changes);
		END IF;
	END LOOP;

	CALL pg_temp.run_all(restorations);
	CALL pg_temp.restore_derived(tables::regclass[]);
	DROP TABLE pg_temp.ulid_columns, pg_temp.ulid_copies, pg_temp.ulid_triggers;
	EXECUTE 'ANALYZE ' || roots;
END $$;

-- Makes the checks that need no lock, takes the locks, and plans again under them.  The
-- search for links reads every table, so it comes before clients are made to wait.
CREATE OR REPLACE PROCEDURE pg_temp.begin_in_place(
	key_table regclass, key_column name, also text[], new_type regtype, new_default text,
	conversion regproc, accept text[], INOUT findings text[]
) LANGUAGE plpgsql AS $$
BEGIN
	CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);
	CALL pg_temp.list_dependents();
	findings := pg_temp.link_findings(accept) || pg_temp.definition_findings(plain_indexes => false);
	DROP TABLE pg_temp.ulid_dependents;

	-- A conversion that is already refused needs no lock to finish its list.
	IF findings = '{}' THEN
		CALL pg_temp.lock_key(key_table, key_column, also);
		CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);
	END IF;
	CALL pg_temp.protect_schema();
END $$;

-- Converts the key, the columns in "also", and all that refer to them.  Each value is
-- cast, or passed through the function "conversion" if there is one.
CREATE OR REPLACE PROCEDURE pg_temp.convert_key(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL,
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) LANGUAGE plpgsql SET jit = off AS $$
DECLARE
	findings text[];
BEGIN
	CALL pg_temp.begin_in_place(key_table, key_column, also, new_type, new_default, conversion,
		accept, findings);
	findings := findings || pg_temp.value_findings();
	CALL pg_temp.refuse_findings(findings, accept);
	CALL pg_temp.change_columns(key_table, key_column, also);
END $$;

-- The expression for a column's time as a timestamptz.
CREATE OR REPLACE FUNCTION pg_temp.true_time(rel regclass, time_column name, time_zone text)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	time_type regtype;
BEGIN
	-- coalesce() takes a domain to its base type.
	EXECUTE format('SELECT pg_typeof(coalesce((NULL::%s).%I, NULL))',
		(pg_identify_object('pg_class'::regclass, rel, 0)).identity, time_column) INTO time_type;
	IF time_type = 'timestamptz'::regtype THEN
		RETURN quote_ident(time_column);
	ELSIF time_type NOT IN ('timestamp', 'date') THEN
		RAISE datatype_mismatch USING
			MESSAGE = format('column "%s" is of type %s, not a timestamp', time_column, time_type);
	ELSIF time_zone IS NULL THEN
		RAISE invalid_parameter_value USING
			MESSAGE = format('column "%s" has no time zone', time_column),
			DETAIL = 'Read in the wrong zone, it would give ids with the wrong times.',
			HINT = $h$Name the zone that it was written in, as in time_zone => 'UTC'.$h$;
	END IF;
	RETURN format('%I::timestamp AT TIME ZONE %L', time_column, time_zone);
END $$;

-- Converts a key of integers to ulids that sort as the numbers did, and have the times
-- in time_column.  The numbers stay in a new, indexed column.
CREATE OR REPLACE PROCEDURE pg_temp.convert_serial_key(
	key_table regclass, key_column name, time_column name, time_zone text DEFAULT NULL,
	new_default text DEFAULT 'gen_ulid_v7()', old_column name DEFAULT 'old_id',
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) LANGUAGE plpgsql SET jit = off AS $$
DECLARE
	table_name text := (pg_identify_object('pg_class'::regclass, key_table, 0)).identity;
	-- A row that is dated before an earlier row takes that row's time.
	dated text := format('SELECT %1$I::bigint AS number, %2$s AS own,
		max(%2$s) OVER (ORDER BY %1$I) AS at
		FROM %3$s ORDER BY %1$I',
		key_column, pg_temp.true_time(key_table, time_column, time_zone), table_name);
	findings text[];
	restorations text[];
	counts record;
BEGIN
	-- This is made only now, as the file must load where there is no type ulid.
	CREATE FUNCTION pg_temp.id_of_number(wanted bigint, OUT found_id ulid)
	STRICT STABLE LANGUAGE plpgsql AS $body$
	BEGIN
		SELECT id INTO found_id FROM pg_temp.ulid_numbers WHERE number = wanted;
		IF found_id IS NULL THEN
			RAISE 'no row with a time has the id %', wanted;
		END IF;
	END $body$;

	-- The casts from text look the names up at each call, where constants would be cached.
	CALL pg_temp.begin_in_place(key_table, key_column, also, 'ulid'::text::regtype, new_default,
		'pg_temp.id_of_number'::text::regproc, accept, findings);

	restorations := pg_temp.reveal_rows();
	EXECUTE format($q$
		SELECT count(*) FILTER (WHERE future) AS future,
			min(example) FILTER (WHERE future) AS one_future,
			count(*) FILTER (WHERE moved) AS moved, min(example) FILTER (WHERE moved) AS one_moved
		FROM (
			SELECT own > $1 AS future, at <= $1 AND at > own + interval '1 day' AS moved,
				format('row %%s, dated %%s', number, own) AS example
			FROM (%s) dated) tested$q$, dated)
	INTO counts USING clock_timestamp() + interval '1 minute';
	findings := findings
		|| pg_temp.finding('future', key_table::text, counts.future,
			'rows dated in the future', counts.one_future)
		|| pg_temp.finding('times', key_table::text, counts.moved,
			'rows that would take the time of an earlier row dated over a day later', counts.one_moved);
	CALL pg_temp.refuse_findings(findings, accept);

	EXECUTE format('CREATE TEMP TABLE ulid_numbers AS
		SELECT number, gen_ulid_monotonic(at) AS id FROM (%s) dated', dated);
	ALTER TABLE pg_temp.ulid_numbers ADD PRIMARY KEY (number);
	CALL pg_temp.run_all(restorations);

	EXECUTE format('ALTER TABLE %s ADD %I bigint', key_table, old_column);
	CALL pg_temp.change_columns(key_table, key_column, also, old_column);
	DROP FUNCTION pg_temp.id_of_number;
	DROP TABLE pg_temp.ulid_numbers;
	EXECUTE format('CREATE INDEX ON %s (%I)', table_name, old_column);
END $$;
