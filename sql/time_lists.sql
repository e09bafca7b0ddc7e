-- A qual with up to 32 listed times uses the key.  One with more is planned as if we were not there.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;

-- Row n is of minute n.
CREATE TABLE minutes (id ulid PRIMARY KEY, n int) WITH (fillfactor = 10);
INSERT INTO minutes SELECT gen_ulid_v7(timestamptz '2026-01-01' + n * interval '1 min'), n FROM generate_series(1, 10000) n;
ANALYZE minutes;

CREATE FUNCTION list(first int, last int) RETURNS text LANGUAGE sql AS $$
	SELECT string_agg(quote_literal(timestamptz '2026-01-01' + n * interval '1 min'), ', ') FROM generate_series(first, last) n $$;

-- The rows that pass, the ranges that are looked up, and whether the plan is that with the switch off.
CREATE FUNCTION tried(test text, OUT rows text, OUT ranges bigint, OUT untouched boolean) LANGUAGE plpgsql AS $$
DECLARE
	query text := 'SELECT count(n) FROM minutes WHERE ' || replace(test, '$at', 'ulid_timestamp(id)');
	plan jsonb := plan_of(query);
BEGIN
	rows := outcome(query);
	ranges := count(*) FROM jsonb_path_query(plan, 'strict $.**."Index Cond"');
	SET LOCAL ulid.enable_time_planning = off;
	untouched := plan = plan_of(query);
	SET LOCAL ulid.enable_time_planning = on;
END $$;

SELECT * FROM tried(format('$at IN (%s)', list(1, 32)));
SELECT * FROM tried(format('$at IN (%s)', list(1, 33)));
SELECT * FROM tried(format($$$at IN (%s, now() - interval '99 years')$$, list(1, 32)));
SELECT * FROM tried(format('n > 0 AND $at IN (%s) OR n < 99 AND $at IN (%s)', list(1, 16), list(17, 32)));
SELECT * FROM tried(format('n > 0 AND $at IN (%s) OR n < 99 AND $at IN (%s)', list(1, 16), list(17, 33)));

-- A scan looks each row up in a list's hash table, and does not try every range.
SELECT plan_of(format('SELECT FROM minutes WHERE ulid_timestamp(id) IN (%s) OR n = 5', list(1, 32)))->>'Filter' ~ '= ANY';

-- A list of any length uses the key as a join.
SELECT rows, ranges FROM tried(format('$at IN (SELECT unnest(ARRAY[%s]::timestamptz[]))', list(1, 100)));
ROLLBACK;
