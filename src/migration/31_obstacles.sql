
-- Finding what would make PostgreSQL refuse the change, without locking a client out.

-- Runs the statements and undoes them.  If one fails, its error becomes a problem.  What the user
-- may not read is passed over, because the conversion itself tests it once it has the locks.
CREATE OR REPLACE FUNCTION pg_temp.try(kind text, name text, statements text[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
	PERFORM pg_temp.run_all(statements);
	RAISE SQLSTATE 'UL000';
EXCEPTION
	WHEN SQLSTATE 'UL000' OR insufficient_privilege THEN NULL;
	WHEN OTHERS THEN
		INSERT INTO pg_temp.ulid_problems VALUES (kind, name, 'does not fit the new type: ' || SQLERRM);
END $$;

-- Lists the dependents that stop a conversion.  Then this tries each constraint, index and
-- statistics object with the new type, on an empty copy of its table, and last the new default.
CREATE OR REPLACE PROCEDURE pg_temp.find_obstacles() LANGUAGE sql AS $$
	INSERT INTO pg_temp.ulid_problems
	SELECT 'stops', d.object, format('(%s)', d.effect[2])
	FROM pg_temp.dependents() d WHERE d.effect[1] = 'stops';

	SELECT pg_temp.try('definition', d.object, ARRAY[
		format('CREATE TEMP TABLE ulid_copy (LIKE %s)', d.rel), command,
		(SELECT 'ALTER TABLE pg_temp.ulid_copy '
			|| string_agg(format('ALTER %I TYPE %s USING NULL', c.col, c.new_type), ', ')
		FROM pg_temp.ulid_columns c WHERE c.rel = d.rel)])
	FROM pg_temp.dependents() d
		LEFT JOIN pg_constraint k ON (k.tableoid, k.oid) = (d.classid, d.objid) AND k.conislocal
		LEFT JOIN pg_class i ON (i.tableoid, i.oid) = (d.classid, d.objid) AND NOT i.relispartition
		LEFT JOIN pg_statistic_ext s ON (s.tableoid, s.oid) = (d.classid, d.objid),
		coalesce('ALTER TABLE pg_temp.ulid_copy ADD ' || pg_get_constraintdef(k.oid),
			'CREATE INDEX ON pg_temp.ulid_copy' || substring(pg_get_indexdef(i.oid), ' USING \w+ \(.*'),
			'CREATE STATISTICS pg_temp.ulid_copy ON ' || pg_get_statisticsobjdef_columns(s.oid)
				|| ' FROM pg_temp.ulid_copy') command
	-- A plain B-tree index fits any type of key.
	WHERE d.effect[1] = 'review' AND command IS NOT NULL
		OR d.effect[1] = 'kept' AND command ~ ' USING (?!btree)| WITHOUT OVERLAPS';

	SELECT pg_temp.try('definition', 'new_default',
		ARRAY[format('CREATE TEMP TABLE ulid_copy (id %s DEFAULT (%s))', new_type, new_default)])
	FROM pg_temp.ulid_columns WHERE new_default IS NOT NULL GROUP BY new_type, new_default;
$$;

-- Raises an error if the partition has a row that, converted by the select list "columns", does
-- not belong in "copy".  OFFSET 0 makes Citus test the rows here, where the copy is.
CREATE OR REPLACE PROCEDURE pg_temp.refuse_misplaced_rows(child regclass, columns text, copy regclass)
LANGUAGE plpgsql AS $$
DECLARE
	misplaced boolean;
BEGIN
	EXECUTE format('SELECT EXISTS (SELECT FROM (SELECT %s FROM %s OFFSET 0) t WHERE NOT %s)',
		columns, child, coalesce(pg_get_partition_constraintdef(copy), 'true')) INTO misplaced;
	IF misplaced THEN
		RAISE 'rows of % would belong in another partition', child;
	END IF;
END $$;

-- No row is moved between partitions, so each must still belong where it is.  This builds an
-- empty copy of each replaced table, with the new bounds, and tests each partition against it.
CREATE OR REPLACE PROCEDURE pg_temp.find_misplaced_rows() LANGUAGE sql AS $$
	SELECT pg_temp.try('partition', p.rel::text, ARRAY[
		format('CREATE TEMP TABLE ulid_copy AS SELECT %s FROM %s LIMIT 0', list.columns, p.rel),
		'CREATE TEMP TABLE ulid_parent (LIKE pg_temp.ulid_copy) PARTITION BY '
			|| pg_get_partkeydef(p.rel)]
		|| ARRAY(SELECT format('CREATE TEMP TABLE ulid_%s PARTITION OF pg_temp.ulid_parent %s',
				inhrelid, pg_temp.converted_bounds(p.rel, inhrelid))
			FROM pg_inherits WHERE inhparent = p.rel)
		|| ARRAY(SELECT format($q$CALL pg_temp.refuse_misplaced_rows(%L, %L, 'pg_temp.ulid_%1$s')$q$,
				inhrelid, list.columns)
			FROM pg_inherits WHERE inhparent = p.rel))
	FROM pg_temp.ulid_columns p, LATERAL (
		SELECT string_agg(concat(pg_temp.converted(c, quote_ident(c.col)) || ' AS ',
			quote_ident(a.attname)), ', ')
		FROM pg_attribute a LEFT JOIN pg_temp.ulid_columns c ON (c.rel, c.num) = (p.rel, a.attnum)
		WHERE a.attrelid = p.rel AND a.attnum > 0 AND NOT a.attisdropped) list (columns)
	WHERE p.replaced;
$$;
