
-- The check that a conversion in place loses no part of the schema.

-- Privileges in a form that can be compared, whatever order they were granted in.
-- Were it volatile, schema_facts() could not skip PostgreSQL's own objects early.
CREATE OR REPLACE FUNCTION pg_temp.privileges(acl aclitem[], kind "char", owner oid)
RETURNS text STABLE LANGUAGE sql AS $$
	SELECT ARRAY(SELECT unnest(coalesce(acl, acldefault(kind, owner)))::text ORDER BY 1)::text
$$;

-- The database's objects by name, with the properties that an object loses when it
-- is made again.  Expressions are left out, since a conversion changes their text.
-- A property that is NULL is left out too, so an object may gain it.
CREATE OR REPLACE FUNCTION pg_temp.schema_facts()
RETURNS TABLE (object text, property text, value text) LANGUAGE sql
SET search_path = pg_catalog, pg_temp SET jit = off AS $$
	WITH objects (classid, objid, objsubid, properties) AS (
		SELECT c.tableoid, c.oid, 0, jsonb_build_object(
			'owner', relowner::regrole,
			'privileges', pg_temp.privileges(relacl,
				CASE relkind WHEN 'S' THEN 's' ELSE 'r' END::"char", relowner),
			'options', ARRAY(SELECT unnest(reloptions) ORDER BY 1),
			'tablespace', reltablespace, 'access method', relam, 'populated', relispopulated,
			'row security', relrowsecurity, 'forced row security', relforcerowsecurity,
			'replica identity', coalesce(indisreplident::text, relreplident::text),
			'unique', indisunique, 'valid', indisvalid, 'clustered', indisclustered,
			'statistics target', (SELECT array_agg(attstattarget ORDER BY attnum)
				FROM pg_attribute WHERE attrelid = indexrelid AND attstattarget >= 0),
			'subscriptions', (SELECT count(*) FROM pg_subscription_rel WHERE srrelid = c.oid),
			'parents', ARRAY(SELECT inhparent::regclass FROM pg_inherits
				WHERE inhrelid = c.oid ORDER BY inhseqno))
		FROM pg_class c LEFT JOIN pg_index ON indexrelid = c.oid
		UNION ALL
		SELECT c.tableoid, c.oid, attnum, jsonb_build_object(
			'privileges', pg_temp.privileges(attacl, 'c', relowner),
			'not null', nullif(attnotnull, false), 'default', nullif(atthasdef, false),
			'identity', nullif(attidentity, ''), 'generated', nullif(attgenerated, ''),
			'statistics target', nullif(attstattarget, -1),
			-- Some servers keep a stamp of their own among these, and renew it with the type.
			'options', (SELECT array_agg(o ORDER BY o) FROM unnest(attoptions) o
				WHERE o !~ '^pg_attver='),
			'storage', nullif(attstorage, typstorage), 'compression', nullif(attcompression, ''),
			'domain', CASE typtype WHEN 'd' THEN t.oid::regtype::text ELSE 'none' END)
		FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
		WHERE attnum > 0 AND relkind NOT IN ('i', 'I')
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'owner', typowner::regrole, 'privileges', pg_temp.privileges(typacl, 'T', typowner),
			'not null', typnotnull, 'default', typdefault IS NOT NULL)
		FROM pg_type WHERE typtype = 'd'
		UNION ALL
		-- The copies of a foreign key that serve partitions have generated names.
		SELECT tableoid, oid, 0, jsonb_build_object(
			'validated', nullif(convalidated, false),
			'definition', CASE WHEN contype IN ('p', 'u', 'f') THEN pg_get_constraintdef(oid) END)
		FROM pg_constraint WHERE contype <> 'f' OR conparentid = 0
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'enabled', tgenabled, 'function', tgfoid::regproc)
		FROM pg_trigger WHERE NOT tgisinternal OR tgconstraint = 0
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'command', polcmd, 'permissive', polpermissive,
			'roles', ARRAY(SELECT unnest(polroles)::regrole ORDER BY 1))
		FROM pg_policy
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object('enabled', ev_enabled) FROM pg_rewrite
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'owner', stxowner::regrole, 'statistics target', nullif(stxstattarget, -1))
		FROM pg_statistic_ext
		UNION ALL
		-- PostgreSQL 14 lacks these two columns.
		SELECT tableoid, oid, 0, jsonb_build_object(
			'row filter', to_jsonb(r) ->> 'prqual' IS NOT NULL,
			'column list', to_jsonb(r) ->> 'prattrs' IS NOT NULL)
		FROM pg_publication_rel r
		UNION ALL
		SELECT tableoid, oid, 0, jsonb_build_object(
			'owner', proowner::regrole, 'privileges', pg_temp.privileges(proacl, 'f', proowner),
			'options', proconfig, 'security definer', prosecdef)
		FROM pg_proc
	)
	SELECT type || ' ' || identity, key, value
	FROM objects o
		LEFT JOIN pg_description d
			ON (classoid, objoid, d.objsubid) = (classid, objid, o.objsubid)
		CROSS JOIN pg_identify_object(classid, objid, o.objsubid)
		CROSS JOIN jsonb_each_text(properties || jsonb_build_object(
			'exists', true, 'comment', description,
			'security labels', (SELECT array_agg(label ORDER BY provider) FROM pg_seclabel l
				WHERE (l.classoid, l.objoid, l.objsubid) = (classid, objid, o.objsubid))))
	-- PostgreSQL's own objects have OIDs below 16384.
	WHERE objid >= 16384 AND value IS NOT NULL AND identity !~ '(^| on )pg_(temp|toast)\w*\.'
$$;

-- Compares the schema with what protect_schema() recorded, at end_conversion() or COMMIT.
CREATE OR REPLACE FUNCTION pg_temp.refuse_losses() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
	losses text;
BEGIN
	-- Each call of protect_schema() asked for a check, and one serves them all.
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
			HINT = 'Restore these in the recipe.  To lose one, delete it from pg_temp.protected.';
	END IF;
	RETURN NULL;
END $$;

-- Records the schema, and makes this transaction's COMMIT fail if any of it is
-- missing by then.  A later call in the same transaction keeps the first record.
CREATE OR REPLACE PROCEDURE pg_temp.protect_schema() LANGUAGE plpgsql AS $$
BEGIN
	-- An older snapshot could miss a new partition, which would be dropped with its parent.
	IF current_setting('transaction_isolation') <> 'read committed' THEN
		RAISE invalid_transaction_state USING
			MESSAGE = 'a conversion needs isolation level READ COMMITTED';
	END IF;

	IF to_regclass('pg_temp.protected') IS NULL THEN
		CREATE TEMP TABLE protected ON COMMIT DROP AS SELECT * FROM pg_temp.schema_facts();
		CREATE TEMP TABLE ulid_settings ON COMMIT DROP AS
			SELECT current_setting('row_security') AS row_security;
		CREATE TEMP TABLE ulid_checks () ON COMMIT DROP;
		CREATE CONSTRAINT TRIGGER refuse_losses AFTER INSERT ON pg_temp.ulid_checks
			INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION pg_temp.refuse_losses();
		ALTER TABLE pg_temp.ulid_checks ENABLE ALWAYS TRIGGER refuse_losses;
	END IF;
	SET CONSTRAINTS pg_temp.refuse_losses DEFERRED;
	INSERT INTO pg_temp.ulid_checks DEFAULT VALUES;

	-- A policy that hides rows now raises an error instead.
	SET LOCAL row_security = off;
END $$;
