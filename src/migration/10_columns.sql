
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
