-- Changes the type of a key, and of every column that holds its values, without losing
-- anything else.  docs/migration.md, docs/busy.md and docs/leaving.md have the recipes.
--
-- src/migration.sql is generated, so that any tool can load it as one file of plain SQL.
-- Edit its parts, and join them again with:  cat src/migration/*.sql >src/migration.sql
--
-- Everything here is temporary, and goes at end_conversion() or when the connection
-- ends.  Users call key_dependents(), lock_key(), protect_schema(), convert_key(),
-- convert_serial_key(), online_steps() and end_conversion(); the rest serves those.
--
-- A temporary table hides any other of its name, so ours have a prefix.  The
-- exception is pg_temp.protected, which users edit.  The routines that users call turn
-- jit off, since compiling a query of the catalog takes far longer than running it.

-- Each statement must be a single command, as Citus refuses a string of several.
CREATE OR REPLACE PROCEDURE pg_temp.run_all(statements text[]) LANGUAGE plpgsql AS $$
DECLARE
	statement text;
BEGIN
	FOREACH statement IN ARRAY coalesce(statements, '{}') LOOP
		EXECUTE statement;
	END LOOP;
END $$;

-- The type below any domains.
CREATE OR REPLACE FUNCTION pg_temp.base_type(type regtype) RETURNS regtype
STABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
	RETURN (SELECT CASE typtype WHEN 'd' THEN pg_temp.base_type(typbasetype) ELSE type END
		FROM pg_type WHERE oid = type);
END $$;

-- A word for what a type holds: string, integer, array, or else the base type's name.
CREATE OR REPLACE FUNCTION pg_temp.type_kind(type regtype) RETURNS text STABLE LANGUAGE sql AS $$
	SELECT CASE WHEN typcategory = 'S' THEN 'string' WHEN typcategory = 'A' THEN 'array'
		WHEN typname IN ('int2', 'int4', 'int8') THEN 'integer' ELSE typname::text END
	FROM pg_type WHERE oid = pg_temp.base_type(type)
$$;

-- The type of an array's elements, or else the type itself.
CREATE OR REPLACE FUNCTION pg_temp.element_type(type regtype) RETURNS regtype
STABLE LANGUAGE sql AS $$
	SELECT CASE typcategory WHEN 'A' THEN typelem::regtype ELSE type END
	FROM pg_type WHERE oid = pg_temp.base_type(type)
$$;
