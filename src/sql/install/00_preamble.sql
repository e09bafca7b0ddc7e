-- The ulid extension.  "make" joins the files of src/sql/install into this script.

\echo Use "CREATE EXTENSION ulid" to load this file. \quit

-- The extension is trusted, so this runs as a superuser in a schema that may
-- be anyone's.  Nothing here says OR REPLACE or IF NOT EXISTS, and every
-- reference is to an exact signature, in pg_catalog or made here.
