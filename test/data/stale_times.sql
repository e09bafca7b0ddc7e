-- Begins a transaction with two tables whose generated times are not all their ids'.
BEGIN;
SET LOCAL client_min_messages = warning;
SET LOCAL enable_seqscan = off;
SET LOCAL enable_bitmapscan = off;
SET LOCAL enable_sort = off;
SET LOCAL jit = off;

-- A parent whose column is plain can overwrite its children's.
CREATE TABLE parent (id ulid, n int);
CREATE TABLE rounded (at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED, PRIMARY KEY (id)) INHERITS (parent);
CREATE TABLE overwritten (at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED, PRIMARY KEY (id)) INHERITS (parent);
ALTER TABLE parent ADD at timestamptz;
INSERT INTO rounded (id, n)
	VALUES (gen_ulid('2026-01-31 23:59:59.7'), 1), (gen_ulid('2026-02-01 00:00:00.2'), 2), (gen_ulid('2026-01-15'), 3);
UPDATE parent SET at = at::timestamptz(0);
INSERT INTO overwritten (id, n) VALUES (gen_ulid('2026-03-01'), 1), (gen_ulid('2026-03-02'), 2);
UPDATE parent SET at = '1999-01-01' WHERE at = '2026-03-02';

CREATE TABLE notes AS SELECT generate_series(1, 3) AS n;
CREATE TABLE moments AS SELECT timestamptz '2026-02-01' AS due;
ANALYZE notes, moments;

-- The numbers that a statement returns.  Its changes are undone.
CREATE FUNCTION changed(statement text) RETURNS int[] LANGUAGE plpgsql AS $$
DECLARE
	n int;
	numbers int[] := '{}';
BEGIN
	FOR n IN EXECUTE statement LOOP
		numbers := numbers || n;
	END LOOP;
	RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
	RETURN ARRAY(SELECT unnest(numbers) ORDER BY 1);
END $$;
