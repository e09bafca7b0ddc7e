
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
