-- PostgreSQL can leave a generated column with values that its expression would not give.
-- Without a CHECK, queries go by what is stored.  With one, that cannot happen.
\pset format unaligned
\pset tuples_only on
\set VERBOSITY terse
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SET client_min_messages = warning;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET enable_sort = off;
SET jit = off;

-- A parent whose column is plain can overwrite its child's.
CREATE TABLE parent (id ulid, n int);
CREATE TABLE child (at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED, PRIMARY KEY (id)) INHERITS (parent);
ALTER TABLE parent ADD at timestamptz;
INSERT INTO child (id, n) VALUES (gen_ulid('2026-03-01'), 1), (gen_ulid('2026-03-02'), 2);
UPDATE parent SET at = '1999-01-01' WHERE n = 2;

-- Each of these is row 2, which is now of 1999.
SELECT n FROM child WHERE at < '2000-01-01';
SELECT n FROM parent WHERE at < '2000-01-01';
SELECT n FROM child ORDER BY at LIMIT 1;
UPDATE child SET n = n WHERE at < '2000-01-01' RETURNING n;
SELECT min(at) FROM child;

-- The CHECK is refused until the row is mended, and then keeps it so.
ALTER TABLE child ADD CONSTRAINT tie CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id));
UPDATE child SET id = id WHERE at IS DISTINCT FROM ulid_timestamp(id);
ALTER TABLE child ADD CONSTRAINT tie CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id));
UPDATE parent SET at = '1999-01-01' WHERE n = 2;

-- The key then serves a batched delete too.
SELECT nodes('DELETE FROM child WHERE id IN (SELECT id FROM child WHERE at < now() ORDER BY at LIMIT 100)') !~ 'Seq|whole';
DROP TABLE parent, child;
