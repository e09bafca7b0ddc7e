-- The extension, and helpers whose output is the same on every version.
CREATE EXTENSION ulid;

-- The value of an expression, or the error that it raises.
CREATE FUNCTION outcome(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
	detail text;
	hint text;
BEGIN
	EXECUTE format('SELECT (%s)::text', expression) INTO result;
	RETURN coalesce(result, 'NULL');
EXCEPTION WHEN others THEN
	GET STACKED DIAGNOSTICS detail = pg_exception_detail, hint = pg_exception_hint;
	RETURN concat_ws(E'\n      ', SQLSTATE || ' ' || SQLERRM, nullif(detail, ''), nullif(hint, ''));
END $$;

CREATE FUNCTION outcomes(VARIADIC expressions text[]) RETURNS SETOF text
LANGUAGE sql AS $$ SELECT e || E'\n   => ' || outcome(e) FROM unnest(expressions) e $$;

CREATE FUNCTION plan_of(query text, options text DEFAULT '') RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
	plan json;
BEGIN
	EXECUTE format('EXPLAIN (FORMAT JSON %s) %s', options, query) INTO plan;
	RETURN plan->0->'Plan';
END $$;

-- A plan's joins, gathers, sorts and scans.  An index scan with no condition,
-- which would pass for a lookup, says "(whole)".
CREATE FUNCTION nodes(query text) RETURNS text LANGUAGE sql AS $$
	SELECT string_agg(concat_ws(' ', n->>'Node Type',
			coalesce(n->>'Index Name', n->>'Relation Name'),
			CASE WHEN n ? 'Index Name' AND NOT n ? 'Index Cond' THEN '(whole)' END), ', ')
	FROM jsonb_path_query(plan_of(query), 'strict $.** ? (exists(@."Node Type"))') n
	WHERE n->>'Node Type' ~ 'Join|Loop|Gather|Sort|Seq Scan|Index' $$;

-- The statement once for each type, with $type and $peer filled in.
CREATE FUNCTION for_both(statement text) RETURNS TABLE (type text, sql text)
LANGUAGE sql AS $$
	SELECT type, replace(replace(statement, '$type', type), '$peer', peer)
	FROM (VALUES ('ulid', 'uuid'), ('ulid_flake', 'bigint')) t (type, peer) $$;

CREATE PROCEDURE run_both(statement text) LANGUAGE plpgsql AS $$
DECLARE
	each text;
BEGIN
	FOR each IN SELECT sql FROM for_both(statement) LOOP
		EXECUTE each;
	END LOOP;
END $$;

CREATE FUNCTION both_nodes(query text) RETURNS SETOF text
LANGUAGE sql AS $$ SELECT nodes(sql) FROM for_both(query) $$;

CREATE FUNCTION both_outcomes(query text) RETURNS SETOF text
LANGUAGE sql AS $$ SELECT type || ': ' || outcome(sql) FROM for_both(query) $$;
