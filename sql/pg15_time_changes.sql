-- MERGE does not trust a generated time either.  Only row 3 is of January.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
\set ECHO none
\i test/data/stale_times.sql
\set ECHO all

SAVEPOINT whole;
MERGE INTO rounded USING moments ON at < due WHEN MATCHED THEN DELETE;
SELECT array_agg(n ORDER BY n) FROM rounded;
ROLLBACK TO whole;

-- Rows 1 and 2 match, so only row 3 is added again.
MERGE INTO rounded w USING notes ON w.n = notes.n AND at >= '2026-02-01'
	WHEN NOT MATCHED THEN INSERT VALUES (gen_ulid(), notes.n);
SELECT array_agg(n ORDER BY n) FROM rounded;

-- From version 15 on, a generated column can also be widened, which keeps its rounded values.
CREATE TABLE widened (id ulid PRIMARY KEY, n int, at timestamptz(0) GENERATED ALWAYS AS (ulid_timestamp(id)) STORED);
INSERT INTO widened SELECT id, n FROM rounded WHERE at < '2026-02-02';
ALTER TABLE widened ALTER at TYPE timestamptz(3);
SELECT changed($$DELETE FROM widened WHERE at < '2026-02-01' RETURNING n$$);
ROLLBACK;
