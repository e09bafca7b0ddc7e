-- The whole interface, as the catalogs have it.  A wrong label shows here.
\pset format unaligned
\pset tuples_only on

CREATE TEMP VIEW members AS
	SELECT classid, objid FROM pg_depend
	WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'ulid');
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

SELECT replace(replace(format('%s(%s) -> %s:', proname, pg_get_function_arguments(oid), prorettype::regtype),
		'timestamp with time zone', 'timestamptz'), 'timestamp without time zone', 'timestamp') ||
	concat(CASE provolatile WHEN 'i' THEN ' immutable' WHEN 's' THEN ' stable' ELSE ' volatile' END,
		CASE proparallel WHEN 's' THEN ' safe' WHEN 'r' THEN ' restricted' ELSE ' unsafe' END,
		CASE WHEN proisstrict THEN ' strict' END, CASE WHEN proleakproof THEN ' leakproof' END)
FROM pg_proc JOIN members ON (classid, objid) = (tableoid, oid)
ORDER BY proname, pg_get_function_identity_arguments(oid) COLLATE "C";

SELECT castsource::regtype::text COLLATE "C", casttarget::regtype::text COLLATE "C",
	CASE castcontext WHEN 'i' THEN 'implicit' WHEN 'a' THEN 'assignment' ELSE 'explicit' END,
	castfunc::regproc
FROM pg_cast JOIN members ON (classid, objid) = (tableoid, oid) ORDER BY 1, 2;

SELECT oprleft::regtype::text COLLATE "C", oprright::regtype::text COLLATE "C", oprnamespace::regnamespace,
	string_agg(concat(oprname, ' ', oprrest, CASE WHEN oprcanhash AND oprcanmerge THEN ' joins' END),
		', ' ORDER BY oprname)
FROM pg_operator JOIN members ON (classid, objid) = (tableoid, oid) GROUP BY 1, 2, 3 ORDER BY 1, 2;

-- None of core's operators is in a family of ours, nor one of ours in core's.
SELECT count(*) FROM pg_amop
WHERE (amopfamily IN (SELECT objid FROM members)) <> (amopopr IN (SELECT objid FROM members));

-- Nothing lacks a comment.  Array types are members only from version 17 on.
SELECT pg_describe_object(classid, objid, 0) FROM members
WHERE NOT EXISTS (SELECT FROM pg_description WHERE (classoid, objoid) = (classid, objid))
	AND objid NOT IN ('ulid[]'::regtype, 'ulid_flake[]'::regtype, 'ulid_string[]'::regtype);

SELECT name, context, min_val, max_val, boot_val FROM gen_ulid(), pg_settings WHERE name LIKE 'ulid.%';
