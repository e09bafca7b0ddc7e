-- The inner side of a join by time is read again for each outer row that needs it.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;
CREATE FUNCTION second(n int) RETURNS timestamptz IMMUTABLE RETURN to_timestamp(n);

-- Parcels 4s to 4s + 3 are of second s.  Each of the first 12 has a label that names its second.
CREATE TABLE parcels (id ulid PRIMARY KEY, n int UNIQUE, at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)));
INSERT INTO parcels SELECT ulid_from_parts(second(n / 4), int2send(0::int2) || int8send(n)), n FROM generate_series(0, 39999) n;
CREATE TABLE vans AS SELECT s AS van, second(s) AS at FROM generate_series(0, 2) s;
ALTER TABLE vans ADD PRIMARY KEY (van);
CREATE TABLE labels AS SELECT CASE WHEN n < 12 THEN n / 4 ELSE n % 3 END AS van, n FROM generate_series(0, 1999) n;
ANALYZE parcels, vans, labels;

-- The join is unique by the number, and not by the time.  So Memoize must not keep one row for each time: 12.
SELECT count(p.id) FROM labels l JOIN vans v USING (van) LEFT JOIN parcels p ON p.n = l.n AND p.at = v.at;

-- A correlated subquery's cache must not outlive the outer row.  Van s is at second s, so shifted by
-- k seconds, only van 0 meets the four parcels of second k.  Van 0 has 667 labels: 2668, thrice.
CREATE TABLE trips AS SELECT at FROM labels JOIN vans USING (van);
ANALYZE trips;
SELECT ARRAY(SELECT (SELECT count(*) FROM trips t JOIN parcels p ON p.at = t.at + k * interval '1 s' WHERE p.n / 4 - k = 0)
	FROM generate_series(1, 3) k);

-- Both tables have 50 readings for every hundredth second, in two partitions.
CREATE TABLE by_id (id ulid, n int, kind int, place int, at timestamptz CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)))
	PARTITION BY RANGE (id);
CREATE TABLE by_id_1 PARTITION OF by_id FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound(second(20000)));
CREATE TABLE by_id_2 PARTITION OF by_id FOR VALUES FROM (ulid_lower_bound(second(20000))) TO (MAXVALUE);
CREATE TABLE by_time (LIKE by_id INCLUDING ALL) PARTITION BY RANGE (at);
CREATE TABLE by_time_1 PARTITION OF by_time FOR VALUES FROM (MINVALUE) TO (second(20000));
CREATE TABLE by_time_2 PARTITION OF by_time FOR VALUES FROM (second(20000)) TO (MAXVALUE);
INSERT INTO by_id SELECT ulid_lower_bound(at), n, n % 10, n / 10 % 5, at FROM generate_series(0, 19999) n, second(n / 50 * 100) at;
INSERT INTO by_time TABLE by_id;
CREATE INDEX ON by_id (at);
CREATE INDEX ON by_time (kind, place, id);
CREATE TABLE checked AS SELECT n FROM by_id;
CREATE INDEX ON checked (n);

-- Four of these eight times are in each partition.
CREATE TABLE visits AS SELECT at, at + interval '0.25 s' AS logged, at::timestamp AS local, k AS kind
FROM generate_series(0, 7) k, second(k * 5000) at;
CREATE TABLE places AS SELECT at, kind % 5 AS place FROM visits;
ANALYZE by_id, by_time, checked, visits, places;

-- In these, three expressions are equal.  Whichever of them prunes the partitions, each visit finds its own: 8 and 8.
SELECT count(*) FROM visits v WHERE date_trunc('second', v.logged) = v.at
	AND EXISTS (SELECT FROM by_id r JOIN checked USING (n) WHERE r.at = v.at);
SELECT count(*) FROM visits v JOIN places p ON v.local = p.at
WHERE EXISTS (SELECT FROM by_time r JOIN checked USING (n) WHERE r.at = p.at AND r.kind = v.kind AND r.place = p.place);

-- With only two, a join still prunes: each partition is read for its own four visits.
SET LOCAL enable_hashjoin = off;
SET LOCAL enable_mergejoin = off;
SELECT jsonb_path_query(plan_of('SELECT n FROM visits v JOIN by_id r ON r.at = v.at', ', ANALYZE'),
	'strict $.** ? (@."Relation Name" starts with "by_id")."Actual Loops"');
ROLLBACK;
