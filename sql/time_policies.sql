-- A policy on an id's time is tested before any of the query's functions that could leak.
-- That must hold when the query has the policy's condition too, in another spelling.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
BEGIN;
SET LOCAL jit = off;

-- Row n is of day n.  Policies hide the rows before day 500, whose notes are not numbers.
CREATE TABLE notes (id ulid PRIMARY KEY, n int, note text, at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)));
INSERT INTO notes SELECT ulid_lower_bound(to_timestamp(n * 86400)), n, CASE WHEN n < 500 THEN 'secret' ELSE n::text END
FROM generate_series(1, 1000) n;
CREATE FUNCTION day_500() RETURNS timestamptz STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN to_timestamp(500 * 86400); END $$;
CREATE POLICY recent ON notes USING (true);
ALTER TABLE notes ENABLE ROW LEVEL SECURITY;
CREATE ROLE regress_ulid_reader;
GRANT SELECT ON notes TO regress_ulid_reader;
ANALYZE notes;

-- Counts the visible rows among days 7 and 700.  If the cast saw day 7, its error would quote the note.
CREATE FUNCTION visible(policy text, index text, source text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	EXECUTE format('ALTER POLICY recent ON notes USING (%s)', policy);
	EXECUTE format('CREATE INDEX tried ON notes %s', index);
	SET ROLE regress_ulid_reader;
	result := outcome(format('SELECT count(*) FROM %s WHERE n IN (7, 700) AND note::int > 0 AND at >= day_500()', source));
	RESET ROLE;
	DROP INDEX tried;
	RETURN result;
END $$;

-- All twelve combinations give 1.
SELECT visible(policy, index, source), count(*)
FROM unnest(ARRAY['id >= day_500()', 'ulid_timestamp(id) >= day_500()', 'at >= day_500()']) policy,
	unnest(ARRAY['(n) INCLUDE (at)', '(n, at)']) index,
	unnest(ARRAY['notes', $$(SELECT n, note, at FROM notes UNION ALL SELECT 0, '0', now()) u$$]) source
GROUP BY 1;
ROLLBACK;
