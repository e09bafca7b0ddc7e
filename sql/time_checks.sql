-- A CHECK makes a column the time of an id only if it proves that for every row.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET jit = off;

-- Whether a filter and a sort use the key of "t", after these statements.
CREATE FUNCTION pg_temp.served(statements text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	CREATE TABLE t (id ulid NOT NULL, other ulid, at timestamptz NOT NULL, n float8 NOT NULL);
	EXECUTE statements;
	CREATE INDEX ON t (id);
	result := (plan_of('SELECT n FROM t WHERE at < now()') @? 'strict $.**."Index Cond"',
		nodes('SELECT n FROM t ORDER BY at LIMIT 1') !~ 'Sort');
	RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
	RETURN result || ' ' || statements;
END $$;

-- These prove it.
SELECT pg_temp.served('ALTER TABLE t ' || change) FROM unnest(ARRAY[
	'ADD CHECK (at = ulid_timestamp(id))',
	'ADD CHECK (id::timestamptz = at)',
	'ADD CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)), ALTER at DROP NOT NULL, ALTER id DROP NOT NULL',
	'ADD CHECK (n > 0 AND id::timestamptz IS NOT DISTINCT FROM at)',
	'ADD CHECK (n > 0 AND at = ulid_timestamp(id)::timestamptz(3))',
	'ADD CONSTRAINT a CHECK (at = to_timestamp(n)), ADD CONSTRAINT b CHECK (at = ulid_timestamp(id))',
	'ADD CONSTRAINT c CHECK (at = ulid_timestamp(id)) NOT VALID; ALTER TABLE t VALIDATE CONSTRAINT c']) change;

-- These do not.
SELECT pg_temp.served('ALTER TABLE t ' || change) FROM unnest(ARRAY[
	'ADD CHECK (at = ulid_timestamp(id)) NOT VALID',
	'ADD CHECK (at = ulid_timestamp(id)) NO INHERIT',
	'ADD CHECK (at = ulid_timestamp(id)), ALTER at DROP NOT NULL',
	'ADD CHECK (at = ulid_timestamp(id)), ALTER id DROP NOT NULL',
	'ADD CHECK (at = ulid_timestamp(id) OR n = 1)',
	'ADD CHECK (at >= ulid_timestamp(id))',
	'ADD CHECK (at IS DISTINCT FROM ulid_timestamp(id))',
	'ADD CHECK (NOT at = ulid_timestamp(id))',
	'ADD CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id)) NOT VALID',
	'DROP at, ADD at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED',
	'ADD CHECK (at = ulid_timestamp(other)), ALTER other SET NOT NULL',
	'ADD CHECK (at = ulid_timestamp(id)::timestamptz(2))',
	'ADD CHECK (at = id::timestamp)',
	$$ADD CHECK (at = ulid_timestamp(id) + interval '1 ms')$$,
	$$ALTER id TYPE ulid_flake USING NULL, ADD CHECK (at = ulid_flake_timestamp(id, '2020-01-01+00'))$$]) change;

-- A child need not have its parent's NOT NULL, so its row can have a time but no id: 1.
BEGIN;
CREATE TABLE parent (id ulid, at timestamptz, CHECK (at = ulid_timestamp(id)));
CREATE TABLE child () INHERITS (parent);
ALTER TABLE ONLY parent ALTER id SET NOT NULL, ALTER at SET NOT NULL;
INSERT INTO child VALUES (NULL, '2026-01-01');
SELECT count(*) FROM parent WHERE at < '2027-01-01';
ROLLBACK;

-- A plan that was kept outlives neither the CHECK nor a NOT NULL: 1, 2, 1 and 2.
BEGIN;
CREATE TABLE t (id ulid NOT NULL UNIQUE, at timestamptz NOT NULL CONSTRAINT tie CHECK (at = ulid_timestamp(id)));
INSERT INTO t VALUES (ulid_lower_bound('2026-01-01'), '2026-01-01');
PREPARE old AS SELECT count(*) FROM t WHERE at < '2027-01-01';
SAVEPOINT tied;
EXECUTE old;
ALTER TABLE t DROP CONSTRAINT tie;
INSERT INTO t VALUES (ulid_lower_bound('2030-01-01'), '2026-01-01');
EXECUTE old;
ROLLBACK TO tied;
EXECUTE old;
ALTER TABLE t ALTER id DROP NOT NULL;
INSERT INTO t VALUES (NULL, '2026-01-01');
EXECUTE old;
ROLLBACK;
