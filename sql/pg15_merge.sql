-- MERGE does not trust a generated time either.  Only row 3 is of January.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
\set ECHO none
\i test/data/stale_times.sql
\set ECHO all

SAVEPOINT whole;
MERGE INTO widened USING moments ON at < due WHEN MATCHED THEN DELETE;
SELECT array_agg(n ORDER BY n) FROM widened;
ROLLBACK TO whole;

-- Rows 1 and 2 match, so only row 3 is added again.
MERGE INTO widened w USING notes ON w.n = notes.n AND at >= '2026-02-01'
	WHEN NOT MATCHED THEN INSERT VALUES (gen_ulid(), notes.n);
SELECT array_agg(n ORDER BY n) FROM widened;
ROLLBACK;
