
-- The check that a conversion loses no part of the schema.

-- Privileges in a form that can be compared, whatever order they were granted in.  This must be
-- STABLE, or schema_facts() would compute it for PostgreSQL's own objects before dropping them.
CREATE OR REPLACE FUNCTION pg_temp.sorted_privileges(acl aclitem[], kind "char", owner oid)
RETURNS text STABLE LANGUAGE sql AS $$
	SELECT ARRAY(SELECT unnest(coalesce(acl, acldefault(kind, owner)))::text ORDER BY 1)::text
$$;

-- The database's objects by name, with the properties that an object loses when it is made
-- again.  Expressions are left out, because a conversion changes their text.  A property that is
-- NULL is left out too, so that an object may gain it.
CREATE OR REPLACE FUNCTION pg_temp.schema_facts()
RETURNS TABLE (object text, property text, value text) LANGUAGE sql
SET search_path = pg_catalog, pg_temp SET jit = off AS $$
	WITH objects (classid, objid, objsubid, properties) AS (
		SELECT c.tableoid, c.oid, 0, jsonb_build_object(
			'owner', c.relowner::regrole,
			'privileges', pg_temp.sorted_privileges(c.relacl,
				CASE c.relkind WHEN 'S' THEN 's' ELSE 'r' END::"char", c.relowner),
			'options', ARRAY(SELECT unnest(c.reloptions) ORDER BY 1),
			'tablespace', c.reltablespace, 'access method', c.relam, 'populated', c.relispopulated,
			'row security', c.relrowsecurity, 'forced row security', c.relforcerowsecurity,
			'replica identity', coalesce(i.indisreplident::text, c.relreplident::text),
			'unique', i.indisunique, 'valid', i.indisvalid, 'clustered', i.indisclustered,
			'statistics target', (SELECT array_agg(a.attstattarget ORDER BY a.attnum)
				FROM pg_attribute a WHERE a.attrelid = i.indexrelid AND a.attstattarget >= 0),
			'subscriptions', (SELECT count(*) FROM pg_subscription_rel s WHERE s.srrelid = c.oid),
			'parents', ARRAY(SELECT p.inhparent::regclass FROM pg_inherits p
				WHERE p.inhrelid = c.oid ORDER BY p.inhseqno))
		FROM pg_class c LEFT JOIN pg_index i ON i.indexrelid = c.oid
		UNION ALL
		SELECT c.tableoid, c.oid, a.attnum, jsonb_build_object(
			'privileges', pg_temp.sorted_privileges(a.attacl, 'c', c.relowner),
			'not null', nullif(a.attnotnull, false), 'default', nullif(a.atthasdef, false),
			'identity', nullif(a.attidentity, ''), 'generated', nullif(a.attgenerated, ''),
			'statistics target', nullif(a.attstattarget, -1),
			-- Some servers keep a stamp of their own among the options, and renew it with the type.
			'options', (SELECT array_agg(o ORDER BY o) FROM unnest(a.attoptions) o
				WHERE o !~ '^pg_attver='),
			'storage', nullif(a.attstorage, t.typstorage), 'compression', nullif(a.attcompression, ''),
			'domain', CASE t.typtype WHEN 'd' THEN t.oid::regtype::text ELSE 'none' END)
		FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_type t ON t.oid = a.atttypid
		WHERE a.attnum > 0 AND c.relkind NOT IN ('i', 'I')
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'owner', typowner::regrole, 'privileges', pg_temp.sorted_privileges(typacl, 'T', typowner),
			'not null', typnotnull, 'default', typdefault IS NOT NULL)
		FROM pg_type WHERE typtype = 'd'
		UNION ALL
		-- The copies of a foreign key that PostgreSQL makes for partitions have generated names.
		SELECT tableoid, oid, 0, jsonb_build_object(
			'validated', nullif(convalidated, false),
			'definition', CASE WHEN contype IN ('p', 'u', 'f') THEN pg_get_constraintdef(oid) END)
		FROM pg_constraint WHERE contype <> 'f' OR conparentid = 0
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object('enabled', tgenabled, 'function', tgfoid::regproc)
		FROM pg_trigger WHERE NOT tgisinternal OR tgconstraint = 0
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object('command', polcmd, 'permissive', polpermissive,
			'roles', ARRAY(SELECT unnest(polroles)::regrole ORDER BY 1))
		FROM pg_policy
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object('enabled', ev_enabled) FROM pg_rewrite
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'owner', stxowner::regrole, 'statistics target', nullif(stxstattarget, -1))
		FROM pg_statistic_ext
		UNION ALL
		-- These two columns are read through JSON, because PostgreSQL 14 lacks them.
		SELECT r.tableoid, r.oid, 0, jsonb_build_object(
			'row filter', to_jsonb(r) ->> 'prqual' IS NOT NULL,
			'column list', to_jsonb(r) ->> 'prattrs' IS NOT NULL)
		FROM pg_publication_rel r
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'owner', proowner::regrole, 'privileges', pg_temp.sorted_privileges(proacl, 'f', proowner),
			'options', proconfig, 'security definer', prosecdef)
		FROM pg_proc)
	SELECT id.type || ' ' || id.identity, fact.key, fact.value
	FROM objects o LEFT JOIN pg_description d
			ON (d.classoid, d.objoid, d.objsubid) = (o.classid, o.objid, o.objsubid)
		CROSS JOIN pg_identify_object(o.classid, o.objid, o.objsubid) id
		CROSS JOIN jsonb_each_text(o.properties || jsonb_build_object(
			'exists', true, 'comment', d.description,
			'security labels', (SELECT array_agg(l.label ORDER BY l.provider) FROM pg_seclabel l
				WHERE (l.classoid, l.objoid, l.objsubid) = (o.classid, o.objid, o.objsubid)))) fact
	WHERE o.objid >= 16384 AND fact.value IS NOT NULL AND id.identity !~ '(^| on )pg_(temp|toast)\w*\.'
$$;

-- Compares the schema with what protect_schema() recorded.  This is a deferred trigger on the
-- table ulid_checks, so that it runs at COMMIT if end_conversion() has not made it run before.
CREATE OR REPLACE FUNCTION pg_temp.refuse_losses() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
	losses text;
BEGIN
	-- The trigger fires once for each call of protect_schema(), but one comparison is enough.
	DELETE FROM pg_temp.ulid_checks;
	IF NOT FOUND THEN
		RETURN NULL;
	END IF;

	WITH lost AS (TABLE pg_temp.protected EXCEPT SELECT * FROM pg_temp.schema_facts()),
		missing AS (SELECT object FROM lost WHERE property = 'exists')
	SELECT string_agg(line, E'\n' ORDER BY line) INTO losses FROM (
		SELECT object || ' is missing' FROM missing
		UNION ALL
		SELECT format('%s had %s = %s', object, property, value) FROM lost
		WHERE object NOT IN (TABLE missing)) lines (line);

	IF losses IS NOT NULL THEN
		RAISE 'the conversion would lose part of the schema' USING DETAIL = losses,
			HINT = 'Restore these first.  To give one up, delete its rows from pg_temp.protected.';
	END IF;
	RETURN NULL;
END $$;

-- Records the schema, and makes this transaction's COMMIT fail if any of it is missing by then.
-- A later call in the same transaction keeps the first record.
CREATE OR REPLACE PROCEDURE pg_temp.protect_schema() LANGUAGE plpgsql SET jit = off AS $$
BEGIN
	IF to_regclass('pg_temp.protected') IS NULL THEN
		CALL pg_temp.record_definitions();
		CREATE TEMP TABLE protected ON COMMIT DROP AS SELECT * FROM pg_temp.schema_facts();
		CREATE TEMP TABLE ulid_checks () ON COMMIT DROP;
		CREATE CONSTRAINT TRIGGER refuse_losses AFTER INSERT ON pg_temp.ulid_checks
			INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION pg_temp.refuse_losses();
		ALTER TABLE pg_temp.ulid_checks ENABLE ALWAYS TRIGGER refuse_losses;
	END IF;
	SET CONSTRAINTS pg_temp.refuse_losses DEFERRED;
	INSERT INTO pg_temp.ulid_checks DEFAULT VALUES;
END $$;
