-- A NOT NULL that is not valid, or a CHECK that is not enforced, proves nothing: 1 and 1.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
BEGIN;
CREATE TABLE t (id ulid UNIQUE, at timestamptz NOT NULL CHECK (at = ulid_timestamp(id)));
INSERT INTO t VALUES (NULL, '2026-01-01');
ALTER TABLE t ADD NOT NULL id NOT VALID;
SELECT count(*) FROM t WHERE at < '2027-01-01';

CREATE TABLE u (id ulid PRIMARY KEY, at timestamptz NOT NULL CHECK (at = ulid_timestamp(id)) NOT ENFORCED);
INSERT INTO u VALUES (ulid_lower_bound('2030-01-01'), '2026-01-01');
SELECT count(*) FROM u WHERE at < '2027-01-01';
ROLLBACK;
