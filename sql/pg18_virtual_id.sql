-- A CHECK may tie a time to an id that is not stored.  The table is then read as it is: 1.
\pset format unaligned
\pset tuples_only on
BEGIN;
CREATE TABLE documents (body jsonb,
	id uuid GENERATED ALWAYS AS ((body->>'id')::uuid) VIRTUAL,
	at timestamptz CHECK (at IS NOT DISTINCT FROM ulid_timestamp(id::ulid)));
INSERT INTO documents (body, at) VALUES ('{"id": "0194244f-d800-7000-8a23-1c0cda7bc52c"}', '2025-01-02 00:00+00');
SELECT count(*) FROM documents WHERE at > '2025-01-01';
ROLLBACK;
