-- Compares tables that have only a key with a twin that has an indexed time column.
--
-- Each schema has the same rows in "t", and in "p", which is partitioned by weeks.
-- Their columns are id, c (the time), tenant and n.  Two rows share each time, and
-- n is in order of the id.  There are about 15 rows to a page.

SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SET max_parallel_workers_per_gather = 0;
SET jit = off;
SET client_min_messages = warning;

CREATE TABLE kinds (kind text);
CREATE TABLE moments AS SELECT timestamptz '2026-01-01' + k * interval '5 days' AS at, k FROM generate_series(1, 3) k;
ANALYZE moments;

-- "id" makes an id from c and n.  "stored" is the column c, if the table has one,
-- and "computed" is what a view gives for c otherwise.
CREATE PROCEDURE add_kind(kind text, type text, id text, stored text DEFAULT NULL, computed text DEFAULT NULL)
LANGUAGE plpgsql AS $$
DECLARE
	is_twin boolean := kind = 'twin';
	key text := CASE WHEN is_twin THEN 'c' ELSE 'id' END;
	edges text[] := '{MINVALUE}';
	edge text;
	name text;
BEGIN
	EXECUTE format('CREATE SCHEMA %1$I; SET LOCAL search_path = %1$I, public', kind);
	EXECUTE format('CREATE TABLE t_rows (id %s, tenant int, n int%s) WITH (fillfactor = 10)', type, ', c ' || stored);
	EXECUTE format('CREATE TABLE p_rows (LIKE t_rows INCLUDING ALL) PARTITION BY RANGE (%s)', key);
	FOR week IN 1..3 LOOP
		EXECUTE format('SELECT quote_literal(%s) FROM (SELECT timestamptz ''2026-01-01'' + %s * interval ''7 days'', 0) s (c, n)',
			CASE WHEN is_twin THEN 'c' ELSE id END, week) INTO edge;
		edges := edges || CASE WHEN week < 3 THEN edge ELSE 'MAXVALUE' END;
		EXECUTE format('CREATE TABLE week_%s PARTITION OF p_rows FOR VALUES FROM (%s) TO (%s) WITH (fillfactor = 10)',
			week, edges[week], edges[week + 1]);
	END LOOP;

	FOREACH name IN ARRAY '{t, p}'::text[] LOOP
		EXECUTE format('INSERT INTO %s_rows SELECT %s, n %% 20, n%s FROM generate_series(0, 5999) n,
			LATERAL (SELECT timestamptz ''2026-01-01'' + n / 2 * interval ''10 min'') s (c)',
			name, id, CASE WHEN stored !~ 'GENERATED' THEN ', c' END);
		EXECUTE format('CREATE INDEX ON %1$s_rows (%2$s); CREATE INDEX ON %1$s_rows (tenant, %2$s); ANALYZE %1$s_rows', name, key);
		EXECUTE format('CREATE VIEW %1$s AS SELECT id, %2$s AS c, tenant, n FROM %1$s_rows', name, coalesce(computed, 'c'));
	END LOOP;
	INSERT INTO public.kinds SELECT kind WHERE NOT is_twin;
	SET LOCAL search_path = public;
END $$;

\set ulid_of '''ulid_from_parts(c, int2send(0::int2) || int8send(n))'''
\set uuid_of '''ulid_v7_from_parts(c, int2send(0::int2) || int8send(n))::uuid'''
\set flake_of '''ulid_flake_from_parts(c, n)'''
CALL add_kind('twin', 'uuid', :uuid_of, stored => 'timestamptz');

-- Runs a query in a schema.  $1 is the time of row 2593, and $2 is its id.
CREATE FUNCTION run_in(kind text, query text, mode text, OUT rows text, OUT plan jsonb) LANGUAGE plpgsql AS $$
DECLARE
	call text := 'EXECUTE tried';
	id text;
	line record;
BEGIN
	EXECUTE format('SET LOCAL search_path = %I, public; SET LOCAL plan_cache_mode = %s', kind, mode);
	EXECUTE 'SELECT id FROM t WHERE n = 2593' INTO id;
	IF query LIKE '%$1%' THEN
		call := call || format('(''2026-01-10''%s)', CASE WHEN query LIKE '%$2%' THEN ', ' || quote_literal(id) END);
	END IF;
	EXECUTE 'PREPARE tried AS ' || query;
	FOR line IN EXECUTE call LOOP
		rows := concat(rows, line);
	END LOOP;
	plan := plan_of(call, ', ANALYZE, BUFFERS, TIMING OFF');
	DEALLOCATE tried;
	SET LOCAL search_path = public;
END $$;

CREATE FUNCTION pages(plan jsonb) RETURNS int LANGUAGE sql
	AS $$ SELECT (plan->'Shared Hit Blocks')::int + (plan->'Shared Read Blocks')::int $$;

CREATE FUNCTION tests_time(plan jsonb) RETURNS boolean LANGUAGE sql
	AS $$ SELECT plan @? 'strict $.**.Filter ? (@ like_regex "\\m(c|id)\\M")' $$;

CREATE FUNCTION weeks_read(plan jsonb) RETURNS bigint LANGUAGE sql AS $$
	SELECT count(*) FROM jsonb_path_query(plan, 'strict $.** ? (@."Relation Name" starts with "week" && @."Actual Loops" > 0)') $$;

-- For each query, "same" or how some kinds fall short of the twin, with a custom or a
-- generic plan: other rows, over twice its pages plus 6, an estimate over 10% and 3 rows
-- away, a filter on the time where it has none, or more partitions read.
CREATE FUNCTION beside_twin(VARIADIC queries text[]) RETURNS SETOF text LANGUAGE sql AS $$
	SELECT q || E'\n   ' || coalesce(string_agg(fault || ': ' || names, E'\n   ' ORDER BY fault), 'same')
	FROM unnest(queries) WITH ORDINALITY l (q, i) LEFT JOIN LATERAL (
		SELECT fault, CASE WHEN count(DISTINCT kind) = (SELECT count(*) FROM kinds) THEN 'all'
			ELSE string_agg(DISTINCT kind, ', ') END AS names
		FROM unnest(CASE WHEN q LIKE '%$1%' THEN '{force_generic_plan}'::text[] END || '{force_custom_plan}') mode,
			run_in('twin', q, mode) twin, kinds, run_in(kind, q, mode) ours,
			LATERAL (VALUES
				('OTHER ROWS', ours.rows IS DISTINCT FROM twin.rows OR twin.rows IS NULL),
				('more pages', pages(ours.plan) > 2 * pages(twin.plan) + 6),
				('another estimate', abs((ours.plan->'Plan Rows')::numeric - (twin.plan->'Plan Rows')::numeric)
					> greatest(3, (twin.plan->'Plan Rows')::numeric / 10)),
				('a filter', tests_time(ours.plan) AND NOT tests_time(twin.plan)),
				('more partitions', weeks_read(ours.plan) > weeks_read(twin.plan))) f (fault, holds)
		WHERE holds GROUP BY fault) faults ON true
	GROUP BY i, q ORDER BY i $$;

CREATE PROCEDURE drop_kinds() LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE (SELECT format('DROP SCHEMA twin, %s CASCADE', string_agg(quote_ident(kind), ', ')) FROM kinds);
	DROP TABLE kinds, moments;
	DROP ROUTINE add_kind, run_in, pages, tests_time, weeks_read, beside_twin, drop_kinds;
END $$;
