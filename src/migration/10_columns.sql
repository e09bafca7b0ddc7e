
-- The columns that a conversion changes, and what each becomes.

-- All later work reads this table.  find_columns() describes the columns as they are, and
-- plan_conversion() adds the rest.
CREATE TEMP TABLE IF NOT EXISTS ulid_columns (
	rel regclass, col name, num smallint, name text,
	is_key boolean,			-- It is the key, or the key's column in a child table.
	replaced boolean,		-- Its table is partitioned by it, and so must be made again.
	not_null_name name,		-- From PostgreSQL 18 on, NOT NULL is a constraint with a name.
	is_array boolean, old_type regtype, old_kind text, old_default text,
	new_type regtype, new_kind text, new_default text,
	key_type regtype,		-- The key's old base type, which "conversion" takes.
	conversion regproc,
	by_element boolean		-- It is an array of the key's values.
) ON COMMIT DELETE ROWS;

-- The column that a caller has written as "table.column".
CREATE OR REPLACE FUNCTION pg_temp.listed_column(entry text, OUT rel regclass, OUT col name)
LANGUAGE plpgsql AS $$
DECLARE
	parts text[] := parse_ident(entry);
BEGIN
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
END $$;

-- Fills ulid_columns with the key, the columns in "also", those that refer to them through any
-- chain of foreign keys, and the same columns in child tables and in each tree of partitions.
--
-- PostgreSQL cannot change the type of a partition key, so such a table is replaced.  That is
-- possible when its bounds hold only this column's values, or are those of hash partitions.
CREATE OR REPLACE PROCEDURE pg_temp.find_columns(key_table regclass, key_column name, also text[])
LANGUAGE sql AS $$
	DELETE FROM pg_temp.ulid_columns;

	WITH RECURSIVE reached (rel, col) AS (
		SELECT l.rel::oid, l.col FROM unnest(format('%s.%I', key_table, key_column) || also) entry,
			pg_temp.listed_column(entry) l
		UNION
		SELECT linked.* FROM reached r
			JOIN pg_attribute a ON (a.attrelid, a.attname) = (r.rel, r.col), LATERAL (
			SELECT f.attrelid, f.attname
			FROM pg_constraint k JOIN pg_attribute f ON f.attrelid = k.conrelid
			WHERE k.confrelid = r.rel AND f.attnum = k.conkey[array_position(k.confkey, a.attnum)]
			UNION ALL SELECT i.inhrelid, r.col FROM pg_inherits i WHERE i.inhparent = r.rel
			UNION ALL SELECT coalesce(pg_partition_root(r.rel), r.rel), r.col) linked
	), key_tables (rel) AS (
		SELECT key_table::oid
		UNION SELECT i.inhrelid FROM key_tables t JOIN pg_inherits i ON i.inhparent = t.rel)
	INSERT INTO pg_temp.ulid_columns
	SELECT r.rel, r.col, a.attnum, format('%s.%I', r.rel::regclass, r.col),
		r.col = key_column AND r.rel IN (TABLE key_tables),
		EXISTS (SELECT FROM pg_partitioned_table p WHERE p.partrelid = r.rel
			AND a.attnum = ANY (p.partattrs) AND (p.partnatts = 1 OR p.partstrat = 'h')),
		k.conname, pg_temp.base_type(a.atttypid) <> pg_temp.scalar_type(a.atttypid),
		a.atttypid, pg_temp.type_kind(a.atttypid), pg_get_expr(d.adbin, r.rel)
	FROM reached r JOIN pg_attribute a ON (a.attrelid, a.attname) = (r.rel, r.col)
		LEFT JOIN pg_attrdef d ON (d.adrelid, d.adnum) = (r.rel, a.attnum)
		LEFT JOIN pg_constraint k ON (k.conrelid, k.contype, k.conkey) = (r.rel, 'n', ARRAY[a.attnum]);

	ANALYZE pg_temp.ulid_columns (rel, col);
$$;

-- Fills ulid_columns, and decides each column's new type and default.
CREATE OR REPLACE PROCEDURE pg_temp.plan_conversion(
	key_table regclass, key_column name, also text[],
	key_new_type regtype, key_default text, key_conversion regproc
) LANGUAGE sql AS $$
	CALL pg_temp.find_columns(key_table, key_column, also);

	UPDATE pg_temp.ulid_columns c SET
		conversion = key_conversion, key_type = pg_temp.base_type(key.old_type),
		by_element = c.is_array AND NOT key.is_array, new_kind = pg_temp.type_kind(t.oid),
		new_type = CASE WHEN c.is_array AND NOT key.is_array THEN t.typarray ELSE t.oid END,
		-- Another primary key that shares the key's default shares its new one too.
		new_default = CASE WHEN c.is_key OR c.old_default = key.old_default AND EXISTS (
			SELECT FROM pg_constraint k WHERE (k.conrelid, k.contype) = (c.rel, 'p')
				AND c.num = ANY (k.conkey)) THEN key_default END
	FROM pg_temp.ulid_columns key, pg_type t
	WHERE (key.rel, key.col) = (key_table, key_column) AND t.oid = key_new_type;
$$;

-- Whether the column comes from a parent table that is converted too, so that a query or a
-- command on the parent reaches it.
CREATE OR REPLACE FUNCTION pg_temp.is_inherited(c pg_temp.ulid_columns) RETURNS boolean
STABLE LANGUAGE sql AS $$
	SELECT EXISTS (SELECT FROM pg_inherits i JOIN pg_temp.ulid_columns p ON p.rel = i.inhparent
		WHERE i.inhrelid = c.rel AND p.col = c.col)
$$;

-- The tables from which a command reaches all the others, with the key's table first.
CREATE OR REPLACE FUNCTION pg_temp.root_tables() RETURNS regclass[] LANGUAGE sql AS $$
	SELECT ARRAY(SELECT c.rel FROM pg_temp.ulid_columns c WHERE NOT pg_temp.is_inherited(c)
		GROUP BY c.rel ORDER BY bool_or(c.is_key) DESC, c.rel)
$$;

-- The partitions that are detached while their columns change.  One is detached if it or its
-- parent is replaced, or if its NOT NULL constraint has a name of its own, which PostgreSQL 18
-- would otherwise overwrite with the parent's.
CREATE OR REPLACE FUNCTION pg_temp.detached_partitions()
RETURNS TABLE (parent regclass, child regclass) ROWS 10 LANGUAGE sql AS $$
	SELECT DISTINCT p.rel, c.rel
	FROM pg_temp.ulid_columns c JOIN pg_inherits i ON i.inhrelid = c.rel
		JOIN pg_temp.ulid_columns p ON (p.rel, p.col) = (i.inhparent, c.col)
	WHERE pg_partition_root(c.rel) IS NOT NULL
		AND (p.replaced OR c.replaced OR p.not_null_name <> c.not_null_name)
$$;

-- The expression that converts "value", which is an expression of the column's old type.
-- Given -1, format_type() writes "bpchar", where "character" would mean char(1).
CREATE OR REPLACE FUNCTION pg_temp.converted(c pg_temp.ulid_columns, value text) RETURNS text
STABLE STRICT LANGUAGE sql AS $$
	SELECT CASE
			WHEN c.conversion IS NULL THEN value
			WHEN c.by_element THEN format('pg_temp.converted_elements(%s::%s[], %L)',
				value, format_type(c.key_type, -1), c.conversion)
			ELSE format('%s(%s::%s)', c.conversion, value, format_type(c.key_type, -1))
		END || '::' || format_type(c.new_type, -1)
$$;

-- Passes each element of an array through a function, because USING allows no subquery.
CREATE OR REPLACE FUNCTION pg_temp.converted_elements(ids anyarray, conversion text, OUT new_ids text[])
STRICT LANGUAGE plpgsql AS $$
BEGIN
	IF array_ndims(ids) > 1 OR array_lower(ids, 1) <> 1 THEN
		RAISE feature_not_supported USING
			MESSAGE = format('cannot keep the dimensions of the array %s', ids);
	END IF;
	EXECUTE format('SELECT ARRAY(SELECT %s(unnest($1))::text)', conversion) INTO new_ids USING ids;
END $$;

-- A partition's bounds after the conversion, in which each value is converted like a row's id.
-- A value follows "(" or ", ", and is quoted or a number.  A hash partition's numbers follow a
-- word, so they stay as they are.
CREATE OR REPLACE FUNCTION pg_temp.converted_bounds(parent regclass, child regclass) RETURNS text
STABLE LANGUAGE sql AS $$
	SELECT coalesce((
		SELECT regexp_replace(bounds, $re$(\(|, )(('[^']*')+|[0-9.]+)$re$,
			$re$\1$re$ || pg_temp.converted(c, $re$\2::$re$ || format_type(c.old_type, -1)), 'g')
		FROM pg_temp.ulid_columns c WHERE c.replaced AND c.rel = parent LIMIT 1), bounds)
	FROM pg_class t, pg_get_expr(t.relpartbound, t.oid) bounds WHERE t.oid = child
$$;
