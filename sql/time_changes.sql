-- PostgreSQL can leave a generated column with values that its expression would not
-- give.  An UPDATE or a DELETE still changes no row that fails its WHERE.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
\set ECHO none
\i test/data/stale_times.sql
\set ECHO all

-- The first row's time was rounded up into February, so only the third is of January.
SELECT changed($$DELETE FROM rounded WHERE at < '2026-02-01' RETURNING n$$);
SELECT changed($$UPDATE rounded SET n = n WHERE at BETWEEN '2026-01-01' AND '2026-01-31 23:59:59.9' RETURNING n$$);
SELECT changed($$DELETE FROM rounded WHERE at IN ('2026-01-31 23:59:59.7', '2026-01-15') RETURNING n$$);
SELECT changed($$DELETE FROM rounded USING moments WHERE at < due RETURNING n$$);
SELECT changed($$WITH gone AS (DELETE FROM rounded WHERE at < '2026-02-01' RETURNING n) TABLE gone$$);

-- So it is where the time is tested in a subquery or a CTE.
SELECT changed($$DELETE FROM notes WHERE n IN (SELECT n FROM rounded WHERE at < '2026-02-01') RETURNING n$$);
SELECT changed($$DELETE FROM notes WHERE n IN (SELECT n FROM rounded WHERE at < '2026-02-01' LIMIT 5) RETURNING n$$);
SELECT changed($$WITH old AS MATERIALIZED (SELECT n FROM rounded WHERE at < '2026-02-01'),
	gone AS (DELETE FROM notes USING old WHERE notes.n = old.n RETURNING notes.n) TABLE gone$$);

-- Here it would do harm to leave the first row out.  Again only the third must go.
SELECT changed($$DELETE FROM notes WHERE NOT EXISTS (SELECT FROM rounded w WHERE w.n = notes.n AND at >= '2026-02-01') RETURNING n$$);
SELECT changed($$DELETE FROM notes WHERE n NOT IN (SELECT n FROM rounded WHERE at >= '2026-02-01') RETURNING n$$);
SELECT changed($$DELETE FROM notes USING notes k LEFT JOIN rounded w ON w.n = k.n AND at >= '2026-02-01'
	WHERE k.n = notes.n AND w.id IS NULL RETURNING notes.n$$);
SELECT changed($$DELETE FROM notes USING (SELECT * FROM rounded WHERE at >= '2026-02-01') w FULL JOIN notes k USING (n)
	WHERE coalesce(k.n, 0) = notes.n AND w.id IS NULL RETURNING notes.n$$);
SELECT changed($$DELETE FROM rounded w WHERE NOT EXISTS (SELECT FROM notes WHERE notes.n = w.n AND at >= '2026-02-01') RETURNING n$$);

-- Row 2 is of 1999.  Neither the order of the ids nor a time computed from one says so.
SELECT changed($$DELETE FROM overwritten WHERE n = (SELECT n FROM overwritten ORDER BY at LIMIT 1) RETURNING n$$);
SELECT changed($$DELETE FROM notes WHERE n = 2 AND (SELECT min(at) FROM overwritten) < '2000-01-01' RETURNING n$$);
SELECT changed($$DELETE FROM notes WHERE n = (SELECT count(*) + 1 FROM overwritten WHERE extract(year FROM at) = 1999) RETURNING n$$);

-- Only row 1 is of March.
SELECT changed($$DELETE FROM parent WHERE at >= '2026-03-01' RETURNING n$$);

-- The key still finds the rows to change.  With a CHECK as well, it does so below a LIMIT too.
EXPLAIN (COSTS OFF) DELETE FROM rounded WHERE at < '2026-02-01';
SELECT nodes($$DELETE FROM notes WHERE n IN (SELECT n FROM rounded WHERE at < '2026-02-01')$$) ~ 'Index Scan rounded_pkey(,|$)';
UPDATE rounded SET id = id;
ALTER TABLE rounded ALTER at SET NOT NULL, ADD CHECK (at = ulid_timestamp(id));
SELECT nodes('DELETE FROM notes WHERE n = (SELECT n FROM rounded WHERE at < now() ORDER BY at LIMIT 1)');
ROLLBACK;
