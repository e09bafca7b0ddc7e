-- What the planner needs for a generated column and for a uuid column.

ALTER FUNCTION uuid_is_v7(uuid) SUPPORT ulid_time_support;

CREATE FUNCTION ulid_btree_options(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_btree_options(internal) IS
	'loads the library when an index is opened; there are no options';

-- With that function in its family, an index cannot be opened by a connection
-- or a standby that has an older library.  So it is added here only if the
-- extension is being created, as it is if this transaction also made the
-- functions of 1.0.  After an update, the manual has it added once every server
-- has the new library.
DO $$
BEGIN
	IF (SELECT xmin FROM pg_catalog.pg_proc WHERE oid OPERATOR(pg_catalog.=)
			'ulid_btree_options(pg_catalog.internal)'::pg_catalog.regprocedure::pg_catalog.oid)
		OPERATOR(pg_catalog.=)
		(SELECT xmin FROM pg_catalog.pg_proc WHERE oid OPERATOR(pg_catalog.=)
			'ulid_time_support(pg_catalog.internal)'::pg_catalog.regprocedure::pg_catalog.oid)
	THEN
		ALTER OPERATOR FAMILY ulid_ops USING btree ADD
			FUNCTION 5 (ulid, ulid) ulid_btree_options(internal);
		ALTER OPERATOR FAMILY ulid_flake_ops USING btree ADD
			FUNCTION 5 (ulid_flake, ulid_flake) ulid_btree_options(internal);
	END IF;
END $$;
