
-- What depends on the columns, and what a conversion does about each.

-- The objects that keep a table from changing because they use its row type, directly or through
-- an array, a domain, a composite type or a view's column.  Minor releases differ in which of
-- them they refuse, so this follows the strictest, in find_composite_type_dependencies().
CREATE OR REPLACE FUNCTION pg_temp.row_type_users() RETURNS SETOF text LANGUAGE sql AS $$
	WITH RECURSIVE users (type, replaced, classid, objid, objsubid, used_type) AS (
		SELECT t.reltype, c.replaced, NULL::oid, NULL::oid, 0, NULL::oid
		FROM pg_temp.ulid_columns c JOIN pg_class t ON t.oid = c.rel
		UNION
		SELECT CASE WHEN d.classid = 'pg_type'::regclass THEN d.objid ELSE t.reltype END,
			u.replaced, CASE d.deptype WHEN 'n' THEN d.classid END, d.objid, d.objsubid, u.type
		FROM users u JOIN pg_depend d ON (d.refclassid, d.refobjid) = ('pg_type'::regclass, u.type)
			LEFT JOIN pg_class t ON (t.tableoid, t.oid) = (d.classid, d.objid)
				AND t.relkind IN ('v', 'c'))
	SELECT pg_describe_object(u.classid, u.objid, u.objsubid)
	FROM users u LEFT JOIN pg_proc p ON (p.tableoid, p.oid) = (u.classid, u.objid)
	-- A function may take or return the type, unless the table is replaced.
	WHERE u.classid IS NOT NULL AND (u.replaced
		OR concat(p.proargdefaults, p.prosqlbody) ~ format('type(id)? %s ', u.used_type)
		OR u.type IS NULL AND u.classid::regclass::text NOT IN ('pg_proc', 'pg_operator', 'pg_cast'))
$$;

-- The columns in ulid_columns and all that depends on them.  The first element of "effect" is
-- converted, kept, replaced, restore, review or stops, and the second is the reason, if any.
-- "classid" and "objid" identify an object that depends on a column of "rel".
CREATE OR REPLACE FUNCTION pg_temp.dependents()
RETURNS TABLE (effect text[], object text, rel regclass, classid oid, objid oid) LANGUAGE sql AS $$
	SELECT CASE
			WHEN NOT pg_has_role(t.relowner, 'USAGE') THEN '{stops, not the owner}'
			WHEN t.reloftype <> 0 THEN '{stops, typed table}'
			WHEN c.replaced AND c.rel IN (SELECT s.srrelid FROM pg_subscription_rel s)
			THEN '{stops, subscription}'
			WHEN c.replaced THEN '{replaced, partitioned by the key}'
			-- A column of a partition key has an internal dependency on its table.
			WHEN EXISTS (SELECT FROM pg_depend d WHERE d.classid = t.tableoid
				AND (d.objid, d.objsubid, d.refobjid, d.deptype) = (t.oid, c.num, t.oid, 'i'))
			THEN '{stops, partition key}'
			WHEN EXISTS (SELECT a.attrelid, a.attname FROM pg_inherits i JOIN pg_attribute a
				ON (a.attrelid, a.attname) = (i.inhparent, c.col) WHERE i.inhrelid = t.oid
				EXCEPT SELECT p.rel, p.col FROM pg_temp.ulid_columns p)
			THEN '{stops, inherited column}'
			-- PostgreSQL 18 cannot change such a column.  A partition is detached instead.
			WHEN NOT t.relispartition AND EXISTS (
				SELECT FROM pg_inherits i JOIN pg_temp.ulid_columns p ON p.rel = i.inhparent
				WHERE (i.inhrelid, p.col) = (t.oid, c.col) AND p.not_null_name <> c.not_null_name)
			THEN '{stops, child with its own NOT NULL}'
			ELSE ARRAY['converted']
		END, pg_describe_object(t.tableoid, t.oid, c.num), c.rel, NULL::oid, NULL::oid
	FROM pg_temp.ulid_columns c JOIN pg_class t ON t.oid = c.rel
	UNION
	SELECT '{stops, row type}', object, NULL, NULL, NULL FROM pg_temp.row_type_users() object
	UNION
	SELECT CASE
			-- These go with a table that is replaced, and end_conversion() asks for them back.
			WHEN o.type IN ('policy', 'trigger', 'publication relation', 'statistics object')
				AND c.replaced AND EXISTS (SELECT FROM pg_depend own WHERE own.deptype = 'a'
					AND (own.classid, own.objid, own.refobjid) = (d.classid, d.objid, c.rel))
			THEN ARRAY['restore', o.type]
			WHEN o.type = 'rule' THEN '{stops, view or rule}'
			WHEN o.type IN ('function', 'procedure') THEN '{stops, function body}'
			WHEN o.type = 'publication relation' THEN '{stops, publication}'
			WHEN o.type = 'sequence' AND d.deptype = 'i' THEN '{stops, identity}'
			-- In PostgreSQL 14 a generated column depends on the key, and later its default does.
			WHEN o.type = 'table column' OR ad.adnum <> c.num THEN '{stops, generated column}'
			WHEN NOT oc.opcdefault THEN '{stops, operator class}'
			WHEN k.contype = 'f' AND k.conrelid = c.rel
				AND (k.confrelid, k.confkey[array_position(k.conkey, c.num)])
					NOT IN (SELECT p.rel, p.num FROM pg_temp.ulid_columns p)
			THEN '{stops, refers to another key}'
			WHEN k.contype = 'c' OR num_nonnulls(i.indexprs, i.indpred, s.stxexprs) > 0
			THEN '{review, has an expression}'
			WHEN o.type IN ('index', 'partitioned index', 'table constraint', 'default value',
				'sequence', 'statistics object') THEN '{kept}'
			-- This includes policies, triggers, and any kind of object that we do not know.
			ELSE ARRAY['stops', o.type]
		END, pg_describe_object(d.classid, d.objid, d.objsubid), c.rel, d.classid, d.objid
	FROM pg_temp.ulid_columns c
		JOIN pg_depend d ON (d.refclassid, d.refobjid) = ('pg_class'::regclass, c.rel)
		CROSS JOIN pg_identify_object(d.classid, d.objid, d.objsubid) o
		LEFT JOIN pg_attrdef ad ON (ad.tableoid, ad.oid) = (d.classid, d.objid)
		LEFT JOIN pg_constraint k ON (k.tableoid, k.oid) = (d.classid, d.objid)
		LEFT JOIN pg_statistic_ext s ON (s.tableoid, s.oid) = (d.classid, d.objid)
		LEFT JOIN pg_index i ON i.indexrelid =
			CASE WHEN o.type LIKE '%index' THEN d.objid WHEN k.contype = 'x' THEN k.conindid END
		LEFT JOIN pg_opclass oc ON oc.oid = i.indclass[array_position(i.indkey, c.num)]
	-- When a table is replaced, what uses its other columns is in the way too.
	WHERE d.refobjsubid = c.num OR c.replaced AND o.type IN ('rule', 'function', 'procedure',
		'policy', 'trigger', 'publication relation', 'statistics object')
$$;

-- Lists the key's columns and all that depends on them, with what convert_key() does to each.
CREATE OR REPLACE FUNCTION pg_temp.key_dependents(
	key_table regclass, key_column name, also text[] DEFAULT NULL
) RETURNS TABLE (effect text, object text) LANGUAGE sql SET jit = off AS $$
	CALL pg_temp.find_columns(key_table, key_column, also);
	SELECT DISTINCT array_to_string(d.effect, ': '), d.object FROM pg_temp.dependents() d
	ORDER BY 1 DESC, 2;
$$;
