-- A pgbench script on the database of sample.sql.  It fails if a query by time scans.
INSERT INTO ulid_main DEFAULT VALUES RETURNING id::text AS made \gset
UPDATE ulid_main SET parent = id WHERE id = :made::text;
SELECT 1 / uses_key('made >= now() ORDER BY made')::int, 1 / uses_key('id >= now()')::int;
