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
