
-- The check and the conversion that users call.  Both turn row_security off, so that a policy
-- that would hide rows from them raises an error instead.

-- The arguments with which check_key() has passed in this transaction.
CREATE TEMP TABLE IF NOT EXISTS ulid_passed (passed_arguments text) ON COMMIT DELETE ROWS;

-- Raises the error that convert_key() would raise for these arguments.  It changes nothing, and
-- takes only the locks that a SELECT takes.
--
-- A recipe that must drop a view first calls this with ignore_obstacles, and then takes its locks.
-- That way the search is over before any client has to wait.
CREATE OR REPLACE PROCEDURE pg_temp.check_key(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL,
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL, ignore_obstacles boolean DEFAULT false
) LANGUAGE plpgsql SET jit = off SET row_security = off AS $$
DECLARE
	text_changes boolean;
BEGIN
	IF pg_temp.extension_name('ulid') IS NULL THEN
		RAISE undefined_object USING MESSAGE = 'a conversion needs the extension "ulid"';
	ELSIF new_type IS NULL THEN
		RAISE invalid_parameter_value USING MESSAGE = 'the new type must not be NULL';
	END IF;
	CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);
	IF ignore_obstacles IS NOT TRUE THEN
		CALL pg_temp.find_obstacles();
	END IF;
	CALL pg_temp.find_bad_values(locked => false);
	CALL pg_temp.find_misplaced_rows();

	-- If "spelling" is accepted, such an id may still be written before the tables are locked.
	text_changes := conversion IS NOT NULL
		OR EXISTS (SELECT FROM pg_temp.ulid_columns c WHERE c.old_kind NOT IN ('string', c.new_kind))
		OR EXISTS (SELECT FROM pg_temp.ulid_problems p WHERE p.kind = 'spelling')
		OR 'spelling' IN (SELECT pg_temp.plain_name(unnest(accept))) IS TRUE;
	IF text_changes THEN
		CALL pg_temp.record_definitions();
		CALL pg_temp.find_definitions_to_review();
	END IF;
	CALL pg_temp.find_links(text_changes, accept);

	CALL pg_temp.refuse_problems(accept);
	INSERT INTO pg_temp.ulid_passed
	VALUES (ROW(key_table::oid, key_column, new_type::oid, conversion::oid, also, accept));
END $$;

-- Converts the key, the columns in "also", and all that refer to them.  Each value is cast, or
-- passed through the function "conversion" if there is one.
CREATE OR REPLACE PROCEDURE pg_temp.convert_key(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL,
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) LANGUAGE plpgsql SET jit = off SET row_security = off AS $$
DECLARE
	arguments text := ROW(key_table::oid, key_column, new_type::oid, conversion::oid, also, accept);
	set_security text := 'ALTER TABLE %s %s ROW LEVEL SECURITY';
	forced text[];
BEGIN
	-- An older snapshot could miss a new partition, which would be dropped with its parent.
	IF current_setting('transaction_isolation') <> 'read committed' THEN
		RAISE invalid_transaction_state USING
			MESSAGE = 'a conversion needs isolation level READ COMMITTED';
	ELSIF arguments NOT IN (TABLE pg_temp.ulid_passed) THEN
		CALL pg_temp.check_key(key_table, key_column, new_type, new_default, conversion, also, accept);
	END IF;

	-- Clients may have added rows and tables until now, so plan and check again under the locks.
	CALL pg_temp.lock_key(key_table, key_column, also);
	CALL pg_temp.protect_schema();
	CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);
	CALL pg_temp.find_obstacles();

	-- The values and the foreign keys must be checked in every row, whatever a policy would hide.
	forced := ARRAY(SELECT t.oid::regclass::text FROM pg_class t WHERE t.relforcerowsecurity
		AND t.oid IN (SELECT c.rel FROM pg_temp.ulid_columns c
			UNION SELECT k.conrelid FROM pg_temp.rebuilt_foreign_keys() k));
	PERFORM pg_temp.run_all(ARRAY(SELECT format(set_security, unnest(forced), 'NO FORCE')));
	CALL pg_temp.find_bad_values(locked => true);
	CALL pg_temp.refuse_problems(accept);
	CALL pg_temp.change_columns();
	PERFORM pg_temp.run_all(ARRAY(SELECT format(set_security, unnest(forced), 'FORCE')));
	DELETE FROM pg_temp.ulid_passed;
END $$;

-- Runs an UPDATE of a table while its triggers, and those of its partitions and children, are
-- off.  ENABLE TRIGGER USER would not do afterwards, because it forgets the state of each.
CREATE OR REPLACE PROCEDURE pg_temp.update_without_triggers(target regclass, statement text)
LANGUAGE sql SET row_security = off AS $$
	WITH RECURSIVE tables (rel) AS (
		SELECT target::oid
		UNION SELECT i.inhrelid FROM tables t JOIN pg_inherits i ON i.inhparent = t.rel)
	SELECT pg_temp.run_all(
		array_agg(format('ALTER TABLE ONLY %s DISABLE TRIGGER %I', t.tgrelid::regclass, t.tgname))
		|| ARRAY[statement] || array_agg(pg_temp.trigger_state(t) || quote_ident(t.tgname)))
	-- In PostgreSQL 14, a partition's copy of a user's trigger is marked as internal.
	FROM pg_trigger t WHERE t.tgrelid IN (TABLE tables)
		AND (NOT t.tgisinternal OR t.tgparentid <> 0 AND t.tgconstraint = 0);
$$;
