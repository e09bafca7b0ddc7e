-- Changes the type of a key, and of every column that holds its values, without losing
-- anything else.  docs/migration.md, docs/busy.md and docs/leaving.md have the recipes.
--
-- src/migration.sql is generated, so that any tool can load it as one file of plain SQL.
-- Edit its parts, and join them again with:  cat src/migration/*.sql >src/migration.sql
--
-- Everything here is temporary, and goes at end_conversion() or when the connection
-- ends.  Users call key_dependents(), lock_key(), protect_schema(), convert_key(),
-- convert_serial_key(), online_steps() and end_conversion(); the rest serves those.
--
-- A temporary table hides any other of its name, so ours have a prefix.  The
-- exception is pg_temp.protected, which users edit.  The routines that users call turn
-- jit off, since compiling a query of the catalog takes far longer than running it.

-- Each statement must be a single command, as Citus refuses a string of several.
CREATE OR REPLACE PROCEDURE pg_temp.run_all(statements text[]) LANGUAGE plpgsql AS $$
DECLARE
	statement text;
BEGIN
	FOREACH statement IN ARRAY coalesce(statements, '{}') LOOP
		EXECUTE statement;
	END LOOP;
END $$;

-- The type below any domains.
CREATE OR REPLACE FUNCTION pg_temp.base_type(type regtype) RETURNS regtype
STABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
	RETURN (SELECT CASE typtype WHEN 'd' THEN pg_temp.base_type(typbasetype) ELSE type END
		FROM pg_type WHERE oid = type);
END $$;

-- A word for what a type holds: string, integer, array, or else the base type's name.
CREATE OR REPLACE FUNCTION pg_temp.type_kind(type regtype) RETURNS text STABLE LANGUAGE sql AS $$
	SELECT CASE WHEN typcategory = 'S' THEN 'string' WHEN typcategory = 'A' THEN 'array'
		WHEN typname IN ('int2', 'int4', 'int8') THEN 'integer' ELSE typname::text END
	FROM pg_type WHERE oid = pg_temp.base_type(type)
$$;

-- The type of an array's elements, or else the type itself.
CREATE OR REPLACE FUNCTION pg_temp.element_type(type regtype) RETURNS regtype
STABLE LANGUAGE sql AS $$
	SELECT CASE typcategory WHEN 'A' THEN typelem::regtype ELSE type END
	FROM pg_type WHERE oid = pg_temp.base_type(type)
$$;

-- The columns that a conversion touches, and what depends on them.

-- The key, and the further columns that a caller has listed as "table.column".
CREATE OR REPLACE FUNCTION pg_temp.listed_columns(key_table regclass, key_column name, also text[])
RETURNS TABLE (rel regclass, col name) ROWS 1 LANGUAGE plpgsql AS $$
DECLARE
	entry text;
	parts text[];
BEGIN
	FOREACH entry IN ARRAY format('%s.%I', key_table, key_column) || also LOOP
		parts := parse_ident(entry);
		IF coalesce(cardinality(parts), 0) < 2 THEN
			RAISE invalid_parameter_value USING
				MESSAGE = format('%L does not name a table and a column', entry),
				HINT = $h$Write also => ARRAY['table.column', 'schema.table.column'].$h$;
		END IF;
		SELECT string_agg(quote_ident(part), '.') INTO rel FROM unnest(trim_array(parts, 1)) part;
		col := parts[cardinality(parts)];

		IF (SELECT relkind NOT IN ('r', 'p', 'f') FROM pg_class WHERE oid = rel) THEN
			RAISE wrong_object_type USING MESSAGE = format('%s is not a table', rel);
		ELSIF NOT EXISTS (SELECT FROM pg_attribute WHERE (attrelid, attname) = (rel, col)) THEN
			RAISE undefined_column USING
				MESSAGE = format('column "%s" of table %s does not exist', col, rel);
		END IF;
		RETURN NEXT;
	END LOOP;
END $$;

-- Those columns, the ones that refer to them through any chain of foreign keys, and
-- the same columns in child tables and throughout each tree of partitions.
--
-- PostgreSQL cannot change the type of a partition key, so convert_key() replaces
-- such a table.  It can do that when the bounds hold this column's values alone.
CREATE OR REPLACE FUNCTION pg_temp.key_columns(key_table regclass, key_column name, also text[])
RETURNS TABLE (rel regclass, col name, num smallint, replaced boolean) ROWS 10 LANGUAGE sql AS $$
	WITH RECURSIVE reached (rel, col, num) AS (
		SELECT attrelid, attname, attnum FROM pg_temp.listed_columns(key_table, key_column, also) l
			JOIN pg_attribute ON (attrelid, attname) = (l.rel, l.col)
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
	FROM reached r
$$;

-- Lists all that depends on those columns, and what convert_key() does to each.
CREATE OR REPLACE FUNCTION pg_temp.key_dependents(
	key_table regclass, key_column name, also text[] DEFAULT NULL
) RETURNS TABLE (effect text, object text) LANGUAGE sql SET jit = off AS $$
	WITH columns AS (
		SELECT k.*, conname AS not_null FROM pg_temp.key_columns(key_table, key_column, also) k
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
CREATE OR REPLACE FUNCTION pg_temp.key_roots(key_table regclass, key_column name, also text[])
RETURNS SETOF regclass LANGUAGE sql AS $$
	WITH tables AS (SELECT DISTINCT rel FROM pg_temp.key_columns(key_table, key_column, also))
	SELECT rel FROM tables
	WHERE NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = rel AND inhparent IN (TABLE tables))
	ORDER BY rel <> coalesce(pg_partition_root(key_table), key_table), rel
$$;

-- The partitions that are detached while their columns change: those next to a table
-- that is replaced, and those whose NOT NULL constraint has a name of its own.
-- PostgreSQL 18 would give that the parent's name, and not let it be renamed.
CREATE OR REPLACE FUNCTION pg_temp.detached_partitions(
	key_table regclass, key_column name, also text[]
) RETURNS TABLE (parent regclass, child regclass) LANGUAGE sql AS $$
	WITH columns AS MATERIALIZED (
		SELECT rel, col, replaced, conname FROM pg_temp.key_columns(key_table, key_column, also)
			LEFT JOIN pg_constraint ON (conrelid, contype, conkey) = (rel, 'n', ARRAY[num]))
	SELECT DISTINCT p.rel, c.rel
	FROM columns c JOIN pg_inherits ON inhrelid = c.rel
		JOIN columns p ON (p.rel, p.col) = (inhparent, c.col)
	WHERE pg_partition_root(c.rel) IS NOT NULL
		AND (p.replaced OR c.replaced OR p.conname <> c.conname)
$$;

-- What each column becomes.

-- Fills the table ulid_columns, which all later work reads, with a row for each column.
-- The key has "is_key", also in child tables.  A command on a parent table reaches the
-- columns that are "inherited".  "shadow" names the column that stands in for this one in
-- the steps for a busy table.
CREATE OR REPLACE PROCEDURE pg_temp.plan_conversion(
	key_table regclass, key_column name, also text[],
	key_new_type regtype, key_default text, key_conversion regproc
) LANGUAGE plpgsql AS $$
BEGIN
	IF to_regclass('pg_temp.ulid_columns') IS NOT NULL THEN
		DROP TABLE pg_temp.ulid_columns;
	END IF;

	CREATE TEMP TABLE ulid_columns AS
	WITH RECURSIVE key_tables (rel) AS (
		SELECT key_table::oid
		UNION SELECT inhrelid FROM key_tables JOIN pg_inherits ON inhparent = rel
	), columns AS (
		SELECT k.*, atttypid::regtype AS old_type, pg_get_expr(adbin, rel) AS old_default,
			col = key_column AND rel IN (TABLE key_tables) AS is_key
		FROM pg_temp.key_columns(key_table, key_column, also) k
			JOIN pg_attribute ON (attrelid, attnum) = (rel, num)
			LEFT JOIN pg_attrdef ON (adrelid, adnum) = (rel, num))
	SELECT c.*, by_element, key_conversion AS conversion, ('ulid_shadow_' || c.num)::name AS shadow,
		pg_temp.base_type(key.old_type) AS key_type,
		CASE WHEN by_element THEN (SELECT typarray::regtype FROM pg_type WHERE oid = key_new_type)
			ELSE key_new_type END AS new_type,
		-- Another primary key that shares the key's default shares its new one too.
		CASE WHEN c.is_key OR c.old_default = key.old_default AND EXISTS (
			SELECT FROM pg_constraint WHERE (conrelid, contype) = (c.rel, 'p') AND c.num = ANY (conkey))
			THEN key_default END AS new_default,
		(c.rel, c.col) IN (SELECT * FROM pg_temp.listed_columns(key_table, key_column, also)) AS listed,
		EXISTS (SELECT FROM pg_inherits JOIN columns p ON p.rel = inhparent
			WHERE inhrelid = c.rel AND p.col = c.col) AS inherited
	FROM columns c JOIN columns key ON (key.rel, key.col) = (key_table, key_column),
		LATERAL (SELECT pg_temp.type_kind(c.old_type) = 'array'
			AND pg_temp.type_kind(key.old_type) <> 'array') e (by_element);
END $$;

-- Fills the table ulid_dependents with a row for each object that depends on those columns.
-- The steps for a busy table can carry over those that are "carried".
CREATE OR REPLACE PROCEDURE pg_temp.list_dependents() LANGUAGE plpgsql AS $$
BEGIN
	CREATE TEMP TABLE ulid_dependents AS
	SELECT DISTINCT coalesce(conrelid::regclass, rel) AS rel, objid, contype,
		pg_describe_object(classid, objid, objsubid) AS object,
		CASE WHEN kind LIKE '%index' THEN objid WHEN contype IN ('p', 'u') THEN conindid END AS index,
		kind = 'index' OR contype IN ('p', 'u', 'f', 'c', 'n')
			OR (adrelid, adnum) = (rel, num) AS carried,
		NULL::text AS on_shadows
	FROM pg_temp.ulid_columns
		JOIN pg_depend ON (refclassid, refobjid, refobjsubid) = ('pg_class'::regclass, rel, num)
		CROSS JOIN pg_identify_object(classid, objid, objsubid) o (kind)
		LEFT JOIN pg_attrdef d ON (d.tableoid, d.oid) = (classid, objid)
		LEFT JOIN pg_constraint c ON (c.tableoid, c.oid) = (classid, objid);
END $$;

-- The expression that converts "value", which is an expression of this column's old type.
CREATE OR REPLACE FUNCTION pg_temp.converted(of_table regclass, of_column name, value text)
RETURNS text STABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
	-- Given -1, format_type() writes "bpchar", where "character" would mean char(1).
	RETURN (
		SELECT CASE
				WHEN conversion IS NULL THEN value
				WHEN by_element THEN format('pg_temp.convert_elements(%s::%s[], %L)',
					value, format_type(key_type, -1), conversion)
				WHEN old_type = key_type THEN format('%s(%s)', conversion, value)
				ELSE format('%s(%s::%s)', conversion, value, format_type(key_type, -1))
			END || '::' || format_type(new_type, -1)
		FROM pg_temp.ulid_columns WHERE (rel, col) = (of_table, of_column));
END $$;

-- Passes each element of an array through a function, since USING allows no subquery.
CREATE OR REPLACE FUNCTION pg_temp.convert_elements(ids anyarray, conversion text, OUT new_ids text[])
STRICT LANGUAGE plpgsql AS $$
BEGIN
	IF array_ndims(ids) > 1 OR array_lower(ids, 1) <> 1 THEN
		RAISE feature_not_supported USING
			MESSAGE = format('cannot keep the dimensions of the array %s', ids);
	END IF;
	EXECUTE format('SELECT ARRAY(SELECT %s(unnest($1))::text)', conversion) INTO new_ids USING ids;
END $$;

-- Taking the locks without deadlocking a client.

-- The commands that lock the key's views, and the other tables whose foreign keys
-- take part in detaching a partition.  What the user has no right to lock is left out.
CREATE OR REPLACE FUNCTION pg_temp.neighbour_locks(key_table regclass, key_column name, also text[])
RETURNS SETOF text LANGUAGE sql AS $$
	WITH RECURSIVE used (rel, num, is_view) AS (
		SELECT rel::oid, CASE WHEN NOT replaced THEN num END, false
		FROM pg_temp.key_columns(key_table, key_column, also)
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
	FROM pg_temp.detached_partitions(key_table, key_column, also), pg_partition_ancestors(child),
		pg_constraint, unnest(ARRAY[conrelid, confrelid]) other
	WHERE contype = 'f' AND conparentid = 0 AND relid IN (conrelid, confrelid)
		AND other NOT IN (SELECT rel FROM used)
		AND has_table_privilege(other, 'UPDATE, DELETE, TRUNCATE')
$$;

-- Locks the tables and runs the neighbours' commands, or fails after lock_timeout
-- (10 seconds if that is not set).
--
-- Clients take these tables in either order, so waiting for one while holding another
-- can deadlock.  Each attempt therefore gives its locks back before a client that it
-- blocks has waited for deadlock_timeout, and the next tries another order.
CREATE OR REPLACE PROCEDURE pg_temp.take_locks(tables regclass[], neighbours text[] DEFAULT '{}')
LANGUAGE plpgsql AS $$
DECLARE
	users_timeout text := current_setting('lock_timeout');
	patience interval := coalesce(nullif(users_timeout::interval, '0'), '10 s');
	deadline timestamptz := clock_timestamp() + patience;
	longest interval := current_setting('deadlock_timeout')::interval / 2;
	attempt integer := 0;
	wait interval;
	attempt_ends timestamptz;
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
					HINT = 'Roll back and try again, or raise lock_timeout.';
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

-- Locks all that converting this key needs.
CREATE OR REPLACE PROCEDURE pg_temp.lock_key(
	key_table regclass, key_column name, also text[] DEFAULT NULL
) LANGUAGE plpgsql SET jit = off AS $$
DECLARE
	tables regclass[] := ARRAY(SELECT pg_temp.key_roots(key_table, key_column, also));
	neighbours text[] := ARRAY(SELECT pg_temp.neighbour_locks(key_table, key_column, also));
BEGIN
	CALL pg_temp.take_locks(tables, neighbours);
END $$;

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

-- The checks that a conversion harms no data.
--
-- Each check reads the table ulid_columns, and returns findings: lines that start with a
-- word for their kind, and a colon.  A caller accepts a kind by that word.

-- Whether the caller accepts this kind of finding.
CREATE OR REPLACE FUNCTION pg_temp.accepts(accept text[], kind text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
	IF NOT accept <@ '{times,spelling,links,triggers}' THEN
		RAISE invalid_parameter_value USING MESSAGE = format('cannot accept %s', accept),
			HINT = 'The choices are times, spelling, links and triggers.';
	END IF;
	RETURN coalesce(kind = ANY (accept), false);
END $$;

-- An array with the finding of so many values, or an empty one if there are none.
CREATE OR REPLACE FUNCTION pg_temp.finding(
	kind text, subject text, count bigint, what text, example text
) RETURNS text[] LANGUAGE sql AS $$
	SELECT ARRAY(SELECT format('%s: %s has %s %s, such as %s', kind, subject, count, what, example)
		WHERE count > 0)
$$;

-- Raises one error with all the findings that are not accepted, and the way on from each.
CREATE OR REPLACE PROCEDURE pg_temp.refuse_findings(findings text[], accept text[])
LANGUAGE plpgsql AS $$
DECLARE
	lines text;
	ways_on text;
BEGIN
	SELECT string_agg(DISTINCT finding, E'\n'), string_agg(DISTINCT CASE kind
		WHEN 'invalid' THEN 'Correct or delete the invalid values.'
		WHEN 'repeated' THEN 'Merge the rows that spell one id in two ways.'
		WHEN 'future' THEN 'Correct the dates in the future, which later rows'' ids would take too.'
		WHEN 'times' THEN 'Queries by time would be wrong for those ids.  Correct them, keep the '
			'column''s type, or pass accept => ''{times}''.'
		WHEN 'spelling' THEN 'Make whatever compares those ids as text take the new spelling, and '
			'then pass accept => ''{spelling}''.'
		WHEN 'links' THEN 'If a column holds only these ids, convert it too, with also => '
			'ARRAY[''table.column''].  Leave the others as they are, with accept => ''{links}''.'
		WHEN 'triggers' THEN 'Make those triggers do nothing while the setting ulid_shadow.filling is '
			'on, and then pass accept => ''{triggers}''.'
		WHEN 'definition' THEN 'Drop those constraints and indexes first, and afterwards create '
			'any that the new type still needs.'
		WHEN 'schema' THEN 'Remove those obstacles for the time being, or convert in place.'
		END, E'\n')
	INTO lines, ways_on
	FROM unnest(findings) finding, split_part(finding, ':', 1) kind
	WHERE NOT pg_temp.accepts(accept, kind);

	IF lines IS NOT NULL THEN
		RAISE data_exception USING
			MESSAGE = 'the conversion is refused', DETAIL = lines, HINT = ways_on;
	END IF;
END $$;

-- Lets the owner see the rows that forced policies hide, and returns the commands that
-- force those again.
CREATE OR REPLACE FUNCTION pg_temp.reveal_rows() RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	tables regclass[] := ARRAY(SELECT DISTINCT rel FROM pg_temp.ulid_columns);
	hidden regclass[] := ARRAY(SELECT rel FROM unnest(tables) rel WHERE row_security_active(rel));
	command text := 'ALTER TABLE %s %s ROW LEVEL SECURITY';
	removals text[] := ARRAY(SELECT format(command, unnest(hidden), 'NO FORCE'));
BEGIN
	IF hidden <> '{}' THEN
		CALL pg_temp.take_locks(tables);
		CALL pg_temp.run_all(removals);
	END IF;
	RETURN ARRAY(SELECT format(command, unnest(hidden), 'FORCE'));
END $$;

-- Checks the values that a FROM item has under this column's name.
CREATE OR REPLACE FUNCTION pg_temp.check_values(
	of_table regclass, of_column name, source text, subject text
) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	c record;
	old text := quote_ident(of_column);
	new text := pg_temp.converted(of_table, of_column, old);
	valid text := 'true';
	counts record;
	findings text[];
BEGIN
	SELECT *, pg_temp.type_kind(pg_temp.element_type(old_type)) AS old_kind,
		pg_temp.type_kind(pg_temp.element_type(new_type)) AS new_kind
	INTO c FROM pg_temp.ulid_columns WHERE (rel, col) = (of_table, of_column);
	IF c.conversion IS NULL
		AND (c.old_kind = c.new_kind OR c.old_kind <> 'string' AND c.new_kind <> 'ulid') THEN
		RETURN '{}';
	END IF;

	-- Where nothing can test a value first, the conversion's own error names it.
	IF pg_temp.type_kind(c.old_type) = 'array' THEN
		source := format('(SELECT unnest(%s) AS old, unnest(%s) AS new FROM %s) elements',
			old, new, source);
		old := 'old';
		new := 'new';
	ELSIF c.conversion IS NULL AND c.new_kind = 'ulid' THEN
		SELECT CASE c.old_kind WHEN 'bytea' THEN format('length(%s) = 16', old)
			WHEN 'string' THEN format('%s.ulid_is_valid(%s::text)', typnamespace::regnamespace, old)
			ELSE valid END
		INTO valid FROM pg_type WHERE oid = pg_temp.base_type(c.new_type);
	END IF;

	-- Random bits nearly always give a time in the far future, and a counter one in 1970.
	EXECUTE format($q$
		SELECT count(*) FILTER (WHERE NOT valid) AS invalid,
			min(quote_literal(old)) FILTER (WHERE NOT valid) AS one_invalid,
			count(*) FILTER (WHERE untimely) AS untimely,
			min(format('%%L, dated %%s', old, %5$s)) FILTER (WHERE untimely) AS one_untimely,
			count(*) FILTER (WHERE respelled) AS respelled,
			min(format('%%L as %%L', old, new)) FILTER (WHERE respelled) AS one_respelled
		FROM (
			SELECT *, %5$s NOT BETWEEN '1971-01-01 00:00+00' AND $1 AS untimely,
				valid AND (new IS NULL OR $2 AND new::text <> old) AS respelled
			FROM (
				SELECT %1$s::text COLLATE "C" AS old, %3$s AS valid, CASE WHEN %3$s THEN %2$s END AS new
				FROM %4$s WHERE %1$s IS NOT NULL) ids) tested
		WHERE NOT valid OR untimely OR respelled$q$,
		old, new, valid, source,
		CASE c.new_kind WHEN 'ulid' THEN 'new::timestamptz' ELSE 'NULL::timestamptz' END)
	INTO counts USING clock_timestamp() + interval '1 day', c.old_kind = 'string';

	findings := pg_temp.finding('invalid', subject, counts.invalid,
		'values that are not ULIDs', counts.one_invalid)
		|| pg_temp.finding('times', subject, counts.untimely,
			'ids whose times cannot be true', counts.one_untimely)
		|| pg_temp.finding('spelling', subject, counts.respelled, 'ids that would be spelled otherwise',
			counts.one_respelled);

	IF counts.respelled > 0 AND EXISTS (
		SELECT FROM pg_index WHERE (indrelid, indnkeyatts, indkey[0]) = (c.rel, 1, c.num)
			AND indisunique AND indpred IS NULL AND NOT c.by_element)
	THEN
		EXECUTE format('SELECT count(*) AS repeated, min(old) AS one FROM (
			SELECT min(%1$s::text) AS old FROM %4$s WHERE %3$s GROUP BY %2$s
			HAVING count(*) > 1 AND count(%2$s) > 0) ids', old, new, valid, source)
		INTO counts;
		findings := findings || pg_temp.finding('repeated', subject, counts.repeated,
			'ids in several spellings', quote_literal(counts.one));
	END IF;
	RETURN findings;
END $$;

-- Checks every value of every column, and some values of each default that is kept.
CREATE OR REPLACE FUNCTION pg_temp.value_findings() RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	restorations text[] := pg_temp.reveal_rows();
	findings text[];
	c record;
BEGIN
	FOR c IN
		SELECT *, format('%s.%I', rel, col) AS name FROM pg_temp.ulid_columns WHERE NOT inherited
	LOOP
		findings := findings || pg_temp.check_values(c.rel, c.col, c.rel::text, c.name);
		IF c.new_default IS NULL AND c.old_default IS NOT NULL THEN
			findings := findings || pg_temp.check_values(c.rel, c.col,
				format('(SELECT (%s)::%s AS %I FROM generate_series(1, 10)) defaults',
					c.old_default, format_type(c.old_type, -1), c.col),
				format('the default of %s, which new_default can replace,', c.name));
		END IF;
	END LOOP;
	CALL pg_temp.run_all(restorations);
	RETURN findings;
END $$;

-- The search for columns that hold a key's values with no foreign key.

-- The pattern of the words that can be read as a value of this kind of type.
CREATE OR REPLACE FUNCTION pg_temp.id_pattern(kind text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
	SELECT CASE kind
		WHEN 'string' THEN '^.{13,}$'
		WHEN 'integer' THEN '^[1-8]?[0-9]{1,18}$'
		WHEN 'bytea' THEN '^\\x[0-9a-f]{32}$'
		WHEN 'uuid' THEN '^' || uuid || '$'
		WHEN 'ulid' THEN format('^(%s|[0-7]%s{25})$', uuid, digit)
		WHEN 'ulid_flake' THEN format('^[0-7]%s{12}$', digit) END
	FROM (VALUES ('[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){4}[0-9a-fA-F]{8}',
		'[0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]')) parts (uuid, digit)
$$;

-- The columns worth a look, with the pattern that cuts their text into words.  Any column
-- of small numbers holds some of a serial key's values, so those count only under a name
-- such as "owner_id", or that of the key's table.
CREATE OR REPLACE FUNCTION pg_temp.link_candidates()
RETURNS TABLE (in_table regclass, candidate name, word text) LANGUAGE plpgsql AS $$
DECLARE
	serial_tables text[] := ARRAY(
		SELECT rtrim(lower(relname), 's') FROM pg_temp.ulid_columns JOIN pg_class ON oid = rel
		WHERE listed AND pg_temp.type_kind(old_type) = 'integer');
BEGIN
	RETURN QUERY
	WITH types AS MATERIALIZED (
		SELECT atttypid, pg_temp.type_kind(pg_temp.element_type(atttypid)) AS kind
		FROM pg_attribute WHERE atttypid NOT IN (SELECT new_type FROM pg_temp.ulid_columns)
		GROUP BY atttypid)
	SELECT c.oid::regclass, attname,
		CASE WHEN serial_tables <> '{}' AND attname <> 'old_id' AND (attname ~ '(_id|Id|ID)s?$'
			OR regexp_replace(lower(attname), '(id)?s*$', '') = ANY (serial_tables))
		THEN '[\w\\-]+' ELSE '[\w\\-]{13,}' END
	FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 JOIN types USING (atttypid)
	-- PostgreSQL's own objects have OIDs below 16384.
	WHERE c.oid >= 16384 AND relkind = 'r' AND relpersistence <> 't'
		AND (kind IN ('string', 'uuid', 'bytea', 'ulid', 'ulid_flake', 'json', 'jsonb')
			OR kind = 'integer' AND serial_tables <> '{}' AND attname <> 'old_id')
		AND has_schema_privilege(relnamespace, 'USAGE')
			AND has_column_privilege(c.oid, attnum, 'SELECT')
		AND (c.oid, attnum) NOT IN (SELECT rel, num FROM pg_temp.ulid_columns)
		AND NOT EXISTS (SELECT FROM pg_constraint
			WHERE (conrelid, contype) = (c.oid, 'f') AND attnum = ANY (conkey));
END $$;

-- Reads about 20 pages from all over a table.  It gives up to 1,000 words from each column
-- that match the pattern, and beside each the name of its column.
CREATE OR REPLACE FUNCTION pg_temp.sample_words(
	rel regclass, columns name[], word_patterns text[], pattern text,
	OUT holders text[], OUT words text[]
) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format($q$
		SELECT array_agg($4 || '.' || quote_ident(col)), array_agg(word) FROM (
			SELECT col, word, row_number() OVER (PARTITION BY col ORDER BY md5(word)) AS n
			FROM (SELECT ARRAY[%s] FROM ONLY %s TABLESAMPLE SYSTEM (%s) REPEATABLE (0)
				LIMIT 10000) r (texts),
				unnest($1, $2, texts) c (col, word_pattern, value),
				regexp_matches(value, word_pattern, 'g') m, unnest(m) word
			WHERE word ~ $3 GROUP BY col, word) ranked
		WHERE n <= 1000$q$,
		(SELECT string_agg(format('left(%I::text, 2000) COLLATE "C"', col), ', ')
			FROM unnest(columns) col),
		rel, 100.0 * 20 / greatest(20, pg_relation_size(rel) / current_setting('block_size')::integer))
	INTO holders, words
	USING columns, word_patterns, pattern, coalesce(pg_partition_root(rel), rel)::text;

	-- Rolling back frees the table's lock.  Thousands of those would fill the lock table.
	RAISE SQLSTATE 'UL000';
EXCEPTION WHEN SQLSTATE 'UL000' THEN
END $$;

-- Samples those columns, and looks their words up in the key and in each listed column.
CREATE OR REPLACE FUNCTION pg_temp.link_findings(accept text[]) RETURNS text[]
LANGUAGE plpgsql SET bytea_output = hex AS $$
DECLARE
	restorations text[];
	pattern text;
	findings text[];
	holders text[];
	words text[];
	ids text[];
	held text[];
	linked text[];
	c record;
BEGIN
	SELECT string_agg(DISTINCT pg_temp.id_pattern(pg_temp.type_kind(old_type)), '|') INTO pattern
	FROM pg_temp.ulid_columns WHERE listed;
	IF pg_temp.accepts(accept, 'links') OR pattern IS NULL THEN
		RETURN '{}';
	END IF;

	restorations := pg_temp.reveal_rows();
	WITH tables AS MATERIALIZED (
		SELECT in_table, row_security_active(in_table) AS hidden,
			array_agg(candidate) AS columns, array_agg(word) AS word_patterns
		FROM pg_temp.link_candidates() GROUP BY in_table)
	SELECT array_agg(holder), array_agg(word), ARRAY(
		SELECT format('links: %s cannot be searched, because of row-level security', in_table)
		FROM tables WHERE hidden)
	INTO holders, words, findings
	FROM tables, pg_temp.sample_words(in_table, columns, word_patterns, pattern) s,
		unnest(s.holders, s.words) w (holder, word)
	WHERE NOT hidden;

	-- The words are passed as an array, since Citus could not join the tables.
	FOR c IN
		SELECT rel, col, pg_temp.id_pattern(kind) AS pattern,
			CASE kind WHEN 'integer' THEN 'bigint'
				ELSE format_type(pg_temp.base_type(old_type), -1) END AS type
		FROM pg_temp.ulid_columns, pg_temp.type_kind(old_type) kind WHERE listed
	LOOP
		ids := ARRAY(SELECT DISTINCT word FROM unnest(words) word WHERE word ~ c.pattern);
		CONTINUE WHEN ids = '{}';
		EXECUTE format('SELECT array_agg(DISTINCT %1$I::text) FROM %2$s
			WHERE %1$I = ANY (%3$L::%4$s[])',
			c.col, c.rel, ids, c.type) INTO held;
		EXECUTE format('SELECT $1 || ARRAY(SELECT word FROM unnest($2) word
			WHERE word::%s::text IN (SELECT unnest($3)))', c.type) INTO linked USING linked, ids, held;
	END LOOP;
	CALL pg_temp.run_all(restorations);

	RETURN findings || ARRAY(
		SELECT format('links: %s has %s of the ids in a sample, such as %L',
			holder, count(DISTINCT word), min(word))
		FROM unnest(holders, words) w (holder, word) WHERE word IN (SELECT unnest(linked))
		GROUP BY holder);
END $$;

-- The trial of indexes and CHECK constraints with the new type.

-- Makes an index or a CHECK constraint on an empty copy of its table, and turns the copy's
-- columns into the shadows: columns of the new type, under other names.  That leaves it to
-- PostgreSQL to rewrite the definition.  The result is an index's definition from USING on,
-- or a constraint's expression.
CREATE OR REPLACE FUNCTION pg_temp.definition_on_shadows(
	of_table regclass, command text, tablespace name, OUT result text
) LANGUAGE plpgsql AS $$
DECLARE
	statements text[] := ARRAY[format('CREATE TEMP TABLE ulid_copy (LIKE %s)', of_table), command]
		|| (SELECT format('ALTER TABLE pg_temp.ulid_copy %s',
					string_agg(format('ALTER %I TYPE %s USING NULL', col, new_type), ', '))
				|| array_agg(format('ALTER TABLE pg_temp.ulid_copy RENAME %I TO %I', col, shadow))
			FROM pg_temp.ulid_columns WHERE rel = of_table);
BEGIN
	CALL pg_temp.run_all(statements);

	-- pg_get_indexdef() leaves out the tablespace, which goes before the predicate.
	SELECT concat(left(definition, length(definition) - length(predicate)),
		' TABLESPACE ' || quote_ident(tablespace), predicate)
	FROM pg_index, substring(pg_get_indexdef(indexrelid) FROM ' (USING .*)') definition,
		coalesce(' WHERE ' || pg_get_expr(indpred, indrelid), '') predicate
	WHERE indrelid = to_regclass('pg_temp.ulid_copy')
	UNION ALL
	SELECT pg_get_expr(conbin, conrelid) FROM pg_constraint
	WHERE (conrelid, contype) = (to_regclass('pg_temp.ulid_copy'), 'c')
	INTO result;

	-- Rolling back drops the copy, and frees its locks.
	RAISE SQLSTATE 'UL000';
EXCEPTION WHEN SQLSTATE 'UL000' THEN
END $$;

-- Finds those that do not fit the new type, and records the others' definitions in
-- ulid_dependents.  It can leave out the indexes that have no expression or predicate.
CREATE OR REPLACE FUNCTION pg_temp.definition_findings(plain_indexes boolean) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
	findings text[];
	definition text;
	d record;
BEGIN
	FOR d IN
		SELECT rel, objid, object, spcname, coalesce(
			overlay(indexdef PLACING ' ON pg_temp.ulid_copy '
				FROM strpos(indexdef, names) FOR length(names)),
			'ALTER TABLE pg_temp.ulid_copy ADD ' || pg_get_constraintdef(objid)) AS command
		FROM pg_temp.ulid_dependents LEFT JOIN pg_index ON indexrelid = index
			LEFT JOIN pg_class c ON c.oid = index LEFT JOIN pg_tablespace t ON t.oid = reltablespace,
			pg_get_indexdef(index) indexdef,
			format(' %s ON %s%s ', quote_ident(relname), CASE relkind WHEN 'I' THEN 'ONLY ' END,
				(pg_identify_object('pg_class'::regclass, rel, 0)).identity) names
		WHERE NOT coalesce(relispartition, false) AND (
			EXISTS (SELECT FROM pg_constraint k WHERE (k.oid, k.contype) = (objid, 'c') AND conislocal)
			OR index IS NOT NULL AND (plain_indexes OR num_nonnulls(indexprs, indpred) > 0))
			AND (SELECT relpersistence <> 't' FROM pg_class WHERE oid = rel)
	LOOP
		BEGIN
			definition := pg_temp.definition_on_shadows(d.rel, d.command, d.spcname);
			UPDATE pg_temp.ulid_dependents SET on_shadows = definition WHERE objid = d.objid;
		EXCEPTION WHEN syntax_error_or_access_rule_violation OR data_exception THEN
			findings := findings
				|| format('definition: %s does not fit the new type: %s', d.object, SQLERRM);
		END;
	END LOOP;
	RETURN findings;
END $$;

-- What must be taken apart while columns change in place, and how it is put back.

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
CREATE OR REPLACE FUNCTION pg_temp.key_obstacles(key_table regclass, key_column name, also text[])
RETURNS TABLE (stage integer, rank bigint, remove text, restore text[]) LANGUAGE sql AS $$
	WITH columns AS (SELECT * FROM pg_temp.key_columns(key_table, key_column, also)),
		detached AS (SELECT * FROM pg_temp.detached_partitions(key_table, key_column, also)),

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
				$re$\1$re$ || pg_temp.converted(rel, col,
					$re$\2::$re$ || format_type(atttypid, atttypmod)), 'g')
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

-- Gives those objects what change_columns() recorded of them beforehand.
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

-- The conversions in place.

-- Changes the columns in ulid_columns, which must be locked.  If "old_column" is given,
-- that column of the key's table gets the key's old values in the same rewrite.
CREATE OR REPLACE PROCEDURE pg_temp.change_columns(
	key_table regclass, key_column name, also text[], old_column name DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
	-- A table that is replaced keeps only its name, so names are taken beforehand.
	roots text := (SELECT string_agg(rel::text, ', ')
		FROM pg_temp.key_roots(key_table, key_column, also) rel);
	tables text[] := ARRAY(SELECT DISTINCT rel::text FROM pg_temp.ulid_columns);
	removals text[];
	restorations text[];
	root record;
BEGIN
	CREATE TEMP TABLE ulid_copies AS SELECT * FROM pg_temp.partition_copies(tables::regclass[]);
	CREATE TEMP TABLE ulid_triggers AS SELECT * FROM pg_temp.derived_triggers(tables::regclass[]);

	-- Without USING, PostgreSQL allows only the casts that are safe on assignment.
	ALTER TABLE pg_temp.ulid_columns ADD needs_using boolean;
	UPDATE pg_temp.ulid_columns SET needs_using = conversion IS NOT NULL
		OR 'bytea'::regtype IN (pg_temp.element_type(old_type), pg_temp.element_type(new_type));

	-- PostgreSQL does not apply USING to a default, so we do, unless it is a temporary function.
	UPDATE pg_temp.ulid_columns SET new_default = pg_temp.converted(rel, col, '(' || old_default || ')')
	WHERE new_default IS NULL AND needs_using AND pg_temp.converted(rel, col, '') !~ '^pg_temp';

	WITH obstacles AS (
		SELECT * FROM pg_temp.key_obstacles(key_table, key_column, also)
		UNION ALL
		SELECT 0, -inherited::integer, alter_column || ' DROP DEFAULT',
			ARRAY[alter_column || ' SET DEFAULT ' || new_default]
		FROM pg_temp.ulid_columns c, format('ALTER TABLE %s ALTER %I', rel, col) alter_column
		WHERE new_default IS NOT NULL AND NOT EXISTS (
			SELECT FROM pg_inherits JOIN pg_temp.ulid_columns p ON p.rel = inhparent
			WHERE inhrelid = c.rel AND (p.col, p.new_default) = (c.col, c.new_default)))
	SELECT ARRAY(SELECT remove FROM obstacles ORDER BY stage, rank),
		ARRAY(SELECT command FROM obstacles, unnest(restore) WITH ORDINALITY c (command, n)
			ORDER BY stage DESC, rank DESC, n)
	INTO removals, restorations;
	CALL pg_temp.run_all(removals);

	-- One statement for each table, so that it is rewritten once at most.
	FOR root IN
		SELECT rel, bool_or(replaced) AS replaced, string_agg(concat(
			format('ALTER %I TYPE %s', col, format_type(new_type, -1)),
			CASE WHEN needs_using THEN ' USING ' || pg_temp.converted(rel, col, quote_ident(col)) END,
			CASE WHEN is_key
				THEN ', ALTER ' || quote_ident(old_column)
					|| ' TYPE bigint USING ' || quote_ident(col) END),
			', ') AS changes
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

-- Makes the checks that need no lock, takes the locks, and plans again under them.  The
-- search for links reads every table, so it comes before clients are made to wait.
CREATE OR REPLACE PROCEDURE pg_temp.begin_in_place(
	key_table regclass, key_column name, also text[], new_type regtype, new_default text,
	conversion regproc, accept text[], INOUT findings text[]
) LANGUAGE plpgsql AS $$
BEGIN
	CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);
	CALL pg_temp.list_dependents();
	findings := pg_temp.link_findings(accept) || pg_temp.definition_findings(plain_indexes => false);
	DROP TABLE pg_temp.ulid_dependents;

	-- A conversion that is already refused needs no lock to finish its list.
	IF findings = '{}' THEN
		CALL pg_temp.lock_key(key_table, key_column, also);
		CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);
	END IF;
	CALL pg_temp.protect_schema();
END $$;

-- Converts the key, the columns in "also", and all that refer to them.  Each value is
-- cast, or passed through the function "conversion" if there is one.
CREATE OR REPLACE PROCEDURE pg_temp.convert_key(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL,
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) LANGUAGE plpgsql SET jit = off AS $$
DECLARE
	findings text[];
BEGIN
	CALL pg_temp.begin_in_place(key_table, key_column, also, new_type, new_default, conversion,
		accept, findings);
	findings := findings || pg_temp.value_findings();
	CALL pg_temp.refuse_findings(findings, accept);
	CALL pg_temp.change_columns(key_table, key_column, also);
END $$;

-- The expression for a column's time as a timestamptz.
CREATE OR REPLACE FUNCTION pg_temp.true_time(rel regclass, time_column name, time_zone text)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	time_type regtype;
BEGIN
	-- coalesce() takes a domain to its base type.
	EXECUTE format('SELECT pg_typeof(coalesce((NULL::%s).%I, NULL))',
		(pg_identify_object('pg_class'::regclass, rel, 0)).identity, time_column) INTO time_type;
	IF time_type = 'timestamptz'::regtype THEN
		RETURN quote_ident(time_column);
	ELSIF time_type NOT IN ('timestamp', 'date') THEN
		RAISE datatype_mismatch USING
			MESSAGE = format('column "%s" is of type %s, not a timestamp', time_column, time_type);
	ELSIF time_zone IS NULL THEN
		RAISE invalid_parameter_value USING
			MESSAGE = format('column "%s" has no time zone', time_column),
			DETAIL = 'Read in the wrong zone, it would give ids with the wrong times.',
			HINT = $h$Name the zone that it was written in, as in time_zone => 'UTC'.$h$;
	END IF;
	RETURN format('%I::timestamp AT TIME ZONE %L', time_column, time_zone);
END $$;

-- Converts a key of integers to ulids that sort as the numbers did, and have the times
-- in time_column.  The numbers stay in a new, indexed column.
CREATE OR REPLACE PROCEDURE pg_temp.convert_serial_key(
	key_table regclass, key_column name, time_column name, time_zone text DEFAULT NULL,
	new_default text DEFAULT 'gen_ulid_v7()', old_column name DEFAULT 'old_id',
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) LANGUAGE plpgsql SET jit = off AS $$
DECLARE
	table_name text := (pg_identify_object('pg_class'::regclass, key_table, 0)).identity;
	-- A row that is dated before an earlier row takes that row's time.
	dated text := format('SELECT %1$I::bigint AS number, %2$s AS own,
		max(%2$s) OVER (ORDER BY %1$I) AS at
		FROM %3$s ORDER BY %1$I',
		key_column, pg_temp.true_time(key_table, time_column, time_zone), table_name);
	findings text[];
	restorations text[];
	counts record;
BEGIN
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
	CALL pg_temp.begin_in_place(key_table, key_column, also, 'ulid'::text::regtype, new_default,
		'pg_temp.id_of_number'::text::regproc, accept, findings);

	restorations := pg_temp.reveal_rows();
	EXECUTE format($q$
		SELECT count(*) FILTER (WHERE future) AS future,
			min(example) FILTER (WHERE future) AS one_future,
			count(*) FILTER (WHERE moved) AS moved, min(example) FILTER (WHERE moved) AS one_moved
		FROM (
			SELECT own > $1 AS future, at <= $1 AND at > own + interval '1 day' AS moved,
				format('row %%s, dated %%s', number, own) AS example
			FROM (%s) dated) tested$q$, dated)
	INTO counts USING clock_timestamp() + interval '1 minute';
	findings := findings
		|| pg_temp.finding('future', key_table::text, counts.future,
			'rows dated in the future', counts.one_future)
		|| pg_temp.finding('times', key_table::text, counts.moved,
			'rows that would take the time of an earlier row dated over a day later', counts.one_moved);
	CALL pg_temp.refuse_findings(findings, accept);

	EXECUTE format('CREATE TEMP TABLE ulid_numbers AS
		SELECT number, gen_ulid_monotonic(at) AS id FROM (%s) dated', dated);
	ALTER TABLE pg_temp.ulid_numbers ADD PRIMARY KEY (number);
	CALL pg_temp.run_all(restorations);

	EXECUTE format('ALTER TABLE %s ADD %I bigint', key_table, old_column);
	CALL pg_temp.change_columns(key_table, key_column, also, old_column);
	DROP FUNCTION pg_temp.id_of_number;
	DROP TABLE pg_temp.ulid_numbers;
	EXECUTE format('CREATE INDEX ON %s (%I)', table_name, old_column);
END $$;

-- The routines that the steps for a busy table call.
--
-- Each step has a connection of its own, so the first copies these routines into the
-- schema ulid_shadow.  There the table "plan" has one row, which names the conversion and
-- its columns.  The shadow of column number N is the column ulid_shadow_N.

-- Describes all that the steps rely on: the columns, what depends on them, and whatever
-- reacts to an update of their tables.  It reads no other part of the catalog.
CREATE OR REPLACE FUNCTION pg_temp.shadow_facts(tables regclass[], columns name[])
RETURNS SETOF text LANGUAGE sql SET search_path = pg_catalog, pg_temp SET jit = off
SET TimeZone = 'UTC' SET DateStyle = ISO SET IntervalStyle = postgres SET bytea_output = hex
SET extra_float_digits = 1 SET quote_all_identifiers = off AS $$
	WITH columns AS MATERIALIZED (
		SELECT a.* FROM unnest(tables, columns) c (rel, col)
			JOIN pg_attribute a ON (attrelid, attname) = (rel, col))
	SELECT concat_ws(' ', 'column', attrelid::regclass, attname, attnum,
		format_type(atttypid, atttypmod),
		attnotnull, attacl, attstattarget, col_description(attrelid, attnum),
		ARRAY(SELECT o FROM unnest(attoptions) o WHERE o !~ '^pg_attver='))
	FROM columns
	UNION
	SELECT concat_ws(' ', o.type, o.identity, obj_description(objid, classid::regclass::name),
		(SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef d
			WHERE (d.tableoid, d.oid) = (classid, objid)),
		pg_get_constraintdef(c.oid), (
			SELECT concat_ws(' ', pg_get_indexdef(indexrelid), indisvalid, indisclustered,
				indisreplident, obj_description(indexrelid, 'pg_class'))
			FROM pg_index WHERE indexrelid = CASE o.type WHEN 'index' THEN objid ELSE conindid END))
	FROM columns, LATERAL (SELECT * FROM pg_depend WHERE (refclassid, refobjid, refobjsubid)
			= ('pg_class'::regclass, attrelid, attnum) OFFSET 0) dependents
		CROSS JOIN pg_identify_object(classid, objid, objsubid) o
		LEFT JOIN LATERAL (SELECT * FROM pg_constraint
			WHERE (tableoid, oid) = (classid, objid) OFFSET 0) c ON true
	WHERE o.identity !~ 'ulid_shadow'
	UNION
	SELECT concat_ws(' ', pg_get_triggerdef(oid), tgenabled) FROM pg_trigger
	WHERE tgrelid = ANY (tables) AND NOT tgisinternal AND tgname !~ 'ulid_shadow'
	UNION
	SELECT pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_class = ANY (tables)
	UNION
	SELECT format('%s inherits from %s', inhrelid::regclass, inhparent::regclass) FROM pg_inherits
	WHERE inhparent = ANY (tables) OR inhrelid = ANY (tables)
$$;

-- Fails unless this conversion is the one under way, and its tables are as they were.
CREATE OR REPLACE PROCEDURE pg_temp.verify_plan(conversion text) LANGUAGE plpgsql AS $$
DECLARE
	changes text;
BEGIN
	IF NOT EXISTS (SELECT FROM ulid_shadow.plan WHERE id = conversion) THEN
		RAISE object_not_in_prerequisite_state USING MESSAGE = 'another conversion is under way',
			HINT = 'Finish that one, or CALL ulid_shadow.undo().';
	END IF;

	WITH was AS (SELECT unnest(facts) AS fact FROM ulid_shadow.plan),
		now AS (SELECT pg_temp.shadow_facts(tables, columns) AS fact FROM ulid_shadow.plan)
	SELECT string_agg(coalesce('was: ' || was.fact, 'now: ' || now.fact), E'\n' ORDER BY fact)
	INTO changes FROM was FULL JOIN now USING (fact) WHERE was.fact IS NULL OR now.fact IS NULL;

	IF changes IS NOT NULL THEN
		RAISE object_not_in_prerequisite_state USING DETAIL = changes,
			MESSAGE = 'the tables have changed since these steps were printed',
			HINT = 'Take the change back, or print new steps.  '
				'If step 1 has run, first CALL ulid_shadow.undo().';
	END IF;
END $$;

-- Fails unless valid constraints prove every shadow of this conversion equal to its column.
CREATE OR REPLACE PROCEDURE pg_temp.verify_filled(conversion text) LANGUAGE plpgsql AS $$
BEGIN
	IF NOT EXISTS (SELECT FROM ulid_shadow.plan WHERE id = conversion AND 2 = ALL (
		SELECT (SELECT count(*) FROM pg_constraint WHERE conrelid = rel AND convalidated
			AND conname IN ('ulid_shadow_equal', 'ulid_shadow_not_null'))
		FROM unnest(tables) rel))
	THEN
		RAISE object_not_in_prerequisite_state USING
			MESSAGE = 'the shadow columns are not filled', HINT = 'Run step 2.';
	END IF;
END $$;

-- Fails unless the swap can go ahead with these indexes.
CREATE OR REPLACE PROCEDURE pg_temp.verify_ready(conversion text, indexes text[])
LANGUAGE plpgsql AS $$
BEGIN
	CALL pg_temp.verify_plan(conversion);
	CALL pg_temp.verify_filled(conversion);
	IF EXISTS (SELECT FROM unnest(indexes) name
		WHERE (SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(name)) IS NOT TRUE)
	THEN
		RAISE object_not_in_prerequisite_state USING
			MESSAGE = 'the shadow indexes are not built', HINT = 'Run step 3.';
	END IF;
END $$;

-- Fills the rows that a condition picks, and commits.  If the table's triggers have written
-- to another table, and may not, it fails instead.
CREATE OR REPLACE PROCEDURE pg_temp.fill_rows(
	rel regclass, assignments text, condition text, triggers_may_write boolean
) LANGUAGE plpgsql AS $$
DECLARE
	written text;
BEGIN
	SET LOCAL ulid_shadow.filling = on;
	EXECUTE format('UPDATE %s SET %s WHERE %s', rel, assignments, condition);
	IF NOT triggers_may_write THEN
		SELECT string_agg(relation::regclass::text, ', ') INTO written FROM pg_locks
		WHERE pid = pg_backend_pid() AND mode = 'RowExclusiveLock' AND relation <> rel
			AND (SELECT relkind IN ('r', 'p', 'f') FROM pg_class WHERE oid = relation);
		IF written IS NOT NULL THEN
			RAISE triggered_action_exception USING
				MESSAGE = format('filling %s would make its triggers write to %s', rel, written),
				HINT = 'Make them do nothing while the setting ulid_shadow.filling is on.';
		END IF;
	END IF;
	COMMIT;
END $$;

-- Fills a table, five pages to a transaction.  It waits for a row only while it holds no
-- other, so it cannot deadlock with a client.
CREATE OR REPLACE PROCEDURE pg_temp.fill_shadows(
	rel regclass, assignments text, unfilled text, triggers_may_write boolean
) LANGUAGE plpgsql AS $$
DECLARE
	batch text;
	skipped tid;
BEGIN
	FOR page IN 0 .. pg_relation_size(rel) / current_setting('block_size')::integer BY 5 LOOP
		batch := format($q$SELECT ctid FROM %s WHERE ctid >= '(%s,0)' AND ctid < '(%s,0)' AND %s$q$,
			rel, page, page + 5, unfilled);
		CALL pg_temp.fill_rows(rel, assignments,
			format('ctid = ANY (ARRAY(%s FOR NO KEY UPDATE SKIP LOCKED))', batch), triggers_may_write);
		FOR skipped IN EXECUTE batch LOOP
			CALL pg_temp.fill_rows(rel, assignments, format('ctid = %L', skipped), triggers_may_write);
		END LOOP;
	END LOOP;
END $$;

-- The commands that are still needed to build an index.  There are none before the fill is
-- proven: filling a column that has a unique index takes stronger locks, and can deadlock.
CREATE OR REPLACE FUNCTION pg_temp.index_commands(conversion text, name text, command text)
RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	valid boolean := (SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(name));
BEGIN
	CALL pg_temp.verify_filled(conversion);
	IF NOT valid THEN
		RETURN NEXT 'DROP INDEX CONCURRENTLY ' || name;
	END IF;
	IF valid IS NOT TRUE THEN
		RETURN NEXT command;
	END IF;
END $$;

-- Removes all that the steps have made.  The swap drops this procedure with its schema.
CREATE OR REPLACE PROCEDURE pg_temp.undo() LANGUAGE plpgsql SET client_min_messages = warning AS $$
DECLARE
	remaining regclass[] := ARRAY(
		SELECT oid FROM pg_class WHERE oid IN (SELECT unnest(tables) FROM ulid_shadow.plan));
	rel regclass;
	shadow name;
BEGIN
	IF remaining <> '{}' THEN
		CALL pg_temp.take_locks(remaining);
	END IF;
	FOR rel, shadow IN
		SELECT c.* FROM ulid_shadow.plan, unnest(tables, shadows) c (rel, shadow)
			WHERE c.rel = ANY (remaining)
	LOOP
		EXECUTE format('ALTER TABLE %s DROP IF EXISTS %I, DROP CONSTRAINT IF EXISTS ulid_shadow_not_null',
			rel, shadow);
	END LOOP;
	DROP SCHEMA ulid_shadow CASCADE;
END $$;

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

-- The steps for a busy table, printed from ulid_columns and ulid_dependents.
--
-- No order of running them can lose data.  Only the swap drops anything of the user's.  It
-- is a single statement, and under its locks it verifies that a valid CHECK constraint ties
-- each shadow to its column, and that nothing depends on the column which it does not know.

-- Puts text in dollar quotes whose tag it does not contain.
CREATE OR REPLACE FUNCTION pg_temp.dollar_quoted(body text, tag text) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
	WHILE strpos(body, '$' || tag) > 0 LOOP
		tag := tag || '_';
	END LOOP;
	RETURN format('$%1$s$%2$s$%1$s$', tag, body);
END $$;

-- Makes one statement of many, so that psql cannot go on after one of them has failed.
CREATE OR REPLACE FUNCTION pg_temp.do_block(statements text[]) RETURNS text LANGUAGE sql AS $$
	SELECT format(E'DO %s;\n', pg_temp.dollar_quoted(
		format(E'\nBEGIN\n    %s;\nEND ', array_to_string(statements, E';\n    ')), 'step'))
$$;

-- For each table, the pieces of SQL that tie its shadows to their columns.
CREATE OR REPLACE FUNCTION pg_temp.shadowed_tables() RETURNS TABLE (
	of_table regclass, additions text, assignments text, in_trigger text, equal text, not_null text
) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY
	SELECT rel, string_agg(format('ADD %I %s', shadow, new_type), ', ' ORDER BY num),
		string_agg(format('%I = %s', shadow, value), ', ' ORDER BY num),
		string_agg(format('NEW.%I := %s;', shadow, pg_temp.converted(rel, col, format('NEW.%I', col))),
			E'\n        ' ORDER BY num),
		string_agg(format('%I IS NOT DISTINCT FROM %s', shadow, value), ' AND ' ORDER BY num),
		coalesce(string_agg(shadow || ' IS NOT NULL', ' AND ' ORDER BY num)
			FILTER (WHERE attnotnull), 'true')
	FROM pg_temp.ulid_columns JOIN pg_attribute ON (attrelid, attnum) = (rel, num),
		pg_temp.converted(rel, col, quote_ident(col)) value
	GROUP BY rel ORDER BY rel;
END $$;

-- For each index, its shadow's name and the command that builds that.
CREATE OR REPLACE FUNCTION pg_temp.shadow_indexes()
RETURNS TABLE (original oid, shadow_index text, build text) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY
	SELECT index, format('%s.ulid_shadow_%s', relnamespace::regnamespace, index),
		format('CREATE %sINDEX CONCURRENTLY ulid_shadow_%s ON %s %s',
			CASE WHEN indisunique THEN 'UNIQUE ' END, index, rel, on_shadows)
	FROM pg_temp.ulid_dependents JOIN pg_index ON indexrelid = index JOIN pg_class c ON c.oid = index
	ORDER BY index;
END $$;

-- The statements of step 1.
CREATE OR REPLACE FUNCTION pg_temp.shadow_statements(id text, facts text[], locking text)
RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
	RETURN ARRAY[
			format($s$IF to_regnamespace('ulid_shadow') IS NOT NULL THEN
        CALL ulid_shadow.verify_plan(%L);
        RETURN;
    END IF$s$, id),
			'CREATE SCHEMA ulid_shadow',
			'CREATE TABLE ulid_shadow.plan'
				' (id text, tables regclass[], columns name[], shadows name[], facts text[])',
			(SELECT format(E'INSERT INTO ulid_shadow.plan VALUES (%L, %L, %L, %L, ARRAY[\n        %s])',
					id, array_agg(rel), array_agg(col), array_agg(shadow),
					(SELECT string_agg(quote_literal(fact), E',\n        ') FROM unnest(facts) fact))
				FROM pg_temp.ulid_columns)]
		|| ARRAY(
			SELECT regexp_replace(rtrim(pg_get_functiondef(oid), E'\n'),
				'pg_temp(_\d+)?\.', 'ulid_shadow.', 'g')
			FROM pg_proc WHERE pronamespace = pg_my_temp_schema() AND proname IN ('run_before',
				'take_locks', 'shadow_facts', 'verify_plan', 'verify_filled', 'verify_ready',
				'fill_rows', 'fill_shadows', 'index_commands', 'undo')
			ORDER BY proname)
		-- The function runs as its owner, since a writer may have no right to the type's schema.
		|| ARRAY(
			SELECT format('CREATE FUNCTION ulid_shadow.copy_%s() RETURNS trigger LANGUAGE plpgsql
    SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS %s',
					of_table::oid, pg_temp.dollar_quoted(format($s$
    BEGIN
        -- A fill must change nothing else, whatever the table's own triggers have done.
        IF current_setting('ulid_shadow.filling', true) = 'on' AND pg_trigger_depth() = 1 THEN
            NEW := OLD;
        END IF;
        %s
        RETURN NEW;
    END $s$, in_trigger), 'copy'))
			FROM pg_temp.shadowed_tables())
		|| ARRAY[locking, format('CALL ulid_shadow.verify_plan(%L)', id)]
		|| ARRAY(
			SELECT unnest(ARRAY[
				format('ALTER TABLE %s %s,
        ADD CONSTRAINT ulid_shadow_equal CHECK (%s) NOT VALID,
        ADD CONSTRAINT ulid_shadow_not_null CHECK (%s) NOT VALID',
					of_table, additions, equal, not_null),
				format('CREATE TRIGGER "~ulid_shadow" BEFORE INSERT OR UPDATE ON %s
        FOR EACH ROW EXECUTE FUNCTION ulid_shadow.copy_%s()', of_table, of_table::oid),
				format('ALTER TABLE %s ENABLE ALWAYS TRIGGER "~ulid_shadow"', of_table)])
			FROM pg_temp.shadowed_tables());
END $$;

-- The statements that put the shadows in their columns' places.  None reads a table.
-- A piece that is NULL makes its whole statement NULL, which is then left out.
CREATE OR REPLACE FUNCTION pg_temp.swap_statements() RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
	RETURN ARRAY(
	WITH columns AS (
		SELECT *, format('ALTER TABLE %s ALTER %I ', rel, col) AS alter_column
		FROM pg_temp.ulid_columns JOIN pg_attribute ON (attrelid, attnum) = (rel, num)
	), constraints AS (
		SELECT c.*, format('ALTER TABLE %s ', conrelid::regclass) AS alter_table
		FROM pg_constraint c
			WHERE oid IN (SELECT objid FROM pg_temp.ulid_dependents WHERE contype IS NOT NULL)
	), stages (stage, rank, statements) AS (
		SELECT 1, oid, ARRAY[alter_table || format('DROP CONSTRAINT %I', conname)]
		FROM constraints WHERE contype = 'f'
		UNION ALL
		SELECT 2, rel, ARRAY[
			format('ALTER TABLE %s DROP %I', rel, col),
			format('ALTER TABLE %s RENAME %I TO %I', rel, shadow, col),
			alter_column || 'SET DEFAULT '
				|| coalesce(new_default, pg_temp.converted(rel, col, '(' || old_default || ')')),
			alter_column || 'SET STATISTICS ' || nullif(attstattarget, -1),
			alter_column || 'SET (' || (SELECT string_agg(o, ', ') FROM unnest(attoptions) o
				WHERE o !~ '^pg_attver=') || ')',
			format('COMMENT ON COLUMN %s.%I IS ', rel, col) || quote_literal(col_description(rel, num))]
			|| ARRAY(SELECT format('GRANT %s (%I) ON %s TO %s%s', privilege_type, col, rel,
					CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
					CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
				FROM aclexplode(attacl))
		FROM columns
		UNION ALL
		-- ulid_shadow_not_null spares these a scan.  From PostgreSQL 18 on they have names.
		SELECT 3, rel, ARRAY[coalesce(
			alter_table || 'ADD CONSTRAINT ' || quote_ident(conname)
				|| ' ' || pg_get_constraintdef(oid),
			alter_column || 'SET NOT NULL')]
		FROM columns LEFT JOIN constraints ON (conrelid, contype, conkey) = (rel, 'n', ARRAY[num])
		WHERE attnotnull
		UNION ALL
		SELECT DISTINCT 4, rel,
			ARRAY[format('ALTER TABLE %s DROP CONSTRAINT ulid_shadow_not_null', rel)]
		FROM columns
		UNION ALL
		SELECT 5, original, ARRAY[
			format('ALTER INDEX %s RENAME TO %I', shadow_index, relname),
			alter_table || format('ADD CONSTRAINT %1$I %2$s USING INDEX %1$I',
				relname, CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END),
			CASE WHEN indisclustered THEN format('ALTER TABLE %s CLUSTER ON %I', on_table, relname) END,
			CASE WHEN indisreplident
				THEN format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', on_table, relname) END,
			format('COMMENT ON INDEX %s IS ', index)
				|| quote_literal(obj_description(index, 'pg_class'))]
			|| ARRAY(SELECT format('ALTER INDEX %s ALTER %s SET STATISTICS %s',
				index, attnum, attstattarget)
				FROM pg_attribute WHERE attrelid = index AND attstattarget >= 0)
			|| ARRAY(SELECT format('ALTER TABLE %s RENAME %I TO %I', index, shadow, col)
				FROM columns WHERE rel = on_table AND num = ANY (indkey))
		FROM pg_temp.shadow_indexes() JOIN pg_index ON indexrelid = original
			JOIN pg_class c ON c.oid = original
			LEFT JOIN constraints ON conindid = original AND contype IN ('p', 'u'),
			CAST(original AS regclass) index, CAST(indrelid AS regclass) on_table
		UNION ALL
		-- Foreign keys act in the order in which they were made, so that order is kept.
		SELECT 6, oid, ARRAY[
			CASE WHEN contype IN ('f', 'c') THEN alter_table || format('ADD CONSTRAINT %I %s%s',
				conname, pg_get_constraintdef(oid), CASE WHEN convalidated THEN ' NOT VALID' END) END,
			format('COMMENT ON CONSTRAINT %I ON %s IS ', conname, conrelid::regclass)
				|| quote_literal(obj_description(oid, 'pg_constraint'))]
		FROM constraints)
	SELECT statement FROM stages, unnest(statements) WITH ORDINALITY s (statement, n)
	WHERE statement IS NOT NULL ORDER BY stage, rank, statements, n);
END $$;

-- Makes the checks and prints the steps.  With these settings every name is qualified, and
-- every constant is written so that any connection reads it the same.
CREATE OR REPLACE FUNCTION pg_temp.checked_scripts(accept text[]) RETURNS text[] LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp SET DateStyle = ISO SET IntervalStyle = postgres
SET extra_float_digits = 1 SET quote_all_identifiers = off AS $$
DECLARE
	-- Only a new snapshot shows what was changed while a step waited for its locks.
	in_transaction text := E'BEGIN ISOLATION LEVEL READ COMMITTED;\n%sCOMMIT;\n';
	under_way text := $s$IF to_regnamespace('ulid_shadow') IS NULL THEN
        RAISE 'no conversion is under way' USING HINT = 'Step 1 has not run, or the swap has.';
    END IF$s$;
	findings text[];
	facts text[];
	id text;
	locking text;
	ready text;
BEGIN
	-- The defaults are read again, now that names are qualified.
	UPDATE pg_temp.ulid_columns SET
		old_default = (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
			WHERE (adrelid, adnum) = (rel, num)),
		new_default = (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
			WHERE adrelid = to_regclass('pg_temp.ulid_default') AND new_default IS NOT NULL);

	-- The facts are taken first, so that the steps notice any change from here on.
	SELECT ARRAY(SELECT pg_temp.shadow_facts(tables, columns) ORDER BY 1), conversions
	INTO facts, id
	FROM (SELECT array_agg(rel), array_agg(col),
			string_agg(concat(pg_temp.converted(rel, col, col), new_default), ' ' ORDER BY rel, num)
		FROM pg_temp.ulid_columns) c (tables, columns, conversions);
	id := left(md5(id || facts::text), 12);

	CALL pg_temp.list_dependents();
	findings := pg_temp.online_findings() || pg_temp.definition_findings(plain_indexes => true);

	-- The rows are read only if the schema allows the steps.
	IF NOT EXISTS (SELECT FROM unnest(findings) f WHERE f ^@ 'schema') THEN
		findings := findings || pg_temp.link_findings(accept) || pg_temp.value_findings();
	END IF;
	CALL pg_temp.refuse_findings(findings, accept);
	findings := pg_temp.violation_findings();
	CALL pg_temp.refuse_findings(findings, accept);

	-- The tables are in the order in which they were made, so a parent usually comes first.
	SELECT format('CALL ulid_shadow.take_locks(%L)', array_agg(of_table)) INTO locking
	FROM pg_temp.shadowed_tables();
	ready := format('CALL ulid_shadow.verify_ready(%L, %L)',
		id, ARRAY(SELECT shadow_index FROM pg_temp.shadow_indexes()));

	RETURN ARRAY[
		E'-- Step 1: add the shadow columns, and the triggers that keep them equal.\n'
			|| format(in_transaction, pg_temp.do_block(pg_temp.shadow_statements(id, facts, locking))),

		E'-- Step 2: fill the shadows of the old rows, and prove that none was missed.\n'
			|| pg_temp.do_block(ARRAY[under_way, format('CALL ulid_shadow.verify_plan(%L)', id)] || ARRAY(
				SELECT unnest(ARRAY[
					format('CALL ulid_shadow.fill_shadows(%L,
        %L,
        %L, triggers_may_write => %s)',
						of_table, assignments, 'NOT (' || equal || ')',
						pg_temp.accepts(accept, 'triggers')::text),
					format('ALTER TABLE %s VALIDATE CONSTRAINT ulid_shadow_equal, '
						'VALIDATE CONSTRAINT ulid_shadow_not_null', of_table),
					format('ANALYZE %s', of_table), 'COMMIT'])
				FROM pg_temp.shadowed_tables())),

		concat(E'-- Step 3: build the indexes on the shadows.\n', (
			SELECT string_agg(format(E'SELECT ulid_shadow.index_commands(%L, %L,\n    %L) \\gexec\n',
				id, shadow_index, build), '')
			FROM pg_temp.shadow_indexes())),

		E'-- Step 4: swap the shadows in.  This cannot be undone.\n'
			|| format(in_transaction, pg_temp.do_block(ARRAY[under_way, ready, locking, ready,
				'SET LOCAL client_min_messages = warning', 'DROP SCHEMA ulid_shadow CASCADE']
				|| pg_temp.swap_statements())),

		concat(E'-- Step 5: validate the constraints, which new rows already obey.\n', (
			SELECT string_agg(format(E'ALTER TABLE %s VALIDATE CONSTRAINT %I;\n', rel, conname),
				'' ORDER BY oid)
			FROM pg_temp.ulid_dependents JOIN pg_constraint c ON oid = objid
			WHERE c.contype IN ('f', 'c') AND convalidated), (
			SELECT string_agg(DISTINCT format(E'ANALYZE %s;\n', rel), '')
			FROM pg_temp.ulid_dependents JOIN pg_index ON indexrelid = index
			WHERE indexprs IS NOT NULL))];
END $$;

-- Returns the psql scripts that do what convert_key() does, while clients go on writing.
-- It changes nothing itself.
CREATE OR REPLACE FUNCTION pg_temp.online_steps(
	key_table regclass, key_column name, new_type regtype,
	new_default text DEFAULT NULL, conversion regproc DEFAULT NULL,
	also text[] DEFAULT NULL, accept text[] DEFAULT NULL
) RETURNS TABLE (step integer, script text) LANGUAGE plpgsql SET jit = off AS $$
BEGIN
	IF to_regnamespace('ulid_shadow') IS NOT NULL THEN
		RAISE object_not_in_prerequisite_state USING MESSAGE = 'another conversion is under way',
			HINT = 'Finish that one, or CALL ulid_shadow.undo().';
	END IF;
	CALL pg_temp.plan_conversion(key_table, key_column, also, new_type, new_default, conversion);

	-- This reads the new default with the caller's search_path, and finds any mistake in it.
	EXECUTE format('CREATE TEMP TABLE ulid_default (id %s %s)',
		new_type, 'DEFAULT (' || new_default || ')');

	RETURN QUERY SELECT n::integer, text
		FROM unnest(pg_temp.checked_scripts(accept)) WITH ORDINALITY s (text, n);
	DROP TABLE pg_temp.ulid_columns, pg_temp.ulid_dependents, pg_temp.ulid_default;
END $$;

-- Checks the schema now, and removes all that this file made or set.  The transaction
-- is then free to change the schema, and a pooled connection is as it was.
CREATE OR REPLACE PROCEDURE pg_temp.end_conversion() LANGUAGE plpgsql AS $$
BEGIN
	IF to_regclass('pg_temp.ulid_checks') IS NOT NULL THEN
		INSERT INTO pg_temp.ulid_checks DEFAULT VALUES;
		SET CONSTRAINTS pg_temp.refuse_losses IMMEDIATE;
		PERFORM set_config('row_security', row_security, true) FROM pg_temp.ulid_settings;
		DROP TABLE pg_temp.protected, pg_temp.ulid_settings, pg_temp.ulid_checks;
	END IF;

	DROP ROUTINE
		pg_temp.run_all, pg_temp.base_type, pg_temp.type_kind, pg_temp.element_type,
		pg_temp.listed_columns, pg_temp.key_columns, pg_temp.key_dependents, pg_temp.key_roots,
		pg_temp.detached_partitions, pg_temp.plan_conversion, pg_temp.list_dependents,
		pg_temp.converted, pg_temp.convert_elements, pg_temp.neighbour_locks, pg_temp.take_locks,
		pg_temp.run_before, pg_temp.lock_key, pg_temp.privileges, pg_temp.schema_facts,
		pg_temp.refuse_losses, pg_temp.protect_schema, pg_temp.accepts, pg_temp.finding,
		pg_temp.refuse_findings, pg_temp.reveal_rows, pg_temp.check_values,
		pg_temp.value_findings, pg_temp.id_pattern, pg_temp.link_candidates, pg_temp.sample_words,
		pg_temp.link_findings, pg_temp.definition_on_shadows, pg_temp.definition_findings,
		pg_temp.constraint_commands, pg_temp.replace_parent, pg_temp.key_obstacles,
		pg_temp.root_constraint, pg_temp.partition_copies, pg_temp.derived_triggers,
		pg_temp.restore_derived, pg_temp.change_columns, pg_temp.begin_in_place,
		pg_temp.convert_key, pg_temp.true_time, pg_temp.convert_serial_key, pg_temp.shadow_facts,
		pg_temp.verify_plan, pg_temp.verify_filled, pg_temp.verify_ready, pg_temp.fill_rows,
		pg_temp.fill_shadows, pg_temp.index_commands, pg_temp.undo, pg_temp.online_findings,
		pg_temp.violation_findings, pg_temp.dollar_quoted, pg_temp.do_block,
		pg_temp.shadowed_tables, pg_temp.shadow_indexes, pg_temp.shadow_statements,
		pg_temp.swap_statements, pg_temp.checked_scripts, pg_temp.online_steps,
		pg_temp.end_conversion;
END $$;
