-- From version 15 on, a generated column's type can be changed, which casts its old values.
\pset format unaligned
\pset tuples_only on
\set VERBOSITY terse
SET DateStyle = 'ISO';
SET enable_seqscan = off;
SET enable_sort = off;
SET jit = off;

-- The first row was made at 10:00 UTC and the second at 15:00, so they hold 05:00 and 10:00.
SET TimeZone = 'America/New_York';
CREATE TABLE shifted (id ulid PRIMARY KEY, n int, at timestamp GENERATED ALWAYS AS (ulid_timestamp(id)) STORED);
INSERT INTO shifted VALUES (gen_ulid('2026-01-05 10:00+00'), 1), (gen_ulid('2026-01-05 15:00+00'), 2);
SET TimeZone = 'UTC';
ALTER TABLE shifted ALTER at TYPE timestamptz;
SELECT n, at FROM shifted WHERE at BETWEEN '2026-01-05 10:00' AND '2026-01-05 11:00';
ALTER TABLE shifted ADD CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id));

-- Both rows were rounded to midnight, and stay so: 2, and no row.
CREATE TABLE widened (id ulid PRIMARY KEY, at timestamptz(0) GENERATED ALWAYS AS (ulid_timestamp(id)) STORED);
INSERT INTO widened VALUES (gen_ulid('2026-01-31 23:59:59.7')), (gen_ulid('2026-02-01 00:00:00.2'));
ALTER TABLE widened ALTER at TYPE timestamptz(3);
SELECT count(*) FROM widened WHERE at = '2026-02-01';
DELETE FROM widened WHERE at < '2026-02-01' RETURNING at;
DROP TABLE shifted, widened;
