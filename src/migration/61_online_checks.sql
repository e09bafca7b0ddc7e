
-- What the steps for a busy table cannot carry over.

-- The findings that the catalog gives.
CREATE OR REPLACE FUNCTION pg_temp.online_findings() RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
	RETURN ARRAY(
	WITH tables AS (
		SELECT oid::regclass AS rel, * FROM pg_class
			WHERE oid IN (SELECT rel FROM pg_temp.ulid_columns))
	SELECT format('schema: table %s %s', rel, what) FROM tables, LATERAL (VALUES
		(relkind <> 'r' OR EXISTS (SELECT FROM pg_inherits WHERE rel IN (inhrelid, inhparent)),
			'is partitioned or foreign, or takes part in inheritance'),
		(relpersistence = 't', 'is temporary'),
		(EXISTS (SELECT FROM pg_depend
			WHERE (classid, objid, refclassid) = ('pg_class'::regclass, rel, 'pg_extension'::regclass)),
			'is managed by an extension'),
		(NOT pg_has_role(relowner, 'USAGE'), 'belongs to another role'),
		(row_security_active(rel), 'has row-level security that hides rows from you'),
		(rel IN (SELECT relid FROM pg_publication, pg_get_publication_tables(pubname::text)
			UNION SELECT srrelid FROM pg_subscription_rel), 'takes part in logical replication'),
		(relhasrules AND EXISTS (SELECT FROM pg_rewrite WHERE (ev_class, ev_type) = (rel, '2')),
			'has a rule on UPDATE'),
		(reloftype <> 0 OR EXISTS (SELECT FROM pg_depend JOIN pg_type t ON refobjid IN (t.oid, typarray)
			WHERE t.oid = reltype
				AND (classid, refclassid) = ('pg_class'::regclass, 'pg_type'::regclass)),
			'shares its row type with another object'),
		(EXISTS (SELECT FROM pg_attribute WHERE attrelid = rel AND attname ^@ 'ulid_shadow'),
			'has a column named like a shadow')
	) tests (applies, what) WHERE applies

	UNION ALL
	SELECT format('schema: column %s.%I %s', rel, col, what)
	FROM pg_temp.ulid_columns JOIN pg_attribute ON (attrelid, attnum) = (rel, num)
		JOIN tables USING (rel), LATERAL (VALUES
		(pg_temp.type_kind(pg_temp.element_type(old_type)) NOT IN ('string', 'bytea', 'uuid', 'ulid')
			OR pg_temp.type_kind(pg_temp.element_type(new_type)) NOT IN ('ulid', 'uuid'),
			format('can change from %s to %s only in place', old_type, new_type)),
		(old_type <> pg_temp.base_type(old_type) OR new_type <> pg_temp.base_type(new_type),
			'has or would have a domain as its type'),
		(pg_temp.converted(rel, col, '') ~ '^pg_temp'
			OR EXISTS (SELECT FROM pg_proc WHERE oid = conversion AND provolatile <> 'i'),
			'needs a conversion that is permanent, IMMUTABLE and of the whole value'),
		(attgenerated <> '', 'is generated'),
		(EXISTS (SELECT FROM aclexplode(attacl) WHERE grantor <> relowner),
			'has a privilege that its owner did not grant'),
		(EXISTS (SELECT FROM pg_seclabel
			WHERE (classoid, objoid, objsubid) = ('pg_class'::regclass, rel, num)),
			'has a security label'),
		(EXISTS (SELECT FROM pg_constraint WHERE (conrelid, contype) = (rel, 'f') AND num = ANY (conkey)
			AND (confrelid, confkey[array_position(conkey, num)])
				NOT IN (SELECT c.rel, c.num FROM pg_temp.ulid_columns c)),
			'refers to a key that is not converted')
	) tests (applies, what) WHERE applies

	UNION ALL
	SELECT format('schema: %s %s', object, what)
	FROM pg_temp.ulid_dependents LEFT JOIN pg_index ON indexrelid = index, LATERAL (VALUES
		(carried IS NOT TRUE, 'depends on a column, and cannot be carried over'),
		(NOT indisvalid, 'is invalid'),
		(NOT indimmediate, 'is deferrable, which its shadow could not be'),
		(indisexclusion, 'cannot be built concurrently'),
		(EXISTS (SELECT FROM pg_constraint WHERE (conindid, contype) = (index, 'f')
			AND oid NOT IN (SELECT objid FROM pg_temp.ulid_dependents)),
			'serves a foreign key on other columns'),
		(contype = 'f' AND EXISTS (SELECT FROM pg_trigger
			WHERE tgconstraint = objid AND tgenabled <> 'O'),
			'has triggers that were turned off or on')
	) tests (applies, what) WHERE applies

	UNION ALL
	SELECT format('schema: constraint %I on %s is not valid, so it could stop the fill', conname, rel)
	FROM tables JOIN pg_constraint ON conrelid = rel WHERE contype IN ('c', 'n') AND NOT convalidated

	-- In tgtype, 1 means for each row, 2 before, 4 on insert and 16 on update.  Our trigger
	-- takes back what an earlier one does to the row, but not what it does elsewhere.
	UNION ALL
	SELECT format('%s: trigger %I on %s %s', kind, tgname, rel, what)
	FROM tables JOIN pg_trigger ON tgrelid = rel JOIN pg_proc p ON p.oid = tgfoid, LATERAL (VALUES
		('schema', tgtype & 3 = 3 AND tgtype & 20 <> 0 AND tgname >= '~ulid_shadow',
			'has a name that would make it fire after ours'),
		('triggers', tgtype & 16 <> 0 AND tgenabled IN ('O', 'A') AND cardinality(tgattr::int2[]) = 0
			AND (tgtype & 3 <> 3 OR prosrc ~* ('\m(insert\s+into|update\s[^;]*\sset|delete\s+from|'
				'merge\s+into|notify|pg_notify|perform|execute|call)\M')),
			'would fire for the rows that are filled')
	) tests (kind, applies, what) WHERE applies AND NOT tgisinternal);
END $$;

-- The swap adds each CHECK constraint unchecked, so the converted rows are tried first.
CREATE OR REPLACE FUNCTION pg_temp.violation_findings() RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	findings text[];
	violations bigint;
	d record;
BEGIN
	FOR d IN
		SELECT object, format('SELECT count(*) FROM (SELECT *, %s FROM %s) shadowed WHERE NOT (%s)',
			string_agg(pg_temp.converted(rel, col, quote_ident(col)) || ' AS ' || shadow, ', '),
			rel, on_shadows) AS query
		FROM pg_temp.ulid_dependents JOIN pg_temp.ulid_columns USING (rel)
		WHERE contype = 'c' GROUP BY object, rel, on_shadows
	LOOP
		EXECUTE d.query INTO violations;
		IF violations > 0 THEN
			findings := findings || format('definition: %s would refuse %s rows', d.object, violations);
		END IF;
	END LOOP;
	RETURN findings;
END $$;
