-- From version 16 on, a partition may generate a column in a way of its own.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
BEGIN;
SET enable_sort = off;
CREATE TABLE parted (id ulid PRIMARY KEY, other ulid, n int, c timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED)
	PARTITION BY RANGE (id);
CREATE TABLE usual PARTITION OF parted FOR VALUES FROM (MINVALUE) TO (ulid_lower_bound('2027-01-01'));
CREATE TABLE unusual PARTITION OF parted (c GENERATED ALWAYS AS (ulid_timestamp(other)) STORED)
	FOR VALUES FROM (ulid_lower_bound('2027-01-01')) TO (MAXVALUE);
CREATE INDEX ON parted (other);
INSERT INTO parted VALUES (gen_ulid('2026-01-01'), NULL, 2), (gen_ulid('2028-01-01'), gen_ulid('2020-01-01'), 1);

-- The later partition has the earlier time.
SELECT n FROM parted WHERE c < '2025-01-01';
SELECT n FROM parted ORDER BY c;
ROLLBACK;
