-- From version 1.2 to 1.3.

\echo Use "ALTER EXTENSION ulid UPDATE TO '1.3'" to load this file. \quit

-- Like the install script, this runs as a superuser in a schema that may be
-- anyone's, so every reference is to an exact signature.

-- The functions now name the library "ulid", as those of a new install do.
-- Releases up to 1.2 wrote "$libdir/ulid", which pg_upgrade cannot load from a
-- folder in dynamic_library_path.  ALTER FUNCTION cannot change the name, so the
-- catalog is edited.
--
-- A function is called before and after, which loads the library under each
-- name.  So the update fails if the new name leads to no file, to another
-- library, or to a second copy of ours, which cannot define its settings again.
DO $$
BEGIN
	PERFORM ulid_is_valid(''::pg_catalog.text);

	UPDATE pg_catalog.pg_proc p SET probin = 'MODULE_PATHNAME'
	FROM pg_catalog.pg_depend d, pg_catalog.pg_extension e
	WHERE p.probin OPERATOR(pg_catalog.=) '$libdir/ulid'
		AND d.classid OPERATOR(pg_catalog.=) p.tableoid
		AND d.objid OPERATOR(pg_catalog.=) p.oid
		AND d.deptype OPERATOR(pg_catalog.=) 'e'
		AND d.refobjid OPERATOR(pg_catalog.=) e.oid
		AND e.extname OPERATOR(pg_catalog.=) 'ulid';

	PERFORM ulid_is_valid(''::pg_catalog.text);
EXCEPTION WHEN undefined_file OR undefined_function OR internal_error THEN
	RAISE object_not_in_prerequisite_state USING
		MESSAGE = 'library names "ulid" and "$libdir/ulid" must lead to the same file',
		DETAIL = pg_catalog.format('Loading the library failed: %s.', SQLERRM),
		HINT = 'Put $libdir in dynamic_library_path, before any other folder that has a library named ulid.';
END $$;

-- Dropping an index opens it, and that calls the options function of its family.
-- PostgreSQL records no dependency that says so, and DROP ... CASCADE could drop
-- the function first and then fail.  No command makes such a dependency, so this
-- writes one for each B-tree operator class, which its indexes depend on.
INSERT INTO pg_catalog.pg_depend
		(classid, objid, objsubid, refclassid, refobjid, refobjsubid, deptype)
	SELECT c.tableoid, c.oid, 0, 'pg_catalog.pg_proc'::pg_catalog.regclass,
		'ulid_btree_options(pg_catalog.internal)'::pg_catalog.regprocedure, 0, 'n'
	FROM pg_catalog.pg_opclass c
		JOIN pg_catalog.pg_am a ON a.oid OPERATOR(pg_catalog.=) c.opcmethod
		JOIN pg_catalog.pg_depend d ON d.classid OPERATOR(pg_catalog.=) c.tableoid
			AND d.objid OPERATOR(pg_catalog.=) c.oid
		JOIN pg_catalog.pg_extension e ON d.refclassid OPERATOR(pg_catalog.=) e.tableoid
			AND d.refobjid OPERATOR(pg_catalog.=) e.oid
	WHERE a.amname OPERATOR(pg_catalog.=) 'btree'::pg_catalog.name
		AND e.extname OPERATOR(pg_catalog.=) 'ulid'::pg_catalog.name;
