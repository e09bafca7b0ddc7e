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
