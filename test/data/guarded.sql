-- Tables with ids of :type, for policies and barrier views to guard.  :time is the time of
-- an id.  Row n is of day n / 2.  The planner knows that "at" holds the id's time, and does
-- not know that "plain" does.

CREATE EXTENSION ulid;
CREATE FUNCTION day(n int) RETURNS timestamptz STABLE LANGUAGE plpgsql
	AS $$ BEGIN RETURN timestamptz '2026-01-01' + n * interval '1 day'; END $$;

CREATE TABLE single (id :type, n int, k int, plain timestamptz, at timestamptz,
	CONSTRAINT same_time CHECK (at IS NOT DISTINCT FROM :time));
INSERT INTO single SELECT :lower(day(n / 2)), n, n % 10, day(n / 2), day(n / 2) FROM generate_series(0, 179) n;
CREATE TABLE parted (LIKE single INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF parted FOR VALUES FROM (MINVALUE) TO (:lower(day(45)));
CREATE TABLE late PARTITION OF parted FOR VALUES FROM (:lower(day(45))) TO (MAXVALUE);

-- Here only the partition has the CHECK, so its conditions get their bounds late.
CREATE TABLE unchecked (LIKE single) PARTITION BY LIST (k);
CREATE TABLE checked PARTITION OF unchecked (CHECK (at IS NOT DISTINCT FROM :time)) DEFAULT;
INSERT INTO parted TABLE single;
INSERT INTO unchecked TABLE single;
CREATE TABLE moments AS SELECT n, day(n) AS moment FROM generate_series(20, 60, 20) n;
ANALYZE single, parted, unchecked, moments;
GRANT ALL ON ALL TABLES IN SCHEMA public TO reader;

-- This is not leakproof, and is so cheap that the planner runs it as early as it may.
CREATE FUNCTION peek(n int) RETURNS boolean COST 0.001 STABLE LANGUAGE plpgsql AS $$
BEGIN
	IF n <> ALL (current_setting('test.visible')::int[]) THEN
		RAISE 'saw hidden row %', n;
	END IF;
	RETURN true;
END $$;

-- Runs the set-up, and then the statement as "reader", who should see the rows that pass
-- "visible".  Returns the numbers of the statement's rows, or its error.  All changes are undone.
CREATE FUNCTION result(visible text, setup text, statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	EXECUTE format('SELECT ARRAY(SELECT n FROM single WHERE %s)', visible) INTO result;
	PERFORM set_config('test.visible', result, true);
	EXECUTE setup || 'SET LOCAL ROLE reader';
	EXECUTE format('WITH r AS (%s) SELECT ARRAY(SELECT n FROM r ORDER BY n)', statement) INTO result;
	RAISE SQLSTATE 'UNDO0';
EXCEPTION
	WHEN SQLSTATE 'UNDO0' THEN RETURN result;
	WHEN others THEN RETURN 'error: ' || SQLERRM;
END $$;
