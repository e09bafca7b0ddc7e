-- Changes the type of a key, and of every column that refers to it, without
-- losing anything else.  docs/migration.md and docs/leaving.md have the recipes.
--
-- Everything here is temporary, and goes at end_conversion() or when the connection
-- ends.  Users call key_dependents(), lock_key(), protect_schema(), convert_key(),
-- convert_serial_key() and end_conversion(); the rest serves those.
--
-- A temporary table hides any other of its name, so ours have a prefix.  The
-- exception is pg_temp.protected, which users edit.


-- What a conversion touches

-- The key, the columns that refer to it through any chain of foreign keys, and
-- the same columns in child tables and throughout each tree of partitions.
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
			WHERE inhparent = r.rel AND attname = r.col
			UNION ALL
			SELECT a.* FROM pg_attribute a
			WHERE attrelid = pg_partition_root(r.rel) AND attname = r.col) next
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
	WITH columns AS (
		SELECT k.*, conname AS not_null FROM pg_temp.key_columns(key_table, key_column) k
			LEFT JOIN pg_constraint ON (conrelid, contype, conkey) = (rel, 'n', ARRAY[num]))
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
			-- PostgreSQL 18 cannot change such a column.  A partition is detached instead.
			WHEN pg_partition_root(rel) IS NULL AND EXISTS (
				SELECT FROM pg_inherits JOIN columns p ON p.rel = inhparent
				WHERE inhrelid = c.rel AND p.col = c.col AND p.not_null <> c.not_null)
			THEN 'stops: child with its own NOT NULL'
			ELSE 'converted'
		END, pg_describe_object('pg_class'::regclass, rel, num)
	FROM columns c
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

-- Those of the tables that do not inherit from another of them.  A command on
-- these reaches the rest.
CREATE OR REPLACE FUNCTION pg_temp.key_roots(key_table regclass, key_column name)
RETURNS SETOF regclass LANGUAGE sql AS $$
	WITH tables AS (SELECT DISTINCT rel FROM pg_temp.key_columns(key_table, key_column))
	SELECT rel FROM tables
	WHERE NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = rel AND inhparent IN (TABLE tables))
	ORDER BY rel <> coalesce(pg_partition_root(key_table), key_table), rel
$$;

-- The partitions that are detached while their columns change: those next to a table
-- that is replaced, and those whose NOT NULL constraint has a name of its own.
-- PostgreSQL 18 would give that the parent's name, and not let it be renamed.
CREATE OR REPLACE FUNCTION pg_temp.detached_partitions(key_table regclass, key_column name)
RETURNS TABLE (parent regclass, child regclass) LANGUAGE sql AS $$
	WITH columns AS MATERIALIZED (
		SELECT rel, col, replaced, conname FROM pg_temp.key_columns(key_table, key_column)
			LEFT JOIN pg_constraint ON (conrelid, contype, conkey) = (rel, 'n', ARRAY[num]))
	SELECT DISTINCT p.rel, c.rel
	FROM columns c JOIN pg_inherits ON inhrelid = c.rel
		JOIN columns p ON (p.rel, p.col) = (inhparent, c.col)
	WHERE pg_partition_root(c.rel) IS NOT NULL
		AND (p.replaced OR c.replaced OR p.conname <> c.conname)
$$;


-- Locks

-- The commands that lock the key's views, and the other tables whose foreign keys
-- take part in detaching a partition.  What the user has no right to lock is left out.
CREATE OR REPLACE FUNCTION pg_temp.neighbour_locks(key_table regclass, key_column name)
RETURNS SETOF text LANGUAGE sql AS $$
	WITH RECURSIVE used (rel, num, is_view) AS (
		SELECT rel::oid, CASE WHEN NOT replaced THEN num END, false
		FROM pg_temp.key_columns(key_table, key_column)
		UNION
		SELECT ev_class, NULL, true FROM used
			JOIN pg_depend ON (refclassid, refobjid) = ('pg_class'::regclass, rel)
			JOIN pg_rewrite r ON (r.tableoid, r.oid) = (classid, objid)
		WHERE (num IS NULL OR refobjsubid = num) AND rulename = '_RETURN'
	)
	-- LOCK would also take every table that a view reads.  This changes nothing.
	(SELECT format('ALTER TABLE %s OWNER TO %s', oid::regclass, relowner::regrole) FROM pg_class
	WHERE oid IN (SELECT rel FROM used WHERE is_view) AND pg_has_role(relowner, 'USAGE')
	ORDER BY oid DESC)
	UNION ALL
	SELECT DISTINCT format('LOCK %s', other::regclass)
	FROM pg_temp.detached_partitions(key_table, key_column), pg_partition_ancestors(child),
		pg_constraint, unnest(ARRAY[conrelid, confrelid]) other
	WHERE contype = 'f' AND conparentid = 0 AND relid IN (conrelid, confrelid)
		AND other NOT IN (SELECT rel FROM used)
		AND has_table_privilege(other, 'UPDATE, DELETE, TRUNCATE')
$$;

-- Locks all that converting this key needs, or fails after lock_timeout (10 seconds
-- if that is not set).
--
-- Clients take these tables in either order, so waiting for one while holding another
-- can deadlock.  Each attempt therefore gives its locks back before a client that it
-- blocks has waited for deadlock_timeout, and the next tries another order.
CREATE OR REPLACE PROCEDURE pg_temp.lock_key(key_table regclass, key_column name)
LANGUAGE plpgsql AS $$
DECLARE
	users_timeout text := current_setting('lock_timeout');
	patience interval := coalesce(nullif(users_timeout::interval, '0'), '10 s');
	deadline timestamptz := clock_timestamp() + patience;
	longest interval := current_setting('deadlock_timeout')::interval / 2;
	attempt integer := 0;
	wait interval;
	attempt_ends timestamptz;
	tables regclass[] := ARRAY(SELECT pg_temp.key_roots(key_table, key_column));
	neighbours text[] := ARRAY(SELECT pg_temp.neighbour_locks(key_table, key_column));
	forwards text[] := ARRAY(SELECT format('LOCK %s', rel) FROM unnest(tables) rel);
	backwards text[] := ARRAY(SELECT forwards[n] FROM generate_subscripts(forwards, 1, true) n);
	command text;
BEGIN
	LOOP
		attempt := attempt + 1;
		wait := least(attempt * interval '10 ms', longest);
		BEGIN
			-- This mode blocks no reader or writer, so it can wait for deadlock_timeout,
			-- after which PostgreSQL cancels an autovacuum that is in the way.
			CALL pg_temp.run_before(deadline, format('LOCK %s IN SHARE UPDATE EXCLUSIVE MODE',
				array_to_string(tables, ', ')));

			-- SHARE mode stops those who write the parent, but lets those who already
			-- hold a child check their foreign keys and finish.
			attempt_ends := least(deadline, clock_timestamp() + wait);
			FOREACH command IN ARRAY neighbours || CASE mod(attempt, 3)
				WHEN 1 THEN forwards
				WHEN 2 THEN (forwards[1] || ' IN SHARE MODE') || backwards
				ELSE backwards END
			LOOP
				CALL pg_temp.run_before(attempt_ends, command);
			END LOOP;
			EXIT;
		EXCEPTION WHEN lock_not_available THEN
			IF clock_timestamp() >= deadline THEN
				RAISE lock_not_available USING
					MESSAGE = format('could not lock %s within %s',
						array_to_string(tables, ', '), patience),
					DETAIL = 'Other transactions were using them, or their views.',
					HINT = 'Roll back and run the recipe again, or raise lock_timeout.';
			END IF;
		END;
		-- The clients that were kept waiting now catch up.
		PERFORM pg_sleep_for(wait);
	END LOOP;
	PERFORM set_config('lock_timeout', users_timeout, true);
END $$;

-- Runs a command that may wait for a lock until this time.  It changes lock_timeout.
CREATE OR REPLACE PROCEDURE pg_temp.run_before(deadline timestamptz, command text)
LANGUAGE plpgsql AS $$
BEGIN
	PERFORM set_config('lock_timeout',
		greatest(1, ceil(extract(epoch FROM deadline - clock_timestamp()) * 1000))::text, true);
	EXECUTE command;
END $$;


-- The check that nothing is lost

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

-- Makes that check now, and removes all that this file made or set.  The transaction
-- is then free to change the schema, and a pooled connection is as it was.
CREATE OR REPLACE PROCEDURE pg_temp.end_conversion() LANGUAGE plpgsql AS $$
BEGIN
	IF to_regclass('pg_temp.ulid_checks') IS NOT NULL THEN
		INSERT INTO pg_temp.ulid_checks DEFAULT VALUES;
		SET CONSTRAINTS pg_temp.refuse_losses IMMEDIATE;
		PERFORM set_config('row_security', row_security, true) FROM pg_temp.ulid_settings;
		DROP TABLE pg_temp.protected, pg_temp.ulid_settings, pg_temp.ulid_checks;
	END IF;

	DROP ROUTINE pg_temp.key_columns, pg_temp.key_dependents, pg_temp.key_roots,
		pg_temp.detached_partitions, pg_temp.neighbour_locks, pg_temp.lock_key, pg_temp.run_before,
		pg_temp.privileges, pg_temp.schema_facts, pg_temp.refuse_losses, pg_temp.protect_schema,
		pg_temp.end_conversion, pg_temp.run_all, pg_temp.constraint_commands,
		pg_temp.replace_parent, pg_temp.key_obstacles, pg_temp.root_constraint,
		pg_temp.partition_copies, pg_temp.derived_triggers, pg_temp.restore_derived,
		pg_temp.convert_key, pg_temp.convert_serial_key;
END $$;


-- The conversion

-- Each statement must be a single command, as Citus refuses a string of several.
CREATE OR REPLACE PROCEDURE pg_temp.run_all(statements text[]) LANGUAGE plpgsql AS $$
DECLARE
	statement text;
BEGIN
	FOREACH statement IN ARRAY coalesce(statements, '{}') LOOP
		EXECUTE statement;
	END LOOP;
END $$;

-- The commands that make a constraint again.
CREATE OR REPLACE FUNCTION pg_temp.constraint_commands(id oid) RETURNS text[] LANGUAGE sql AS $$
	SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s',
			conrelid::regclass, conname, pg_get_constraintdef(oid))
		|| ARRAY(SELECT format('COMMENT ON CONSTRAINT %I ON %s IS %L',
				conname, conrelid::regclass, comment)
			FROM obj_description(oid, 'pg_constraint') comment WHERE comment IS NOT NULL)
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
			format('CREATE TEMP TABLE ulid_parent (LIKE %s %s)', name, copied),
			format('ALTER TABLE pg_temp.ulid_parent %s', changes)]
		-- LIKE copies a NOT NULL constraint as valid, so one that is not is added below.
		|| ARRAY(SELECT format('ALTER TABLE pg_temp.ulid_parent DROP CONSTRAINT %I', conname)
			FROM pg_constraint WHERE conrelid = parent AND contype = 'n' AND NOT convalidated)
		|| ARRAY[
			format('DROP TABLE %s', name),
			format('CREATE TABLE %s (LIKE pg_temp.ulid_parent %s) PARTITION BY %s',
				name, copied, pg_get_partkeydef(parent)),
			format('ALTER TABLE %s OWNER TO %s', name, relowner::regrole),
			'DROP TABLE pg_temp.ulid_parent']
		|| ARRAY(SELECT unnest(pg_temp.constraint_commands(oid)) FROM pg_constraint
			WHERE conrelid = parent AND conparentid = 0 AND contype <> 't'
				AND (contype <> 'n' OR NOT convalidated)
			ORDER BY oid)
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

-- The command that removes each thing that keeps the key's columns from changing, and
-- those that restore it.  Removals go by stage and rank, and restorations in reverse.
CREATE OR REPLACE FUNCTION pg_temp.key_obstacles(
	key_table regclass, key_column name, conversion regproc
) RETURNS TABLE (stage integer, rank bigint, remove text, restore text[]) LANGUAGE sql AS $$
	WITH columns AS (SELECT * FROM pg_temp.key_columns(key_table, key_column)),
		detached AS (SELECT * FROM pg_temp.detached_partitions(key_table, key_column)),

	-- A partition cannot be detached while any foreign key refers to its rows.
	foreign_keys AS (
		SELECT * FROM pg_constraint WHERE contype = 'f' AND conparentid = 0
			AND (EXISTS (SELECT FROM columns WHERE rel = conrelid AND num = ANY (conkey))
				OR confrelid IN (SELECT pg_partition_ancestors(parent) FROM detached)))

	-- A foreign key must be checked against all rows, whatever the policies would hide.
	SELECT 1, 0::bigint, format('ALTER TABLE %s NO FORCE ROW LEVEL SECURITY', oid::regclass),
		ARRAY[format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', oid::regclass)]
	FROM pg_class WHERE relforcerowsecurity
		AND oid IN (SELECT rel FROM columns UNION SELECT conrelid FROM foreign_keys)
	UNION ALL
	-- Foreign keys act in the order in which they were made, so that order is kept.
	SELECT 2, -oid::bigint,
		format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
		pg_temp.constraint_commands(oid)
	FROM foreign_keys
	UNION ALL
	-- Each value in a bound is read as the old type, and converted like a row's id.  It
	-- is quoted, or a number after "(" or ", ", which a hash partition's numbers are not.
	-- A default partition comes back last, or each of the others would scan it.
	SELECT 3, (bounds <> 'DEFAULT')::integer,
		format('ALTER TABLE %s DETACH PARTITION %s', parent, child),
		ARRAY[format('ALTER TABLE %s ATTACH PARTITION %s %s', parent, child, coalesce((
			SELECT regexp_replace(bounds, $re$(\(|, )(('[^']*')+|[0-9.]+)$re$,
				format($re$\1%s(\2::%s)$re$, conversion, format_type(atttypid, atttypmod)), 'g')
			FROM columns JOIN pg_attribute ON (attrelid, attnum) = (rel, num)
			WHERE replaced AND rel = parent LIMIT 1), bounds))]
	FROM detached JOIN pg_class ON oid = child, pg_get_expr(relpartbound, oid) bounds
$$;

-- The constraint of which this one is a partition's copy, or else this one.
CREATE OR REPLACE FUNCTION pg_temp.root_constraint(id oid) RETURNS text
STRICT LANGUAGE plpgsql AS $$
BEGIN
	RETURN (SELECT CASE conparentid WHEN 0 THEN format('%I on %s', conname, conrelid::regclass)
		ELSE pg_temp.root_constraint(conparentid) END FROM pg_constraint WHERE oid = id);
END $$;

-- The partitions' copies of indexes and foreign keys, which PostgreSQL makes again with
-- default names and settings.  "place" identifies one before and after that.  "rename"
-- is a command that lacks only the new name, and "settings" are commands.
CREATE OR REPLACE FUNCTION pg_temp.partition_copies(tables regclass[])
RETURNS TABLE (place text, name name, rename text, settings text[]) LANGUAGE sql AS $$
	SELECT format('index %s in %s', pg_partition_root(index), rel), relname,
		format('ALTER INDEX %s RENAME TO ', index),
		ARRAY[
			format('ALTER INDEX %s SET (', index) || array_to_string(reloptions, ', ') || ')',
			format('ALTER INDEX %s SET TABLESPACE ', index) || quote_ident(spcname),
			format('COMMENT ON INDEX %s IS %L', index, obj_description(index, 'pg_class')),
			CASE WHEN indisclustered THEN format('ALTER TABLE %s CLUSTER ON %I', rel, relname) END,
			CASE WHEN indisreplident
				THEN format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', rel, relname) END]
	FROM unnest(tables) rel JOIN pg_index ON indrelid = rel
		CROSS JOIN CAST(indexrelid AS regclass) index JOIN pg_class c ON c.oid = index
		LEFT JOIN pg_tablespace t ON t.oid = reltablespace
	WHERE relispartition
	UNION ALL
	SELECT format('foreign key %s in %s', pg_temp.root_constraint(c.oid), rel), c.conname,
		format('ALTER TABLE %s RENAME CONSTRAINT %I TO ', rel, c.conname),
		ARRAY[format('COMMENT ON CONSTRAINT %I ON %s IS %L',
			c.conname, rel, obj_description(c.oid, 'pg_constraint'))]
	FROM unnest(tables) rel JOIN pg_constraint c ON c.conrelid = rel
		JOIN pg_constraint original ON original.oid = c.conparentid
	WHERE c.contype = 'f' AND original.conrelid <> rel
$$;

-- The triggers that belong to constraints or are partitions' copies, which PostgreSQL
-- makes again without their state.  "state" is a command that lacks only the name.
CREATE OR REPLACE FUNCTION pg_temp.derived_triggers(tables regclass[])
RETURNS TABLE (place text, name name, state text) LANGUAGE sql AS $$
	SELECT format('%s %s for %s in %s', tgfoid, tgtype,
			coalesce(pg_temp.root_constraint(tgconstraint), tgname), tgrelid::regclass), tgname,
		format('ALTER TABLE ONLY %s %s TRIGGER ', tgrelid::regclass,
			CASE tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'A' THEN 'ENABLE ALWAYS'
				WHEN 'R' THEN 'ENABLE REPLICA' ELSE 'ENABLE' END)
	FROM pg_trigger
	WHERE (tgisinternal OR tgparentid <> 0)
		AND (tgrelid IN (SELECT unnest(tables)) OR tgconstrrelid IN (SELECT unnest(tables)))
$$;

-- Gives those objects what convert_key() recorded of them beforehand.
CREATE OR REPLACE PROCEDURE pg_temp.restore_derived(tables regclass[]) LANGUAGE plpgsql AS $$
DECLARE
	aside boolean;
	statements text[];
BEGIN
	-- One copy may have been given the name that another had, so all move aside first.
	FOREACH aside IN ARRAY ARRAY[true, false] LOOP
		statements := ARRAY(
			SELECT made.rename || CASE WHEN aside THEN 'ulid_aside_' || row_number() OVER ()
				ELSE quote_ident(was.name) END
			FROM pg_temp.ulid_copies was JOIN pg_temp.partition_copies(tables) made USING (place)
			WHERE made.name <> was.name);
		CALL pg_temp.run_all(statements);
	END LOOP;

	statements := ARRAY(
		SELECT setting
		FROM pg_temp.ulid_copies was JOIN pg_temp.partition_copies(tables) made USING (place),
			unnest(was.settings) setting
		WHERE setting IS NOT NULL AND array_position(made.settings, setting) IS NULL
		UNION ALL
		SELECT was.state || quote_ident(made.name)
		FROM pg_temp.ulid_triggers was JOIN pg_temp.derived_triggers(tables) made USING (place)
		WHERE made.state <> was.state);
	CALL pg_temp.run_all(statements);
END $$;

-- Converts the key and all the columns that refer to it.  Each value is cast, or
-- passed through the function "conversion" if there is one.
CREATE OR REPLACE PROCEDURE pg_temp.convert_key(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
	alter_key text;
	roots text;
	tables text[];
	removals text[];
	restorations text[];
	root record;
BEGIN
	CALL pg_temp.protect_schema();

	-- A table that is replaced keeps only its name, so names are taken beforehand.
	alter_key := format('ALTER TABLE %s ALTER %I', key_table, key_column);
	SELECT string_agg(rel::text, ', ') INTO roots FROM pg_temp.key_roots(key_table, key_column) rel;
	EXECUTE 'LOCK ' || roots;
	CREATE TEMP TABLE ulid_columns AS SELECT * FROM pg_temp.key_columns(key_table, key_column);
	tables := ARRAY(SELECT DISTINCT rel::text FROM pg_temp.ulid_columns);
	CREATE TEMP TABLE ulid_copies AS SELECT * FROM pg_temp.partition_copies(tables::regclass[]);
	CREATE TEMP TABLE ulid_triggers AS SELECT * FROM pg_temp.derived_triggers(tables::regclass[]);

	WITH obstacles AS (SELECT * FROM pg_temp.key_obstacles(key_table, key_column, conversion))
	SELECT ARRAY(SELECT remove FROM obstacles ORDER BY stage, rank),
		ARRAY(SELECT command FROM obstacles, unnest(restore) WITH ORDINALITY c (command, n)
			ORDER BY stage DESC, rank DESC, n)
	INTO removals, restorations;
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
		FROM pg_temp.ulid_columns c
		WHERE NOT EXISTS (SELECT FROM pg_inherits JOIN pg_temp.ulid_columns p ON p.rel = inhparent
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
	CALL pg_temp.restore_derived(tables::regclass[]);
	DROP TABLE pg_temp.ulid_columns, pg_temp.ulid_copies, pg_temp.ulid_triggers;
	EXECUTE 'ANALYZE ' || roots;
END $$;

-- Converts a key of integers to ulids that sort as the numbers did, and have the times
-- in time_column.  The numbers stay in a new, indexed column.
CREATE OR REPLACE PROCEDURE pg_temp.convert_serial_key(
	key_table regclass, key_column name, time_column name, time_zone text DEFAULT NULL,
	new_default text DEFAULT 'gen_ulid_v7()', old_column name DEFAULT 'old_id'
) LANGUAGE plpgsql AS $$
DECLARE
	table_name text := (pg_identify_object('pg_class'::regclass, key_table, 0)).identity;
	time_type regtype;
	true_time text := quote_ident(time_column);
	forced boolean;
BEGIN
	-- coalesce() takes a domain to its base type.
	EXECUTE format('SELECT pg_typeof(coalesce((NULL::%s).%I, NULL))', table_name, time_column)
	INTO time_type;
	IF time_type IN ('timestamp', 'date') THEN
		IF time_zone IS NULL THEN
			RAISE invalid_parameter_value USING
				MESSAGE = format('column "%s" has no time zone', time_column),
				DETAIL = 'Read in the wrong zone, it would give ids with the wrong times.',
				HINT = $h$Name the zone that it was written in, as in time_zone => 'UTC'.$h$;
		END IF;
		true_time := format('%I::timestamp AT TIME ZONE %L', time_column, time_zone);
	ELSIF time_type <> 'timestamptz'::regtype THEN
		RAISE datatype_mismatch USING
			MESSAGE = format('column "%s" is of type %s, not a timestamp', time_column, time_type);
	END IF;

	CALL pg_temp.lock_key(key_table, key_column);
	CALL pg_temp.protect_schema();

	-- Unlike UPDATE, a change of type fills the column without firing a trigger.
	EXECUTE format('ALTER TABLE %s ADD %I bigint', key_table, old_column);
	EXECUTE format('ALTER TABLE %s ALTER %I TYPE bigint USING %I',
		key_table, old_column, key_column);

	-- Every row needs an id, whatever the policies would hide.
	SELECT relforcerowsecurity INTO forced FROM pg_class WHERE oid = key_table;
	IF forced THEN
		EXECUTE format('ALTER TABLE %s NO FORCE ROW LEVEL SECURITY', key_table);
	END IF;
	EXECUTE format('CREATE TEMP TABLE ulid_numbers AS
		SELECT number, gen_ulid_monotonic(at) AS id FROM (
			SELECT %1$I::bigint AS number, max(%2$s) OVER (ORDER BY %1$I) AS at
			FROM %3$s ORDER BY %1$I) dated', key_column, true_time, key_table);
	IF forced THEN
		EXECUTE format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', key_table);
	END IF;
	ALTER TABLE pg_temp.ulid_numbers ADD PRIMARY KEY (number);

	-- This is made only now, as the file must load where there is no type ulid.
	CREATE FUNCTION pg_temp.id_of_number(wanted bigint, OUT found_id ulid)
	STRICT STABLE LANGUAGE plpgsql AS $body$
	BEGIN
		SELECT id INTO found_id FROM pg_temp.ulid_numbers WHERE number = wanted;
		IF found_id IS NULL THEN
			RAISE 'no row with a time has the id %', wanted;
		END IF;
	END $body$;

	-- The casts from text look the names up at each call, where constants would be cached.
	CALL pg_temp.convert_key(key_table, key_column, 'ulid'::text::regtype, new_default,
		'pg_temp.id_of_number'::text::regproc);
	DROP FUNCTION pg_temp.id_of_number;
	DROP TABLE pg_temp.ulid_numbers;
	EXECUTE format('CREATE INDEX ON %s (%I)', table_name, old_column);
END $$;
