-- Planning a time as bounds changes no answer, no count of calls and no privilege.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;

CALL run_both($$
	CREATE TABLE $type_years (id $type PRIMARY KEY, at timestamptz);
	INSERT INTO $type_years SELECT $type_lower_bound(at), at
	FROM unnest('{2025-01-01, 2025-06-01, 2300-01-01}'::timestamptz[]) at;
	CREATE FUNCTION is_old(i $type) RETURNS boolean STABLE LANGUAGE sql AS 'SELECT i < now()'$$);

-- The total's row has NULL for a grouped comparison, also one that was inlined.
SELECT both_outcomes('ARRAY(SELECT (is_old(id), count(*)) FROM $type_years GROUP BY ROLLUP (is_old(id)) HAVING is_old(id))');

-- Where NULL is not false, it stays false.
SELECT both_outcomes($$SELECT count(*) FROM $type_years WHERE (id > (SELECT timestamptz 'infinity')) IS FALSE$$);

-- A subquery runs once, so every row sees the same sample.
CREATE TABLE one_row AS SELECT now() AS at;
SELECT type, count(*) FILTER (WHERE outcome(sql) <> '1')
FROM generate_series(1, 50), for_both('SELECT count(DISTINCT (id > (SELECT at FROM one_row TABLESAMPLE BERNOULLI (50))) IS NULL)
	FROM $type_years') GROUP BY 1 ORDER BY 1;

-- Even a volatile one, and the index is used.
CREATE SEQUENCE calls;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET jit = off;
SELECT nodes(sql), outcome(sql), currval('calls')
FROM unnest(ARRAY['id >=', 'id::timestamptz =']) c,
	for_both('SELECT count(at) FROM $type_years WHERE ' || c || $$ (SELECT timestamptz '2025-06-01' + nextval('calls') * interval '0')$$);

-- A chain of twelve subqueries is planned as twelve, not as thousands.
SELECT type, (SELECT count(*) FROM jsonb_path_query(plan_of(sql), 'strict $.**."Index Cond"')) AS scans
FROM for_both('WITH c0 AS (SELECT now() AS at), ' || (
	SELECT string_agg(format('c%s AS (SELECT min(at) AS at FROM $type_years WHERE id > (SELECT at FROM c%s))', n, n - 1), ', ')
	FROM generate_series(1, 12) n) || ' TABLE c12');

-- The privileges that count are those on what was written.
CREATE ROLE regress_ulid_user;
GRANT SELECT ON ulid_years TO regress_ulid_user;
CREATE FUNCTION after_revoking(function text, VARIADIC conditions text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', function);
	SET LOCAL ROLE regress_ulid_user;
	RETURN QUERY SELECT c || ': ' || outcome('SELECT count(*) FROM ulid_years WHERE ' || c) FROM unnest(conditions) c;
	RESET ROLE;
	EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO PUBLIC', function);
END $$;
\set ways '''id >= now()'', ''id >= timestamptz ''''2200-01-01'''''', ''ulid_timestamp(id) >= now()'''
SELECT after_revoking('ulid_time_ge', :ways);
SELECT after_revoking('ulid_timestamp', :ways);
SELECT after_revoking('timestamptz_ge', :ways);
SELECT after_revoking('ulid_time_bound(timestamptz, boolean, boolean)', :ways);
SELECT after_revoking('ulid_ge', :ways);

-- Only the plan knows of a call that was inlined, and a REVOKE still reaches it.
SAVEPOINT s;
SET ROLE regress_ulid_user;
PREPARE inlined AS SELECT count(*) FROM ulid_years WHERE is_old(id);
EXECUTE inlined;
RESET ROLE;
REVOKE EXECUTE ON FUNCTION ulid_time_lt FROM PUBLIC;
SET ROLE regress_ulid_user;
EXECUTE inlined;
ROLLBACK TO s;

-- A grant to the role alone still gets the index, and a kept plan is checked again.
REVOKE EXECUTE ON FUNCTION ulid_time_ge FROM PUBLIC;
GRANT EXECUTE ON FUNCTION ulid_time_ge TO regress_ulid_user;
CREATE ROLE regress_ulid_other;
GRANT SELECT ON ulid_years TO regress_ulid_other;
SET ROLE regress_ulid_user;
PREPARE kept AS SELECT at FROM ulid_years WHERE id >= now();
SELECT nodes('EXECUTE kept');
SAVEPOINT s;
SET ROLE regress_ulid_other;
EXECUTE kept;
ROLLBACK TO s;
EXECUTE kept;
RESET ROLE;
REVOKE EXECUTE ON FUNCTION ulid_time_ge FROM regress_ulid_user;
SET ROLE regress_ulid_user;
EXECUTE kept;
ROLLBACK;
