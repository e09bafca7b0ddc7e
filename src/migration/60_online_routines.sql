
-- The routines that the steps for a busy table call.
--
-- Each step has a connection of its own, so the first copies these routines into the
-- schema ulid_shadow.  There the table "plan" has one row, which names the conversion and
-- its columns.  The shadow of column number N is the column ulid_shadow_N.

-- Describes all that the steps rely on: the columns, what depends on them, and whatever
-- reacts to an update of their tables.  It reads no other part of the catalog.
CREATE OR REPLACE FUNCTION pg_temp.shadow_facts(tables regclass[], columns name[])
RETURNS SETOF text LANGUAGE sql SET search_path = pg_catalog, pg_temp SET jit = off
SET TimeZone = 'UTC' SET DateStyle = ISO SET IntervalStyle = postgres SET bytea_output = hex
SET extra_float_digits = 1 SET quote_all_identifiers = off AS $$
	WITH columns AS MATERIALIZED (
		SELECT a.* FROM unnest(tables, columns) c (rel, col)
			JOIN pg_attribute a ON (attrelid, attname) = (rel, col))
	SELECT concat_ws(' ', 'column', attrelid::regclass, attname, attnum,
		format_type(atttypid, atttypmod),
		attnotnull, attacl, attstattarget, col_description(attrelid, attnum),
		ARRAY(SELECT o FROM unnest(attoptions) o WHERE o !~ '^pg_attver='))
	FROM columns
	UNION
	SELECT concat_ws(' ', o.type, o.identity, obj_description(objid, classid::regclass::name),
		(SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef d
			WHERE (d.tableoid, d.oid) = (classid, objid)),
		pg_get_constraintdef(c.oid), (
			SELECT concat_ws(' ', pg_get_indexdef(indexrelid), indisvalid, indisclustered,
				indisreplident, obj_description(indexrelid, 'pg_class'))
			FROM pg_index WHERE indexrelid = CASE o.type WHEN 'index' THEN objid ELSE conindid END))
	FROM columns, LATERAL (SELECT * FROM pg_depend WHERE (refclassid, refobjid, refobjsubid)
			= ('pg_class'::regclass, attrelid, attnum) OFFSET 0) dependents
		CROSS JOIN pg_identify_object(classid, objid, objsubid) o
		LEFT JOIN LATERAL (SELECT * FROM pg_constraint
			WHERE (tableoid, oid) = (classid, objid) OFFSET 0) c ON true
	WHERE o.identity !~ 'ulid_shadow'
	UNION
	SELECT concat_ws(' ', pg_get_triggerdef(oid), tgenabled) FROM pg_trigger
	WHERE tgrelid = ANY (tables) AND NOT tgisinternal AND tgname !~ 'ulid_shadow'
	UNION
	SELECT pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_class = ANY (tables)
	UNION
	SELECT format('%s inherits from %s', inhrelid::regclass, inhparent::regclass) FROM pg_inherits
	WHERE inhparent = ANY (tables) OR inhrelid = ANY (tables)
$$;

-- Fails unless this conversion is the one under way, and its tables are as they were.
CREATE OR REPLACE PROCEDURE pg_temp.verify_plan(conversion text) LANGUAGE plpgsql AS $$
DECLARE
	changes text;
BEGIN
	IF NOT EXISTS (SELECT FROM ulid_shadow.plan WHERE id = conversion) THEN
		RAISE object_not_in_prerequisite_state USING MESSAGE = 'another conversion is under way',
			HINT = 'Finish that one, or CALL ulid_shadow.undo().';
	END IF;

	WITH was AS (SELECT unnest(facts) AS fact FROM ulid_shadow.plan),
		now AS (SELECT pg_temp.shadow_facts(tables, columns) AS fact FROM ulid_shadow.plan)
	SELECT string_agg(coalesce('was: ' || was.fact, 'now: ' || now.fact), E'\n' ORDER BY fact)
	INTO changes FROM was FULL JOIN now USING (fact) WHERE was.fact IS NULL OR now.fact IS NULL;

	IF changes IS NOT NULL THEN
		RAISE object_not_in_prerequisite_state USING DETAIL = changes,
			MESSAGE = 'the tables have changed since these steps were printed',
			HINT = 'Take the change back, or print new steps.  '
				'If step 1 has run, first CALL ulid_shadow.undo().';
	END IF;
END $$;

-- Fails unless valid constraints prove every shadow of this conversion equal to its column.
CREATE OR REPLACE PROCEDURE pg_temp.verify_filled(conversion text) LANGUAGE plpgsql AS $$
BEGIN
	IF NOT EXISTS (SELECT FROM ulid_shadow.plan WHERE id = conversion AND 2 = ALL (
		SELECT (SELECT count(*) FROM pg_constraint WHERE conrelid = rel AND convalidated
			AND conname IN ('ulid_shadow_equal', 'ulid_shadow_not_null'))
		FROM unnest(tables) rel))
	THEN
		RAISE object_not_in_prerequisite_state USING
			MESSAGE = 'the shadow columns are not filled', HINT = 'Run step 2.';
	END IF;
END $$;

-- Fails unless the swap can go ahead with these indexes.
CREATE OR REPLACE PROCEDURE pg_temp.verify_ready(conversion text, indexes text[])
LANGUAGE plpgsql AS $$
BEGIN
	CALL pg_temp.verify_plan(conversion);
	CALL pg_temp.verify_filled(conversion);
	IF EXISTS (SELECT FROM unnest(indexes) name
		WHERE (SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(name)) IS NOT TRUE)
	THEN
		RAISE object_not_in_prerequisite_state USING
			MESSAGE = 'the shadow indexes are not built', HINT = 'Run step 3.';
	END IF;
END $$;

-- Fills the rows that a condition picks, and commits.  If the table's triggers have written
-- to another table, and may not, it fails instead.
CREATE OR REPLACE PROCEDURE pg_temp.fill_rows(
	rel regclass, assignments text, condition text, triggers_may_write boolean
) LANGUAGE plpgsql AS $$
DECLARE
	written text;
BEGIN
	SET LOCAL ulid_shadow.filling = on;
	EXECUTE format('UPDATE %s SET %s WHERE %s', rel, assignments, condition);
	IF NOT triggers_may_write THEN
		SELECT string_agg(relation::regclass::text, ', ') INTO written FROM pg_locks
		WHERE pid = pg_backend_pid() AND mode = 'RowExclusiveLock' AND relation <> rel
			AND (SELECT relkind IN ('r', 'p', 'f') FROM pg_class WHERE oid = relation);
		IF written IS NOT NULL THEN
			RAISE triggered_action_exception USING
				MESSAGE = format('filling %s would make its triggers write to %s', rel, written),
				HINT = 'Make them do nothing while the setting ulid_shadow.filling is on.';
		END IF;
	END IF;
	COMMIT;
END $$;

-- Fills a table, five pages to a transaction.  It waits for a row only while it holds no
-- other, so it cannot deadlock with a client.
CREATE OR REPLACE PROCEDURE pg_temp.fill_shadows(
	rel regclass, assignments text, unfilled text, triggers_may_write boolean
) LANGUAGE plpgsql AS $$
DECLARE
	batch text;
	skipped tid;
BEGIN
	FOR page IN 0 .. pg_relation_size(rel) / current_setting('block_size')::integer BY 5 LOOP
		batch := format($q$SELECT ctid FROM %s WHERE ctid >= '(%s,0)' AND ctid < '(%s,0)' AND %s$q$,
			rel, page, page + 5, unfilled);
		CALL pg_temp.fill_rows(rel, assignments,
			format('ctid = ANY (ARRAY(%s FOR NO KEY UPDATE SKIP LOCKED))', batch), triggers_may_write);
		FOR skipped IN EXECUTE batch LOOP
			CALL pg_temp.fill_rows(rel, assignments, format('ctid = %L', skipped), triggers_may_write);
		END LOOP;
	END LOOP;
END $$;

-- The commands that are still needed to build an index.  There are none before the fill is
-- proven: filling a column that has a unique index takes stronger locks, and can deadlock.
CREATE OR REPLACE FUNCTION pg_temp.index_commands(conversion text, name text, command text)
RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	valid boolean := (SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(name));
BEGIN
	CALL pg_temp.verify_filled(conversion);
	IF NOT valid THEN
		RETURN NEXT 'DROP INDEX CONCURRENTLY ' || name;
	END IF;
	IF valid IS NOT TRUE THEN
		RETURN NEXT command;
	END IF;
END $$;

-- Removes all that the steps have made.  The swap drops this procedure with its schema.
CREATE OR REPLACE PROCEDURE pg_temp.undo() LANGUAGE plpgsql SET client_min_messages = warning AS $$
DECLARE
	remaining regclass[] := ARRAY(
		SELECT oid FROM pg_class WHERE oid IN (SELECT unnest(tables) FROM ulid_shadow.plan));
	rel regclass;
	shadow name;
BEGIN
	IF remaining <> '{}' THEN
		CALL pg_temp.take_locks(remaining);
	END IF;
	FOR rel, shadow IN
		SELECT c.* FROM ulid_shadow.plan, unnest(tables, shadows) c (rel, shadow)
			WHERE c.rel = ANY (remaining)
	LOOP
		EXECUTE format('ALTER TABLE %s DROP IF EXISTS %I, DROP CONSTRAINT IF EXISTS ulid_shadow_not_null',
			rel, shadow);
	END LOOP;
	DROP SCHEMA ulid_shadow CASCADE;
END $$;
