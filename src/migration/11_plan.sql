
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
