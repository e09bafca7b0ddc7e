-- A comparison of an id with a string, a uuid or a number means the same however it is planned.
\pset format unaligned
\pset tuples_only on
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;

-- Row n has n as its flake, and as the last bits of its ulid.
CREATE FUNCTION uuid_of(n bigint) RETURNS uuid IMMUTABLE RETURN lpad(to_hex(n), 32, '0')::uuid;
CREATE TABLE t AS SELECT n, uuid_of(n)::ulid AS id, n::ulid_flake AS flake FROM generate_series(1, 1000) n;
CREATE INDEX by_id ON t USING hash (id);
CREATE INDEX by_flake ON t USING hash (flake);
CREATE TABLE hashed_ids (LIKE t) PARTITION BY HASH (id);
CREATE TABLE hashed_flakes (LIKE t) PARTITION BY HASH (flake);
SELECT format('CREATE TABLE %1$s_%2$s PARTITION OF %1$s FOR VALUES WITH (MODULUS 4, REMAINDER %2$s)', name, r)
FROM unnest('{hashed_ids, hashed_flakes}'::text[]) name, generate_series(0, 3) r \gexec
INSERT INTO hashed_ids TABLE t;
INSERT INTO hashed_flakes TABLE t;
ANALYZE t, hashed_ids, hashed_flakes;

-- Gives the rows that a generic plan finds, and the scans that it runs.  Its parameters stand for the number n.
CREATE FUNCTION looked_up(source text, test text, n int, OUT rows text, OUT scans text) LANGUAGE plpgsql AS $$
DECLARE
	call text := format('EXECUTE lookup (%L, %s, %2$s)', uuid_of(n), n);
BEGIN
	SET LOCAL plan_cache_mode = force_generic_plan;
	EXECUTE format('PREPARE lookup (uuid, bigint, smallint) AS SELECT count(*) FROM %s WHERE %s', source, test);
	EXECUTE call INTO rows;
	scans := string_agg(s->>'Node Type', ', ')
	FROM jsonb_path_query(plan_of(call, ', ANALYZE'), 'strict $.** ? (exists(@."Relation Name") && @."Actual Loops" > 0)') s;
	DEALLOCATE lookup;
END $$;

-- A single uuid or number uses a hash index, and reads one hash partition of the four.
SELECT test, looked_up('t', test, 7), looked_up(CASE WHEN test ~ 'flake' THEN 'hashed_flakes' ELSE 'hashed_ids' END, test, 7)
FROM unnest(ARRAY['id = uuid_of(7)', 'id = $1', 'id = (SELECT $1)',
	'flake = 7', '7 = flake', 'flake = $2', '$2 = flake', 'flake = $3', 'flake = $3::bigint', 'flake = (SELECT $2)']) test;
SELECT * FROM looked_up('generate_series(7, $2) g', '(SELECT n FROM t WHERE flake = g) = 7', 7);

-- A negative number equals no flake, and differs from all 1000.
SELECT test, (looked_up('hashed_flakes', test, -7)).rows, (looked_up('t', format('(%s) IS FALSE', test), -7)).rows
FROM unnest(ARRAY['flake = -7', 'flake = $2', 'flake = $3', 'flake = (SELECT $2)', 'flake = $2 + 0']) test;

-- A negative constant is not taken for a flake, since it could not be sent to another server as one.
SELECT plan_of('SELECT FROM hashed_flakes_0 WHERE flake = -7')->>'Filter';

-- A join with the other type can hash, also where one side must first be made unique.
CREATE TABLE links AS SELECT uuid_of(n % 10), n % 10::bigint AS number FROM generate_series(1, 30) n;
ANALYZE links;
SET LOCAL enable_nestloop = off;
SET LOCAL enable_mergejoin = off;
SELECT nodes(query) ~ 'Hash Join', outcome(query)
FROM unnest(ARRAY['t JOIN links ON id = uuid_of', 't JOIN links ON NOT id <> uuid_of', 't JOIN links ON flake = number',
		't WHERE id IN (SELECT uuid_of FROM links)', 't WHERE flake IN (SELECT number FROM links)']) source,
	concat('SELECT count(*) FROM ', source) query;
RESET enable_nestloop;
RESET enable_mergejoin;

-- TimescaleDB would hash a uuid or a bigint in its own way, so the default hash families have neither.
SELECT opfname, string_agg(amopopr::regoperator::text, ' ' ORDER BY amopopr::regoperator::text COLLATE "C")
FROM pg_amop JOIN pg_opfamily f ON f.oid = amopfamily JOIN pg_opclass ON opcfamily = f.oid JOIN pg_am a ON a.oid = opfmethod
WHERE amname = 'hash' AND opfname ~ '^ulid' GROUP BY 1 ORDER BY 1;

-- A flake can be assigned to and from each integer type.
SELECT outcomes('7::smallint::ulid_flake', '(-7)::smallint::ulid_flake', '7::ulid_flake::smallint', '7::ulid_flake::integer',
	'32768::ulid_flake::smallint', '2147483648::ulid_flake::integer');

-- An array of strings keeps its NULLs, its shape and its bounds.  A bad element is an error.
SELECT outcomes($$'[0:1][1:1]={{00000000-0000-0000-0000-000000000007},{NULL}}'::varchar[]::ulid_string[]$$,
	$$'{}'::text[]::ulid_string[]$$, $$uuid_of(7)::ulid = ANY ('{seven}'::text[])$$);

-- Under row-level security, an array of strings and a subquery's date both use the index.
CREATE INDEX in_order ON t (id);
DROP INDEX by_id;
ALTER TABLE t ENABLE ROW LEVEL SECURITY;
CREATE POLICY positive ON t USING (n > 0);
CREATE ROLE regress_ulid_reader;
GRANT SELECT ON t TO regress_ulid_reader;
SET ROLE regress_ulid_reader;
SET LOCAL enable_seqscan = off;
SET LOCAL enable_bitmapscan = off;
SELECT test, l.* FROM unnest(ARRAY['id = ANY (ARRAY[$1::text])', 'id = ANY (ARRAY[$1::varchar])',
	'ulid_timestamp(id) = (SELECT current_date)', 'ulid_timestamp(id) = (SELECT localtimestamp)']) test,
	looked_up('t', test || ' AND n <> 0', 7) l;
RESET ROLE;
RESET enable_seqscan;

-- With a SET clause, the planner cannot tell what a function does.  Whichever of ours has one,
-- the seventh id has 1 equal, 999 unequal, 6 smaller and 993 greater, for each of the other types.
CREATE TABLE plain AS TABLE t;
CREATE FUNCTION counts_after_altering(function regprocedure) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('ALTER FUNCTION %s SET search_path = pg_catalog', function);
	RETURN QUERY SELECT string_agg(outcome(format('SELECT count(*) FROM plain WHERE %s', replace(form, '?', operator))), ' ' ORDER BY i)
	FROM unnest(ARRAY['id ? uuid_of(7)::text', 'uuid_of(7)::text ? id', 'id ? uuid_of(7)', 'flake ? 7', '7 ? flake']) form,
		LATERAL unnest(CASE WHEN form ~ '^(id|flake)' THEN '{=, <>, <, >}' ELSE '{=, <>, >, <}' END::text[]) WITH ORDINALITY o (operator, i)
	GROUP BY form;
	EXECUTE format('ALTER FUNCTION %s RESET ALL', function);
END $$;
SELECT DISTINCT counts_after_altering(oid) FROM pg_proc
WHERE proname ~ '^(bigint_)?ulid_.*(eq|ne|lt|gt|cmp|support|bound|from_text)$' AND prokind = 'f';

-- Another extension's operator on text keeps its meaning, whichever of our private names it has.
CREATE TABLE people AS SELECT varchar 'Ada' AS name, varchar 'Ada' AS nickname;
CREATE FUNCTION uses_of(operator text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('CREATE OPERATOR public.%s (LEFTARG = text, RIGHTARG = text, FUNCTION = texteq)', operator);
	RETURN outcome(format($q$SELECT name %1$s 'Ada' AND name %1$s nickname AND 'Ada' %1$s 'Ada' FROM people$q$, operator));
END $$;
SELECT operator, uses_of(operator) FROM unnest('{~=~, ~<>~, ~~<~~, ~~<=~~, ~~>~~, ~~>=~~}'::text[]) operator;
ROLLBACK;
