-- The same rows twice: in schema "ours" with ids of :type, and in "twin" with ids
-- of :peer and their times in a column "at".  :time is the time of an id, and :key
-- is the id as one of our types.  :first and :last are the times of the type's
-- ends, and :generation is VIRTUAL if an id can be that.
-- Nothing in "twin" is indexed or uses the extension.

CREATE SCHEMA ours;
CREATE SCHEMA twin;
SELECT setseed(0.5);

CREATE TABLE twin.plain AS
	SELECT n, n % 5 AS k, (CASE WHEN n % 2 = 0 THEN :low ELSE :high END):::peer AS id, due, at
	FROM (SELECT n, CASE WHEN n % 13 = 0 THEN NULL WHEN n = 1 OR n = 2 THEN :'first' WHEN n = 3 OR n = 4 THEN :'last'
			ELSE timestamptz '2026-01-01' + n % 3 * interval '1 day' + (floor(random() * 5) - 2) * interval '1 ms' END,
		CASE WHEN n % 7 = 0 THEN NULL WHEN n = 5 THEN 'infinity' WHEN n = 6 THEN '-infinity'
			ELSE timestamptz '2026-01-01' + n % 4 * interval '1 day' + (floor(random() * 9) - 4) * interval '500 us' END
		FROM generate_series(1, 40) n) s (n, at, due);
CREATE TABLE twin.partial AS TABLE twin.plain;
CREATE TABLE twin.expression AS TABLE twin.plain;
CREATE TABLE twin.lossy AS TABLE twin.plain;
CREATE TABLE twin.parted AS TABLE twin.plain;
CREATE TABLE twin.remote AS TABLE twin.plain;
CREATE TABLE twin.secured AS TABLE twin.plain;
CREATE TABLE twin.inherited AS TABLE twin.plain;
CREATE TABLE twin.by_time AS TABLE twin.plain;
CREATE TABLE twin.dated_stored AS TABLE twin.plain;
CREATE TABLE twin.dated_virtual AS TABLE twin.plain;
CREATE TABLE twin.dated_parted AS TABLE twin.plain;
CREATE TABLE twin.dated_tied AS SELECT * FROM twin.plain WHERE id IS NOT NULL;
CREATE TABLE twin.dated_tied_parted AS TABLE twin.dated_tied;
CREATE TABLE twin.keyed AS SELECT k, min(due) AS due FROM twin.plain GROUP BY k;
CREATE VIEW twin.dated AS TABLE twin.plain;
CREATE VIEW twin.united AS TABLE twin.plain UNION ALL TABLE twin.parted;
CREATE POLICY recent ON twin.secured USING (at > (SELECT timestamptz '2026-01-01') OR at = date '2026-01-01' OR k = 0);
ALTER TABLE twin.secured ENABLE ROW LEVEL SECURITY;

SET search_path = ours, public;
CREATE TABLE plain AS SELECT n, k, id:::type, due FROM twin.plain;
ALTER TABLE plain ADD CONSTRAINT plain_check CHECK (:check);
CREATE INDEX ON plain (id);
CREATE INDEX ON plain (due);
CREATE TABLE keyed AS TABLE twin.keyed;
ALTER TABLE keyed ADD PRIMARY KEY (k);
CREATE TABLE partial (LIKE plain INCLUDING CONSTRAINTS);
CREATE INDEX ON partial (id) WHERE :key >= timestamptz '2026-01-02';
CREATE INDEX ON partial (k) WHERE :key < timestamptz '2026-01-01 00:00:00.0005';
CREATE TABLE expression (LIKE plain INCLUDING CONSTRAINTS);
CREATE INDEX ON expression ((:time));
CREATE INDEX ON expression (k, id DESC);
CREATE TABLE lossy (LIKE plain INCLUDING CONSTRAINTS);
CREATE INDEX ON lossy USING brin (id);
SELECT format('CREATE INDEX ON %s USING %s (id)', t, amname)
FROM (VALUES ('lossy', 'gin'), ('partial', 'gist')) i (t, amname) JOIN pg_am a USING (amname)
WHERE EXISTS (SELECT FROM pg_opclass WHERE opcmethod = a.oid AND opcintype = :'type'::regtype) \gexec

CREATE TABLE parted (LIKE plain INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF parted FOR VALUES FROM (MINVALUE) TO (:lower('2026-01-01'));
CREATE TABLE middle PARTITION OF parted FOR VALUES FROM (:lower('2026-01-01')) TO (:upper('2026-01-02'));
CREATE TABLE late PARTITION OF parted FOR VALUES FROM (:upper('2026-01-02')) TO (:lower(:'last'));
CREATE TABLE rest PARTITION OF parted DEFAULT;

CREATE TABLE by_time (LIKE plain INCLUDING ALL) PARTITION BY RANGE ((:time));
CREATE TABLE before PARTITION OF by_time FOR VALUES FROM (MINVALUE) TO ('2026-01-02');
CREATE TABLE after PARTITION OF by_time DEFAULT;

CREATE TABLE inherited (LIKE plain INCLUDING ALL);
CREATE TABLE heir (CHECK (:time >= timestamptz '2026-01-02')) INHERITS (inherited);
INSERT INTO heir SELECT * FROM plain WHERE n % 2 = 0 AND :time >= timestamptz '2026-01-02';
INSERT INTO inherited SELECT * FROM plain WHERE n NOT IN (SELECT n FROM heir);

-- These partitions are in order, and split the first millisecond of a day.  The last has
-- its columns in another order.
CREATE TABLE dated_stored (LIKE plain INCLUDING ALL, at timestamptz GENERATED ALWAYS AS (:time) STORED
	CONSTRAINT tie CHECK (at IS NOT DISTINCT FROM :time));
CREATE TABLE dated_parted (LIKE dated_stored INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE dated_early PARTITION OF dated_parted FOR VALUES FROM (MINVALUE) TO (:lower('2026-01-01'));
CREATE TABLE dated_middle PARTITION OF dated_parted FOR VALUES FROM (:lower('2026-01-01')) TO (:split)
	PARTITION BY HASH (n);
CREATE TABLE dated_even PARTITION OF dated_middle FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE dated_odd PARTITION OF dated_middle FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE TABLE dated_late (at timestamptz GENERATED ALWAYS AS (:time) STORED, due timestamptz, id :type, k int, n int,
	CONSTRAINT plain_check CHECK (:check), CONSTRAINT tie CHECK (at IS NOT DISTINCT FROM :time));
ALTER TABLE dated_parted ATTACH PARTITION dated_late FOR VALUES FROM (:split) TO (MAXVALUE);
INSERT INTO dated_parted SELECT * FROM plain WHERE id IS NOT NULL;
DELETE FROM twin.dated_parted WHERE id IS NULL;

-- This table's id is computed from another column.
CREATE TABLE dated_virtual (n int, k int, id :type GENERATED ALWAYS AS (given) :generation, due timestamptz,
	at timestamptz CHECK (at IS NOT DISTINCT FROM :time), given :type);
INSERT INTO dated_virtual (n, k, due, at, given) SELECT n, k, due, at, id:::type FROM twin.plain;

-- These times are not generated, and are tied by "=".  The partitions match those of dated_parted.
CREATE TABLE dated_tied (LIKE plain INCLUDING ALL, at timestamptz NOT NULL, CONSTRAINT tie CHECK (at = :time));
ALTER TABLE dated_tied ALTER id SET NOT NULL;
CREATE TABLE dated_tied_parted (LIKE dated_tied INCLUDING ALL) PARTITION BY RANGE (id);
CREATE TABLE tied_early (id :type NOT NULL, k int, at timestamptz NOT NULL, n int, due timestamptz,
	CONSTRAINT plain_check CHECK (:check), CONSTRAINT tie CHECK (at = :time));
ALTER TABLE dated_tied_parted ATTACH PARTITION tied_early FOR VALUES FROM (MINVALUE) TO (:lower('2026-01-01'));
CREATE TABLE tied_middle PARTITION OF dated_tied_parted FOR VALUES FROM (:lower('2026-01-01')) TO (:split);
CREATE TABLE tied_late PARTITION OF dated_tied_parted FOR VALUES FROM (:split) TO (MAXVALUE);
INSERT INTO dated_tied SELECT n, k, id:::type, due, at FROM twin.dated_tied;
INSERT INTO dated_tied_parted TABLE dated_tied;

-- These indexes cover any query but for the time.
CREATE INDEX ON dated_stored (id) INCLUDE (n, k, due);
CREATE INDEX ON dated_tied (k, id) INCLUDE (n, due);
CREATE INDEX ON dated_stored ((date_part('day', at AT TIME ZONE 'UTC')::text::varchar), id) INCLUDE (n, k, due);

-- A join to one of these by "n" finds at most one row, which the planner makes use of.
CREATE UNIQUE INDEX ON plain (n);
CREATE UNIQUE INDEX ON expression (n);
CREATE UNIQUE INDEX ON dated_stored (n);
CREATE UNIQUE INDEX ON dated_tied (n);

CREATE TABLE served AS TABLE plain;
CREATE INDEX ON served (id);
CREATE EXTENSION postgres_fdw SCHEMA public;
CREATE SERVER loop FOREIGN DATA WRAPPER postgres_fdw
	OPTIONS (host :'HOST', port :'PORT', dbname :'DBNAME', extensions 'ulid');
CREATE USER MAPPING FOR PUBLIC SERVER loop OPTIONS (user :'USER', password_required 'false');
CREATE FOREIGN TABLE remote (n int, k int, id :type, due timestamptz) SERVER loop OPTIONS (table_name 'served');

CREATE TABLE secured (LIKE plain INCLUDING CONSTRAINTS);
CREATE INDEX ON secured (id);
CREATE POLICY recent ON secured
	USING (:key > (SELECT timestamptz '2026-01-01') OR :time = date '2026-01-01' OR k = 0);
ALTER TABLE secured ENABLE ROW LEVEL SECURITY;

CREATE VIEW dated AS SELECT *, :time AS at FROM plain;
CREATE VIEW united AS TABLE plain UNION ALL TABLE parted;

SELECT format('INSERT INTO %s TABLE plain', t)
FROM unnest('{partial, expression, lossy, parted, by_time, secured, dated_stored}'::text[]) t \gexec

GRANT USAGE ON SCHEMA ours, twin TO PUBLIC;
GRANT ALL ON ALL TABLES IN SCHEMA ours, twin TO PUBLIC;
VACUUM dated_stored, dated_tied;
ANALYZE plain, partial, parted, remote, secured, dated_stored, dated_parted, dated_tied, dated_tied_parted;

-- The count and digest of a statement's rows, or its error.  The order counts if the
-- statement says so.  Its changes are undone, as are those of the settings.
CREATE FUNCTION public.result(schema text, statement text, parameter timestamptz, settings text)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	DEALLOCATE ALL;
	EXECUTE format('SET LOCAL search_path = %I, public; %s SET LOCAL ROLE reader', schema, settings);
	EXECUTE format('PREPARE tried (timestamptz) AS WITH r AS (%s)
		SELECT concat(count(*), '' rows '', md5(string_agg(r::text, '''' %s))) FROM r',
		statement, CASE WHEN statement !~ 'in order' THEN 'ORDER BY r::text' END);
	EXECUTE format('EXECUTE tried(%L)', parameter) INTO result;
	RAISE SQLSTATE 'UNDO0';
EXCEPTION
	WHEN SQLSTATE 'UNDO0' THEN RETURN result;
	WHEN others THEN RETURN format('error %s: %s', SQLSTATE, SQLERRM);
END $$;
