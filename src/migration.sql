-- Changes the type of a key, and of every column that refers to it, without
-- losing anything else.  docs/migration.md and docs/leaving.md have the recipes.
--
-- Everything here is temporary, and goes when the connection ends.  Users call
-- key_dependents(), protect_schema() and convert_key(); the rest serves those.

-- The key, the columns that refer to it through any chain of foreign keys, and
-- the same columns in partitions and child tables.
--
-- PostgreSQL cannot change the type of a partition key, so convert_key() replaces
-- such a table.  It can do that when the bounds hold this column's values alone.
CREATE OR REPLACE FUNCTION pg_temp.key_columns(key_table regclass, key_column name)
RETURNS TABLE (rel regclass, col name, num smallint, replaced boolean) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY
	WITH RECURSIVE reached (rel, col, num) AS (
		SELECT attrelid, attname, attnum FROM pg_attribute
		WHERE attrelid = key_table AND attname = key_column
		UNION
		SELECT attrelid, attname, attnum FROM reached r, LATERAL (
			SELECT a.* FROM pg_constraint JOIN pg_attribute a ON attrelid = conrelid
			WHERE confrelid = r.rel AND attnum = conkey[array_position(confkey, r.num)]
			UNION ALL
			SELECT a.* FROM pg_inherits JOIN pg_attribute a ON attrelid = inhrelid
			WHERE inhparent = r.rel AND attname = r.col) next
	)
	SELECT r.rel::regclass, r.col, r.num, EXISTS (
		SELECT FROM pg_partitioned_table
		WHERE partrelid = r.rel AND r.num = ANY (partattrs)
			AND (partnatts = 1 OR partstrat = 'h'))
	FROM reached r;

	IF NOT FOUND THEN
		RAISE undefined_column USING
			MESSAGE = format('column "%s" of table %s does not exist', key_column, key_table);
	END IF;
END $$;

-- Lists all that depends on those columns, and what convert_key() does to each.
CREATE OR REPLACE FUNCTION pg_temp.key_dependents(key_table regclass, key_column name)
RETURNS TABLE (effect text, object text) LANGUAGE sql AS $$
	WITH columns AS (SELECT * FROM pg_temp.key_columns(key_table, key_column))
	SELECT CASE
			WHEN replaced THEN 'replaced: partitioned by the key'
			-- A column of a partition key has an internal dependency on its table.
			WHEN EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass
				AND (objid, objsubid, refobjid, deptype) = (rel, num, rel, 'i'))
			THEN 'stops: partition key'
			WHEN EXISTS (SELECT FROM pg_inherits JOIN pg_attribute ON attrelid = inhparent
				WHERE inhrelid = rel AND attname = col
					AND inhparent NOT IN (SELECT rel FROM columns))
			THEN 'stops: inherited column'
			ELSE 'converted'
		END, pg_describe_object('pg_class'::regclass, rel, num)
	FROM columns
	UNION
	SELECT CASE
			WHEN kind = 'rule' THEN 'stops: view or rule'
			WHEN kind IN ('function', 'procedure') THEN 'stops: function body'
			WHEN kind IN ('policy', 'trigger') THEN 'stops: ' || kind
			WHEN kind = 'publication relation' THEN 'stops: publication'
			WHEN kind = 'statistics object' AND replaced THEN 'stops: statistics'
			WHEN kind = 'sequence' AND deptype = 'i' THEN 'stops: identity'
			-- In PostgreSQL 14 the column itself depends on the key, and later its default does.
			WHEN kind = 'table column' OR adnum <> num THEN 'stops: generated column'
			WHEN NOT opcdefault THEN 'stops: operator class'
			WHEN contype = 'f' AND conrelid = rel AND (confrelid,
				confkey[array_position(conkey, num)]) NOT IN (SELECT rel, num FROM columns)
			THEN 'stops: refers to another key'
			WHEN contype = 'c' OR num_nonnulls(indexprs, indpred, stxexprs) > 0
			THEN 'review: has an expression'
			ELSE 'kept'
		END, pg_describe_object(classid, objid, objsubid)
	FROM columns
		JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = rel
		CROSS JOIN pg_identify_object(classid, objid, objsubid) o (kind)
		LEFT JOIN pg_attrdef d ON (d.tableoid, d.oid) = (classid, objid)
		LEFT JOIN pg_constraint c ON (c.tableoid, c.oid) = (classid, objid)
		LEFT JOIN pg_statistic_ext s ON (s.tableoid, s.oid) = (classid, objid)
		LEFT JOIN pg_index ON indexrelid =
			CASE WHEN kind LIKE '%index' THEN objid WHEN contype = 'x' THEN conindid END
		LEFT JOIN pg_opclass p ON p.oid = indclass[array_position(indkey, num)]
	-- When a table is replaced, what uses its other columns is in the way too.
	WHERE refobjsubid = num OR replaced AND kind IN ('rule', 'function', 'procedure', 'policy',
		'trigger', 'publication relation', 'statistics object')
	ORDER BY 1 DESC, 2
$$;

-- Privileges in a form that can be compared, whatever order they were granted in.
CREATE OR REPLACE FUNCTION pg_temp.privileges(acl aclitem[], kind "char", owner oid)
RETURNS text LANGUAGE sql AS $$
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

-- Runs at COMMIT, and compares the schema with what protect_schema() recorded.
CREATE OR REPLACE FUNCTION pg_temp.refuse_losses() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
	losses text;
BEGIN
	-- Each call of protect_schema() asked for a check, and one serves them all.
	DELETE FROM pg_temp.pending_checks;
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
			HINT = 'Restore these before COMMIT.  To lose one, delete it from pg_temp.protected.';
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

	-- A policy that hides rows now raises an error instead.
	SET LOCAL row_security = off;

	IF to_regclass('pg_temp.protected') IS NULL THEN
		CREATE TEMP TABLE protected ON COMMIT DROP AS SELECT * FROM pg_temp.schema_facts();
		CREATE TEMP TABLE pending_checks () ON COMMIT DROP;
		CREATE CONSTRAINT TRIGGER refuse_losses AFTER INSERT ON pg_temp.pending_checks
			INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION pg_temp.refuse_losses();
		ALTER TABLE pg_temp.pending_checks ENABLE ALWAYS TRIGGER refuse_losses;
	END IF;
	SET CONSTRAINTS pg_temp.refuse_losses DEFERRED;
	INSERT INTO pg_temp.pending_checks DEFAULT VALUES;
END $$;

CREATE OR REPLACE PROCEDURE pg_temp.run_all(statements text[]) LANGUAGE plpgsql AS $$
DECLARE
	statement text;
BEGIN
	FOREACH statement IN ARRAY coalesce(statements, '{}') LOOP
		EXECUTE statement;
	END LOOP;
END $$;

-- The SQL that makes a constraint again.
CREATE OR REPLACE FUNCTION pg_temp.constraint_sql(id oid) RETURNS text LANGUAGE sql AS $$
	SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s; ',
			conrelid::regclass, conname, pg_get_constraintdef(oid))
		|| format('COMMENT ON CONSTRAINT %I ON %s IS %L',
			conname, conrelid::regclass, obj_description(oid, 'pg_constraint'))
	FROM pg_constraint WHERE oid = id
$$;

-- Replaces a partitioned table, which must have no partitions left, with one that
-- has these changes to its columns.  The new table gets the old one's owner,
-- columns, constraints, indexes and sequences.
CREATE OR REPLACE PROCEDURE pg_temp.replace_parent(parent regclass, changes text)
LANGUAGE plpgsql AS $$
DECLARE
	name text := (pg_identify_object('pg_class'::regclass, parent, 0)).identity;
	copied text := 'INCLUDING ALL EXCLUDING CONSTRAINTS EXCLUDING INDEXES EXCLUDING STATISTICS';
	statements text[];
	owned record;
	position text;
BEGIN
	SELECT ARRAY[
			format('CREATE TEMP TABLE new_parent (LIKE %s %s)', name, copied),
			format('ALTER TABLE pg_temp.new_parent %s', changes),
			format('DROP TABLE %s', name),
			format('CREATE TABLE %s (LIKE pg_temp.new_parent %s) PARTITION BY %s',
				name, copied, pg_get_partkeydef(parent)),
			format('ALTER TABLE %s OWNER TO %s', name, relowner::regrole),
			'DROP TABLE pg_temp.new_parent']
		|| ARRAY(SELECT pg_temp.constraint_sql(oid) FROM pg_constraint
			WHERE conrelid = parent AND contype NOT IN ('n', 't') AND conparentid = 0 ORDER BY oid)
		|| ARRAY(SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = parent
			AND indexrelid NOT IN (SELECT conindid FROM pg_constraint WHERE conrelid = parent))
	INTO statements FROM pg_class WHERE oid = parent;

	-- A serial column keeps its sequence.  An identity column gets a new one.
	FOR owned IN
		SELECT attname, attidentity, sequence
		FROM pg_attribute, pg_get_serial_sequence(name, attname) sequence
		WHERE attrelid = parent AND attnum > 0 AND NOT attisdropped AND sequence IS NOT NULL
	LOOP
		IF owned.attidentity = '' THEN
			EXECUTE format('ALTER SEQUENCE %s OWNED BY NONE', owned.sequence);
			statements := statements || format('ALTER SEQUENCE %s OWNED BY %s.%I',
				owned.sequence, name, owned.attname);
		ELSE
			EXECUTE format($q$SELECT last_value || ', ' || is_called FROM %s$q$, owned.sequence)
			INTO position;
			statements := statements || format('SELECT setval(pg_get_serial_sequence(%L, %L), %s)',
				name, owned.attname, position);
		END IF;
	END LOOP;

	CALL pg_temp.run_all(statements);
END $$;

-- The SQL that removes what keeps the columns in pg_temp.converted from changing, and
-- the SQL that restores it.  Removals go by stage and rank, and restorations in reverse.
CREATE OR REPLACE FUNCTION pg_temp.obstacles(conversion regproc)
RETURNS TABLE (stage integer, rank bigint, remove text, restore text) LANGUAGE plpgsql AS $$
BEGIN
	-- A foreign key must be checked against all rows, whatever the policies would hide.
	RETURN QUERY
	SELECT 1, 0::bigint, format('ALTER TABLE %s NO FORCE ROW LEVEL SECURITY', oid::regclass),
		format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', oid::regclass)
	FROM pg_class WHERE relforcerowsecurity AND oid IN (SELECT rel FROM pg_temp.converted);

	-- Foreign keys act in the order in which they were made, so that order is kept.
	RETURN QUERY
	SELECT 2, -oid::bigint,
		format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
		pg_temp.constraint_sql(oid)
	FROM pg_constraint WHERE contype = 'f' AND conparentid = 0
		AND EXISTS (SELECT FROM pg_temp.converted WHERE rel = conrelid AND num = ANY (conkey));

	-- Each literal in a bound is read as the old type, and converted like a row's id.
	-- A default partition comes back last, or each of the others would scan it.
	RETURN QUERY
	SELECT 3, (bounds <> 'DEFAULT')::integer::bigint,
		format('ALTER TABLE %s DETACH PARTITION %s', inhparent::regclass, inhrelid::regclass),
		format('ALTER TABLE %s ATTACH PARTITION %s %s', inhparent::regclass, inhrelid::regclass,
			coalesce((
				SELECT regexp_replace(bounds, $re$'[^']*'$re$,
					format('%s(\&::%s)', conversion, atttypid::regtype), 'g')
				FROM pg_temp.converted JOIN pg_attribute ON (attrelid, attnum) = (rel, num)
				WHERE replaced AND rel = inhparent LIMIT 1), bounds))
	FROM pg_inherits JOIN pg_class ON oid = inhrelid, pg_get_expr(relpartbound, oid) bounds
	WHERE EXISTS (SELECT FROM pg_temp.converted WHERE replaced AND rel IN (inhparent, inhrelid));
END $$;

-- Converts the key and all the columns that refer to it.  Each value is cast, or
-- passed through the function "conversion" if there is one.
CREATE OR REPLACE PROCEDURE pg_temp.convert_key(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
	-- A table that is replaced keeps only its name, so names are taken beforehand.
	alter_key text := format('ALTER TABLE %s ALTER %I', key_table, key_column);
	tables text;
	removals text[];
	restorations text[];
	root record;
BEGIN
	CALL pg_temp.protect_schema();
	SELECT string_agg(DISTINCT rel::text, ', ') INTO tables
	FROM pg_temp.key_columns(key_table, key_column)
	WHERE rel NOT IN (SELECT inhrelid FROM pg_inherits) OR rel = key_table;
	EXECUTE 'LOCK ' || tables;
	CREATE TEMP TABLE converted AS SELECT * FROM pg_temp.key_columns(key_table, key_column);

	SELECT array_agg(remove ORDER BY stage, rank),
		array_agg(restore ORDER BY stage DESC, rank DESC)
	INTO removals, restorations FROM pg_temp.obstacles(conversion);
	IF new_default IS NOT NULL THEN
		removals := (alter_key || ' DROP DEFAULT') || removals;
		restorations := restorations || (alter_key || ' SET DEFAULT ' || new_default);
	END IF;
	CALL pg_temp.run_all(removals);

	-- One statement for each table, so that it is rewritten once at most.
	FOR root IN
		SELECT rel, bool_or(replaced) AS replaced, string_agg(concat(
			format('ALTER %I TYPE %s', col, new_type),
			' USING ' || conversion || '(' || quote_ident(col) || ')'), ', ') AS changes
		FROM pg_temp.converted c
		WHERE NOT EXISTS (SELECT FROM pg_inherits JOIN pg_temp.converted p ON p.rel = inhparent
			WHERE inhrelid = c.rel AND p.col = c.col)
		GROUP BY rel
	LOOP
		IF root.replaced THEN
			CALL pg_temp.replace_parent(root.rel, root.changes);
		ELSE
			EXECUTE format('ALTER TABLE %s %s', root.rel, root.changes);
		END IF;
	END LOOP;

	CALL pg_temp.run_all(restorations);
	DROP TABLE pg_temp.converted;
	EXECUTE 'ANALYZE ' || tables;
END $$;
