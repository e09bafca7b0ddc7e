
-- The steps for a busy table, printed from ulid_columns and ulid_dependents.
--
-- No order of running them can lose data.  Only the swap drops anything of the user's.  It
-- is a single statement, and under its locks it verifies that a valid CHECK constraint ties
-- each shadow to its column, and that nothing depends on the column which it does not know.

-- Puts text in dollar quotes whose tag it does not contain.
CREATE OR REPLACE FUNCTION pg_temp.dollar_quoted(body text, tag text) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
	WHILE strpos(body, '$' || tag) > 0 LOOP
		tag := tag || '_';
	END LOOP;
	RETURN format('$%1$s$%2$s$%1$s$', tag, body);
END $$;

-- Makes one statement of many, so that psql cannot go on after one of them has failed.
CREATE OR REPLACE FUNCTION pg_temp.do_block(statements text[]) RETURNS text LANGUAGE sql AS $$
	SELECT format(E'DO %s;\n', pg_temp.dollar_quoted(
		format(E'\nBEGIN\n    %s;\nEND ', array_to_string(statements, E';\n    ')), 'step'))
$$;

-- For each table, the pieces of SQL that tie its shadows to their columns.
CREATE OR REPLACE FUNCTION pg_temp.shadowed_tables() RETURNS TABLE (
	of_table regclass, additions text, assignments text, in_trigger text, equal text, not_null text
) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY
	SELECT rel, string_agg(format('ADD %I %s', shadow, new_type), ', ' ORDER BY num),
		string_agg(format('%I = %s', shadow, value), ', ' ORDER BY num),
		string_agg(format('NEW.%I := %s;', shadow, pg_temp.converted(rel, col, format('NEW.%I', col))),
			E'\n        ' ORDER BY num),
		string_agg(format('%I IS NOT DISTINCT FROM %s', shadow, value), ' AND ' ORDER BY num),
		coalesce(string_agg(shadow || ' IS NOT NULL', ' AND ' ORDER BY num)
			FILTER (WHERE attnotnull), 'true')
	FROM pg_temp.ulid_columns JOIN pg_attribute ON (attrelid, attnum) = (rel, num),
		pg_temp.converted(rel, col, quote_ident(col)) value
	GROUP BY rel ORDER BY rel;
END $$;

-- For each index, its shadow's name and the command that builds that.
CREATE OR REPLACE FUNCTION pg_temp.shadow_indexes()
RETURNS TABLE (original oid, shadow_index text, build text) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY
	SELECT index, format('%s.ulid_shadow_%s', relnamespace::regnamespace, index),
		format('CREATE %sINDEX CONCURRENTLY ulid_shadow_%s ON %s %s',
			CASE WHEN indisunique THEN 'UNIQUE ' END, index, rel, on_shadows)
	FROM pg_temp.ulid_dependents JOIN pg_index ON indexrelid = index JOIN pg_class c ON c.oid = index
	ORDER BY index;
END $$;

-- The statements of step 1.
CREATE OR REPLACE FUNCTION pg_temp.shadow_statements(id text, facts text[], locking text)
RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
	RETURN ARRAY[
			format($s$IF to_regnamespace('ulid_shadow') IS NOT NULL THEN
        CALL ulid_shadow.verify_plan(%L);
        RETURN;
    END IF$s$, id),
			'CREATE SCHEMA ulid_shadow',
			'CREATE TABLE ulid_shadow.plan'
				' (id text, tables regclass[], columns name[], shadows name[], facts text[])',
			(SELECT format(E'INSERT INTO ulid_shadow.plan VALUES (%L, %L, %L, %L, ARRAY[\n        %s])',
					id, array_agg(rel), array_agg(col), array_agg(shadow),
					(SELECT string_agg(quote_literal(fact), E',\n        ') FROM unnest(facts) fact))
				FROM pg_temp.ulid_columns)]
		|| ARRAY(
			SELECT regexp_replace(rtrim(pg_get_functiondef(oid), E'\n'),
				'pg_temp(_\d+)?\.', 'ulid_shadow.', 'g')
			FROM pg_proc WHERE pronamespace = pg_my_temp_schema() AND proname IN ('run_before',
				'take_locks', 'shadow_facts', 'verify_plan', 'verify_filled', 'verify_ready',
				'fill_rows', 'fill_shadows', 'index_commands', 'undo')
			ORDER BY proname)
		-- The function runs as its owner, since a writer may have no right to the type's schema.
		|| ARRAY(
			SELECT format('CREATE FUNCTION ulid_shadow.copy_%s() RETURNS trigger LANGUAGE plpgsql
    SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS %s',
					of_table::oid, pg_temp.dollar_quoted(format($s$
    BEGIN
        -- A fill must change nothing else, whatever the table's own triggers have done.
        IF current_setting('ulid_shadow.filling', true) = 'on' AND pg_trigger_depth() = 1 THEN
            NEW := OLD;
        END IF;
        %s
        RETURN NEW;
    END $s$, in_trigger), 'copy'))
			FROM pg_temp.shadowed_tables())
		|| ARRAY[locking, format('CALL ulid_shadow.verify_plan(%L)', id)]
		|| ARRAY(
			SELECT unnest(ARRAY[
				format('ALTER TABLE %s %s,
        ADD CONSTRAINT ulid_shadow_equal CHECK (%s) NOT VALID,
        ADD CONSTRAINT ulid_shadow_not_null CHECK (%s) NOT VALID',
					of_table, additions, equal, not_null),
				format('CREATE TRIGGER "~ulid_shadow" BEFORE INSERT OR UPDATE ON %s
        FOR EACH ROW EXECUTE FUNCTION ulid_shadow.copy_%s()', of_table, of_table::oid),
				format('ALTER TABLE %s ENABLE ALWAYS TRIGGER "~ulid_shadow"', of_table)])
			FROM pg_temp.shadowed_tables());
END $$;

-- The statements that put the shadows in their columns' places.  None reads a table.
-- A piece that is NULL makes its whole statement NULL, which is then left out.
CREATE OR REPLACE FUNCTION pg_temp.swap_statements() RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
	RETURN ARRAY(
	WITH columns AS (
		SELECT *, format('ALTER TABLE %s ALTER %I ', rel, col) AS alter_column
		FROM pg_temp.ulid_columns JOIN pg_attribute ON (attrelid, attnum) = (rel, num)
	), constraints AS (
		SELECT c.*, format('ALTER TABLE %s ', conrelid::regclass) AS alter_table
		FROM pg_constraint c
			WHERE oid IN (SELECT objid FROM pg_temp.ulid_dependents WHERE contype IS NOT NULL)
	), stages (stage, rank, statements) AS (
		SELECT 1, oid, ARRAY[alter_table || format('DROP CONSTRAINT %I', conname)]
		FROM constraints WHERE contype = 'f'
		UNION ALL
		SELECT 2, rel, ARRAY[
			format('ALTER TABLE %s DROP %I', rel, col),
			format('ALTER TABLE %s RENAME %I TO %I', rel, shadow, col),
			alter_column || 'SET DEFAULT '
				|| coalesce(new_default, pg_temp.converted(rel, col, '(' || old_default || ')')),
			alter_column || 'SET STATISTICS ' || nullif(attstattarget, -1),
			alter_column || 'SET (' || (SELECT string_agg(o, ', ') FROM unnest(attoptions) o
				WHERE o !~ '^pg_attver=') || ')',
			format('COMMENT ON COLUMN %s.%I IS ', rel, col) || quote_literal(col_description(rel, num))]
			|| ARRAY(SELECT format('GRANT %s (%I) ON %s TO %s%s', privilege_type, col, rel,
					CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
					CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
				FROM aclexplode(attacl))
		FROM columns
		UNION ALL
		-- ulid_shadow_not_null spares these a scan.  From PostgreSQL 18 on they have names.
		SELECT 3, rel, ARRAY[coalesce(
			alter_table || 'ADD CONSTRAINT ' || quote_ident(conname)
				|| ' ' || pg_get_constraintdef(oid),
			alter_column || 'SET NOT NULL')]
		FROM columns LEFT JOIN constraints ON (conrelid, contype, conkey) = (rel, 'n', ARRAY[num])
		WHERE attnotnull
		UNION ALL
		SELECT DISTINCT 4, rel,
			ARRAY[format('ALTER TABLE %s DROP CONSTRAINT ulid_shadow_not_null', rel)]
		FROM columns
		UNION ALL
		SELECT 5, original, ARRAY[
			format('ALTER INDEX %s RENAME TO %I', shadow_index, relname),
			alter_table || format('ADD CONSTRAINT %1$I %2$s USING INDEX %1$I',
				relname, CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END),
			CASE WHEN indisclustered THEN format('ALTER TABLE %s CLUSTER ON %I', on_table, relname) END,
			CASE WHEN indisreplident
				THEN format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', on_table, relname) END,
			format('COMMENT ON INDEX %s IS ', index)
				|| quote_literal(obj_description(index, 'pg_class'))]
			|| ARRAY(SELECT format('ALTER INDEX %s ALTER %s SET STATISTICS %s',
				index, attnum, attstattarget)
				FROM pg_attribute WHERE attrelid = index AND attstattarget >= 0)
			|| ARRAY(SELECT format('ALTER TABLE %s RENAME %I TO %I', index, shadow, col)
				FROM columns WHERE rel = on_table AND num = ANY (indkey))
		FROM pg_temp.shadow_indexes() JOIN pg_index ON indexrelid = original
			JOIN pg_class c ON c.oid = original
			LEFT JOIN constraints ON conindid = original AND contype IN ('p', 'u'),
			CAST(original AS regclass) index, CAST(indrelid AS regclass) on_table
		UNION ALL
		-- Foreign keys act in the order in which they were made, so that order is kept.
		SELECT 6, oid, ARRAY[
			CASE WHEN contype IN ('f', 'c') THEN alter_table || format('ADD CONSTRAINT %I %s%s',
				conname, pg_get_constraintdef(oid), CASE WHEN convalidated THEN ' NOT VALID' END) END,
			format('COMMENT ON CONSTRAINT %I ON %s IS ', conname, conrelid::regclass)
				|| quote_literal(obj_description(oid, 'pg_constraint'))]
		FROM constraints)
	SELECT statement FROM stages, unnest(statements) WITH ORDINALITY s (statement, n)
	WHERE statement IS NOT NULL ORDER BY stage, rank, statements, n);
END $$;

-- Makes the checks and prints the steps.  With these settings every name is qualified, and
-- every constant is written so that any connection reads it the same.
CREATE OR REPLACE FUNCTION pg_temp.checked_scripts(accept text[]) RETURNS text[] LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp SET DateStyle = ISO SET IntervalStyle = postgres
SET extra_float_digits = 1 SET quote_all_identifiers = off AS $$
DECLARE
	-- Only a new snapshot shows what was changed while a step waited for its locks.
	in_transaction text := E'BEGIN ISOLATION LEVEL READ COMMITTED;\n%sCOMMIT;\n';
	under_way text := $s$IF to_regnamespace('ulid_shadow') IS NULL THEN
        RAISE 'no conversion is under way' USING HINT = 'Step 1 has not run, or the swap has.';
    END IF$s$;
	findings text[];
	facts text[];
	id text;
	locking text;
	ready text;
BEGIN
	-- The defaults are read again, now that names are qualified.
	UPDATE pg_temp.ulid_columns SET
		old_default = (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
			WHERE (adrelid, adnum) = (rel, num)),
		new_default = (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
			WHERE adrelid = to_regclass('pg_temp.ulid_default') AND new_default IS NOT NULL);

	-- The facts are taken first, so that the steps notice any change from here on.
	SELECT ARRAY(SELECT pg_temp.shadow_facts(tables, columns) ORDER BY 1), conversions
	INTO facts, id
	FROM (SELECT array_agg(rel), array_agg(col),
			string_agg(concat(pg_temp.converted(rel, col, col), new_default), ' ' ORDER BY rel, num)
		FROM pg_temp.ulid_columns) c (tables, columns, conversions);
	id := left(md5(id || facts::text), 12);

	CALL pg_temp.list_dependents();
	findings := pg_temp.online_findings() || pg_temp.definition_findings(plain_indexes => true);

	-- The rows are read only if the schema allows the steps.
	IF NOT EXISTS (SELECT FROM unnest(findings) f WHERE f ^@ 'schema') THEN
		findings := findings || pg_temp.link_findings(accept) || pg_temp.value_findings();
	END IF;
	CALL pg_temp.refuse_findings(findings, accept);
	findings := pg_temp.violation_findings();
	CALL pg_temp.refuse_findings(findings, accept);

	-- The tables are in the order in which they were made, so a parent usually comes first.
	SELECT format('CALL ulid_shadow.take_locks(%L)', array_agg(of_table)) INTO locking
	FROM pg_temp.shadowed_tables();
	ready := format('CALL ulid_shadow.verify_ready(%L, %L)',
		id, ARRAY(SELECT shadow_index FROM pg_temp.shadow_indexes()));

	RETURN ARRAY[
		E'-- Step 1: add the shadow columns, and the triggers that keep them equal.\n'
			|| format(in_transaction, pg_temp.do_block(pg_temp.shadow_statements(id, facts, locking))),

		E'-- Step 2: fill the shadows of the old rows, and prove that none was missed.\n'
			|| pg_temp.do_block(ARRAY[under_way, format('CALL ulid_shadow.verify_plan(%L)', id)] || ARRAY(
				SELECT unnest(ARRAY[
					format('CALL ulid_shadow.fill_shadows(%L,
        %L,
        %L, triggers_may_write => %s)',
						of_table, assignments, 'NOT (' || equal || ')',
						pg_temp.accepts(accept, 'triggers')::text),
					format('ALTER TABLE %s VALIDATE CONSTRAINT ulid_shadow_equal, '
						'VALIDATE CONSTRAINT ulid_shadow_not_null', of_table),
					format('ANALYZE %s', of_table), 'COMMIT'])
				FROM pg_temp.shadowed_tables())),

		concat(E'-- Step 3: build the indexes on the shadows.\n', (
			SELECT string_agg(format(E'SELECT ulid_shadow.index_commands(%L, %L,\n    %L) \\gexec\n',
				id, shadow_index, build), '')
			FROM pg_temp.shadow_indexes())),

		E'-- Step 4: swap the shadows in.  This cannot be undone.\n'
			|| format(in_transaction, pg_temp.do_block(ARRAY[under_way, ready, locking, ready,
				'SET LOCAL client_min_messages = warning', 'DROP SCHEMA ulid_shadow CASCADE']
				|| pg_temp.swap_statements())),

		concat(E'-- Step 5: validate the constraints, which new rows already obey.\n', (
			SELECT string_agg(format(E'ALTER TABLE %s VALIDATE CONSTRAINT %I;\n', rel, conname),
				'' ORDER BY oid)
			FROM pg_temp.ulid_dependents JOIN pg_constraint c ON oid = objid
			WHERE c.contype IN ('f', 'c') AND convalidated), (
			SELECT string_agg(DISTINCT format(E'ANALYZE %s;\n', rel), '')
			FROM pg_temp.ulid_dependents JOIN pg_index ON indexrelid = index
			WHERE indexprs IS NOT NULL))];
END $$;

-- Returns the psql scripts that do what convert_key() does, while clients go on writing.
-- It changes nothing itself.
CREATE OR REPLACE FUNCTION pg_temp.online_steps(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL,
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) RETURNS TABLE (step integer, script text) LANGUAGE plpgsql SET jit = off AS $$
BEGIN
	IF to_regnamespace('ulid_shadow') IS NOT NULL THEN
		RAISE object_not_in_prerequisite_state USING MESSAGE = 'another conversion is under way',
			HINT = 'Finish that one, or CALL ulid_shadow.undo().';
	END IF;
	CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);

	-- This reads the new default with the caller's search_path, and finds any mistake in it.
	EXECUTE format('CREATE TEMP TABLE ulid_default (id %s %s)',
		new_type, 'DEFAULT (' || new_default || ')');

	RETURN QUERY SELECT n::integer, text
		FROM unnest(pg_temp.checked_scripts(accept)) WITH ORDINALITY s (text, n);
	DROP TABLE pg_temp.ulid_columns, pg_temp.ulid_dependents, pg_temp.ulid_default;
END $$;
