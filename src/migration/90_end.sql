
-- Checks the schema now, and removes all that this file made.  The transaction is then free to
-- change the schema, and a pooled connection is as it was.
CREATE OR REPLACE PROCEDURE pg_temp.end_conversion() LANGUAGE plpgsql AS $$
BEGIN
	IF to_regclass('pg_temp.ulid_checks') IS NOT NULL THEN
		INSERT INTO pg_temp.ulid_checks DEFAULT VALUES;
		SET CONSTRAINTS pg_temp.refuse_losses IMMEDIATE;
		DROP TABLE pg_temp.protected, pg_temp.ulid_checks;
	END IF;

	-- The connection may have temporary routines of its own.  Ours were created in one run, from
	-- run_all() to this one.
	EXECUTE (SELECT 'DROP ROUTINE ' || string_agg(oid::regprocedure::text, ', ') FROM pg_proc
		WHERE pronamespace = pg_my_temp_schema()
			AND oid BETWEEN 'pg_temp.run_all'::regproc AND 'pg_temp.end_conversion'::regproc);
	DROP TABLE pg_temp.ulid_columns, pg_temp.ulid_problems, pg_temp.ulid_definitions,
		pg_temp.ulid_passed;
END $$;
