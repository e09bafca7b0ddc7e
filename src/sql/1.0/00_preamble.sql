-- Version 1.0.  Later versions are installed by updating from this one.

\echo Use "CREATE EXTENSION ulid" to load this file. \quit

-- The extension is trusted, so this runs as a superuser in a schema that may
-- be anyone's.  Nothing here says OR REPLACE or IF NOT EXISTS, and every
-- reference is to an exact signature, in pg_catalog or made here.
