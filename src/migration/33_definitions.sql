
-- Finding the expressions and functions that may depend on an id's text.

-- Every stored expression and function.  A recipe drops its views and policies before
-- convert_key() can see them, so this keeps each one that the transaction has ever recorded.
CREATE TEMP TABLE IF NOT EXISTS ulid_definitions (
	kind text,				-- This is expression, view, function or trigger function.
	name text,				-- This is the name that "accept" takes.
	rel oid, rel_name name,	-- The table or view that it belongs to.
	source text, tree text,	-- Its SQL, and its pg_node_tree.
	used_tables oid[], used_columns integer[]
) ON COMMIT DELETE ROWS;

CREATE OR REPLACE PROCEDURE pg_temp.record_definitions() LANGUAGE sql AS $$
	INSERT INTO pg_temp.ulid_definitions
	SELECT o.kind, o.name, o.rel, t.relname, o.source, o.tree, used.* FROM (
		SELECT tableoid, oid, 'expression', format('%I on %s%s', conname,
				nullif(conrelid, 0)::regclass, nullif(contypid, 0)::regtype),
			conrelid, pg_get_constraintdef(oid), conbin::text
		FROM pg_constraint WHERE contype = 'c' AND conislocal
		UNION ALL
		SELECT c.tableoid, c.oid, 'expression', c.oid::regclass::text, i.indrelid,
			pg_get_indexdef(c.oid), concat(i.indexprs, i.indpred)
		FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
		WHERE num_nonnulls(i.indexprs, i.indpred) > 0 AND NOT c.relispartition
		UNION ALL
		SELECT d.tableoid, d.oid, 'expression', format('%s%s.%I',
				CASE a.attgenerated WHEN '' THEN 'default of ' END, d.adrelid::regclass, a.attname),
			d.adrelid, pg_get_expr(d.adbin, d.adrelid), d.adbin::text
		FROM pg_attrdef d JOIN pg_attribute a ON (a.attrelid, a.attnum) = (d.adrelid, d.adnum)
		WHERE a.attislocal
		UNION ALL
		SELECT tableoid, oid, 'expression', format('%I on %s', polname, polrelid::regclass), polrelid,
			concat_ws(' ', pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid)),
			concat(polqual, polwithcheck)
		FROM pg_policy
		UNION ALL
		SELECT tableoid, oid, 'expression', format('%I on %s', tgname, tgrelid::regclass), tgrelid,
			pg_get_triggerdef(oid), tgqual::text
		FROM pg_trigger WHERE NOT tgisinternal AND tgparentid = 0
		UNION ALL
		SELECT tableoid, oid, 'trigger function', tgfoid::regprocedure::text, tgrelid, NULL, NULL
		FROM pg_trigger WHERE NOT tgisinternal AND tgfoid >= 16384
		UNION ALL
		SELECT tableoid, oid, CASE rulename WHEN '_RETURN' THEN 'view' ELSE 'expression' END,
			concat(quote_ident(nullif(rulename, '_RETURN')) || ' on ', ev_class::regclass), ev_class,
			pg_get_ruledef(oid), concat(ev_qual, ev_action)
		FROM pg_rewrite
		UNION ALL
		SELECT p.tableoid, p.oid, 'function', p.oid::regprocedure::text, NULL,
			pg_get_functiondef(p.oid), NULL
		FROM pg_proc p WHERE p.prokind <> 'a' AND p.pronamespace::regnamespace::text !~ '^pg_temp'
			AND NOT EXISTS (SELECT FROM pg_depend d
				WHERE (d.classid, d.objid, d.deptype) = (p.tableoid, p.oid, 'e'))
	) o (classid, objid, kind, name, rel, source, tree)
		LEFT JOIN pg_class t ON t.oid = o.rel,
		LATERAL (SELECT array_agg(d.refobjid), array_agg(d.refobjsubid) FROM pg_depend d
			WHERE (d.classid, d.objid, d.refclassid) = (o.classid, o.objid, 'pg_class'::regclass)) used
	WHERE o.objid >= 16384 AND t.relpersistence IS DISTINCT FROM 't'
	EXCEPT TABLE pg_temp.ulid_definitions;
$$;

-- Whether a pg_node_tree may do more with an id than compare it or pass it on.
--
-- Each column that could hold an id becomes "@": one of the old types, a record, or any type that
-- is not built in, since it may be a row.  Then the nodes are reduced from the inside.  One with no
-- "@" goes, and so does a comparison.  One that passes its input on becomes "@".  Any node that is
-- left takes an id, and is a function, a cast, or something that we do not know.
CREATE OR REPLACE FUNCTION pg_temp.computes_with_id(tree text) RETURNS boolean
STRICT LANGUAGE plpgsql AS $$
DECLARE
	id_types text := (SELECT string_agg(DISTINCT t.oid || '|' || t.typarray, '|')
		FROM pg_temp.ulid_columns c JOIN pg_type t ON t.oid IN (c.old_type, 'record'::regtype));
	harmless text := '\{[^{}@]*\}'
		'|\{(SCALARARRAYOPEXPR|NULLTEST|ROWCOMPARE|[^{}]*:opresulttype 16 )[^{}]*\}';
	passing text := '\{(QUERY|TARGETENTRY|RTE|RANGETBLENTRY|COMMONTABLEEXPR|SUBLINK|FROMEXPR|JOINEXPR'
		'|BOOLEXPR|CASE|WHEN|COALESCE|NULLIF|MINMAX|ROW|ARRAY |ARRAYEXPR)[^{}]*@[^{}]*\}';
	before text;
BEGIN
	-- A brace in a name is escaped by a backslash.
	tree := regexp_replace(tree, '\\.|@', '', 'g');
	tree := regexp_replace(tree, format('\{VAR [^}]*:vartype (%s|\d{5,}) [^}]*\}', id_types), '@', 'g');
	WHILE tree IS DISTINCT FROM before LOOP
		before := tree;
		tree := regexp_replace(regexp_replace(tree, harmless, '', 'g'), passing, '@', 'g');
	END LOOP;
	RETURN strpos(tree, '{') > 0;
END $$;

-- Finds the expressions that compute with a converted column or its row, also through views.
-- PostgreSQL does not know what a function's body uses, so this also finds every function that
-- mentions one of those tables or views, or is a trigger on one.
CREATE OR REPLACE PROCEDURE pg_temp.find_definitions_to_review() LANGUAGE sql AS $$
	WITH RECURSIVE users AS (
		-- A whole row is column 0.  In PostgreSQL 14, only the tree shows what is generated from what.
		SELECT d.* FROM pg_temp.ulid_definitions d, unnest(d.used_tables, d.used_columns) u (rel, num)
			JOIN pg_temp.ulid_columns c ON c.rel = u.rel
		WHERE u.num = c.num OR d.tree ~ ':varattno 0 '
			OR d.rel = c.rel AND strpos(d.tree, format(':varattno %s ', c.num)) > 0
		UNION
		SELECT d.* FROM users v JOIN pg_temp.ulid_definitions d ON v.rel = ANY (d.used_tables)
		WHERE v.kind = 'view'
	), holders (rel, rel_name) AS (
		SELECT t.oid, t.relname FROM pg_temp.ulid_columns c JOIN pg_class t ON t.oid = c.rel
		UNION SELECT v.rel, v.rel_name FROM users v WHERE v.kind = 'view')
	INSERT INTO pg_temp.ulid_problems
	SELECT 'review', u.name, 'passes an id or its row to a function or a cast'
	FROM users u WHERE pg_temp.computes_with_id(u.tree)
	UNION ALL
	SELECT 'review', d.name, 'is a trigger on ' || min(h.rel_name)
	FROM pg_temp.ulid_definitions d JOIN holders h ON h.rel = d.rel
	WHERE d.kind = 'trigger function' GROUP BY d.name
	UNION ALL
	SELECT 'review', d.name, 'mentions ' || mention[1]
	FROM pg_temp.ulid_definitions d, regexp_match(d.source, (
		SELECT format('\W(%s)\W', string_agg(regexp_replace(h.rel_name, '(\W)', '.', 'g'), '|'))
		FROM holders h) COLLATE "default", 'i') mention
	WHERE d.kind = 'function' AND mention IS NOT NULL;
$$;
