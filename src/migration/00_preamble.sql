-- Changes the type of a key, and of every column that holds its values, without losing
-- anything else.  docs/migration.md, docs/busy.md and docs/leaving.md have the recipes.
--
-- make joins the files of src/migration/ into this one, so that any tool can load it as
-- plain SQL.
--
-- Everything here is temporary, and goes at end_conversion() or when the connection ends.
-- Users call check_key(), convert_key(), key_dependents(), lock_key(), protect_schema(),
-- update_without_triggers() and end_conversion().  Start reading at check_key().
--
-- A temporary table hides any other table of its name, so ours start with "ulid_".  The
-- exception is pg_temp.protected, which users edit.  The routines that users call turn jit
-- off, because compiling a query of the catalog takes far longer than running it.
--
-- Two idioms recur.  An OID below 16384 belongs to one of PostgreSQL's own objects.  A block
-- that raises and catches SQLSTATE UL000 does so to roll itself back, which undoes a trial
-- and releases its locks.

-- Runs the statements in order.  Each must be one command, as Citus refuses a string of several.
CREATE OR REPLACE FUNCTION pg_temp.run_all(statements text[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
	statement text;
BEGIN
	FOREACH statement IN ARRAY statements LOOP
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

-- The base type of an array's elements, or of the type itself if it is not an array.
CREATE OR REPLACE FUNCTION pg_temp.scalar_type(type regtype) RETURNS regtype
STABLE LANGUAGE sql AS $$
	SELECT pg_temp.base_type(CASE typcategory WHEN 'A' THEN typelem ELSE oid END)
	FROM pg_type WHERE oid = pg_temp.base_type(type)
$$;

-- "string" or "integer" if the scalar type is one of those, and otherwise that type's name.
CREATE OR REPLACE FUNCTION pg_temp.type_kind(type regtype) RETURNS text STABLE LANGUAGE sql AS $$
	SELECT CASE WHEN typcategory = 'S' THEN 'string'
		WHEN typname IN ('int2', 'int4', 'int8') THEN 'integer' ELSE typname::text END
	FROM pg_type WHERE oid = (SELECT pg_temp.scalar_type(type))
$$;

-- One of the extension's names, with its schema.  This file also loads without the extension.
CREATE OR REPLACE FUNCTION pg_temp.extension_name(name text) RETURNS text
STABLE LANGUAGE sql AS $$
	SELECT format('%s.%I', extnamespace::regnamespace, name) FROM pg_extension WHERE extname = 'ulid'
$$;
