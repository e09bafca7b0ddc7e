-- The recipe for bigserial that the manual of 1.2 printed, which must keep working.

\i src/migration.sql
BEGIN;
ALTER TABLE posts ADD old_id bigint;
ALTER TABLE posts ALTER old_id TYPE bigint USING id;    -- unlike UPDATE, this fires no trigger
CALL pg_temp.protect_schema();
CREATE TEMP TABLE new_ids ON COMMIT DROP AS
    SELECT id AS old, gen_ulid_monotonic(at) AS new
    FROM (SELECT id, max(created_at) OVER (ORDER BY id) AS at FROM posts ORDER BY id) dated;
ALTER TABLE new_ids ADD PRIMARY KEY (old);
CREATE FUNCTION pg_temp.new_id(number bigint, OUT id ulid) STRICT STABLE LANGUAGE plpgsql AS $$
BEGIN
    SELECT new INTO id FROM new_ids WHERE old = number;
    IF id IS NULL THEN RAISE 'no row with a time has the id %', number; END IF;
END $$;
CALL pg_temp.convert_key('posts', 'id', 'ulid', 'gen_ulid_v7()', conversion => 'pg_temp.new_id');
CREATE INDEX ON posts (old_id);
DROP FUNCTION pg_temp.new_id;
COMMIT;
