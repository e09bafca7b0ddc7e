-- With CHECK (uuid_is_v7(id)), core's uuid_extract_timestamp(id) is served by the key.
\pset format unaligned
\pset tuples_only on
\set ECHO none
\i test/data/beside_twin.sql
\set ECHO all

CALL add_kind('of_core', 'uuid CHECK (uuid_is_v7(id))', :uuid_of, computed => 'uuid_extract_timestamp(id)');
CALL add_kind('virtual', 'uuid CHECK (n >= 0 AND uuid_is_v7(id))', :uuid_of,
	'timestamptz GENERATED ALWAYS AS (uuid_extract_timestamp(id)) VIRTUAL');
VACUUM twin.t_rows, of_core.t_rows, virtual.t_rows;
\set ECHO none
\i test/data/served_queries.sql
\set ECHO all
CALL drop_kinds();

-- Of version 1 (from RFC 9562, made in 2022), of version 4, of no RFC's variant, and of version 7.
BEGIN;
SET enable_seqscan = off;
CREATE TABLE mixed (id uuid PRIMARY KEY, other uuid CHECK (uuid_is_v7(other)));
INSERT INTO mixed VALUES ('c232ab00-9414-11ec-b3c8-9f6bdeced846'), ('017f22e2-79b0-4cc3-98c4-dc0c0c07398f'),
	('017f22e2-79b0-7cc3-18c4-dc0c0c07398f'), ('017f22e2-79b0-7cc3-98c4-dc0c0c07398f');
CREATE FUNCTION any_id(uuid) RETURNS boolean IMMUTABLE LANGUAGE sql AS 'SELECT true';
CREATE FUNCTION in_2022(name text) RETURNS text LANGUAGE sql AS $$
	SELECT CASE WHEN plan_of(query) @? 'strict $.**."Index Cond"' THEN 'by the key: ' ELSE 'as written: ' END || outcome(query)
	FROM format('SELECT ARRAY(SELECT uuid_extract_version(id) FROM %s
		WHERE uuid_extract_timestamp(id) BETWEEN ''2022-01-01'' AND ''2023-01-01'' ORDER BY 1)', name) query $$;

-- None of these constraints opts in.
SELECT in_2022('mixed');
ALTER TABLE mixed ADD CHECK (any_id(id)), ADD CHECK (uuid_is_v7(id) OR id IS NOT NULL);
SELECT in_2022('mixed');
ALTER TABLE mixed ADD CHECK (uuid_is_v7(id)) NOT ENFORCED;
SELECT in_2022('mixed');
ALTER TABLE mixed ADD CONSTRAINT opted CHECK (uuid_is_v7(id)) NOT VALID;
SELECT in_2022('mixed');
CREATE TABLE parent (id uuid PRIMARY KEY, CHECK (uuid_is_v7(id)) NO INHERIT);
ALTER TABLE mixed INHERIT parent;
SELECT in_2022('parent');

-- Validating one does, and dropping it reaches a plan that was kept.
DELETE FROM mixed WHERE NOT uuid_is_v7(id);
ALTER TABLE mixed VALIDATE CONSTRAINT opted;
SELECT in_2022('mixed');
PREPARE kept AS SELECT count(*) FROM mixed WHERE uuid_extract_timestamp(id) < '2023-01-01';
EXECUTE kept;
ALTER TABLE mixed DROP CONSTRAINT opted;
INSERT INTO mixed VALUES ('c232ab00-9414-11ec-b3c8-9f6bdeced846');
EXECUTE kept;
SELECT in_2022('mixed');
ROLLBACK;
