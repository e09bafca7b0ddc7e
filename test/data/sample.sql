-- A database that uses both types in every way that is stored.  The extension
-- is off the search_path, as it is for every restore.

CREATE SCHEMA ids;
CREATE EXTENSION ulid SCHEMA ids;
CREATE EXTENSION amcheck;

CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'the id changed'; END $$;

SELECT replace(statement, '$t', type)
FROM unnest('{ulid, ulid_flake}'::text[]) WITH ORDINALITY t (type, type_order), unnest(ARRAY[
	$$CREATE TABLE $t_main (
		id ids.$t PRIMARY KEY DEFAULT ids.gen_$t() CHECK (id >= timestamptz '2025-01-01 00:00+00'),
		parent ids.$t REFERENCES $t_main,
		friends ids.$t[],
		made timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED)$$,
	$$INSERT INTO $t_main (id)
		SELECT ids.$t_upper_bound(timestamptz '2025-01-01 00:00+00' + n * interval '12 hours')
		FROM generate_series(1, 500) n$$,
	$$INSERT INTO $t_main SELECT FROM generate_series(1, 500)$$,
	$$UPDATE $t_main SET parent = id, friends = ARRAY[id, NULL] WHERE id < timestamptz '2025-02-01 00:00+00'$$,
	$$CREATE INDEX ON $t_main (parent DESC) WHERE id < timestamptz '2025-03-01 00:00+00'$$,
	$$CREATE VIEW $t_view AS SELECT NULLIF(id, parent) AS id FROM $t_main
		WHERE id IS DISTINCT FROM parent AND id <= now() + interval '1 day'$$,
	$$CREATE MATERIALIZED VIEW $t_latest AS SELECT ids.max(id) FROM $t_main$$,
	$$CREATE TRIGGER fixed_id BEFORE UPDATE ON $t_main FOR EACH ROW
		WHEN (old.id IS DISTINCT FROM new.id) EXECUTE FUNCTION refuse()$$,

	$$CREATE TABLE $t_by_range (id ids.$t PRIMARY KEY) PARTITION BY RANGE (id)$$,
	$$CREATE TABLE $t_early PARTITION OF $t_by_range
		FOR VALUES FROM (MINVALUE) TO (ids.$t_lower_bound('2025-06-01 00:00+00'))$$,
	$$CREATE TABLE $t_late PARTITION OF $t_by_range DEFAULT$$,
	$$INSERT INTO $t_by_range SELECT id FROM $t_main$$,
	$$CREATE TABLE $t_by_hash (id ids.$t PRIMARY KEY) PARTITION BY HASH (id)$$,
	$$CREATE TABLE $t_even PARTITION OF $t_by_hash FOR VALUES WITH (MODULUS 2, REMAINDER 0)$$,
	$$CREATE TABLE $t_odd PARTITION OF $t_by_hash FOR VALUES WITH (MODULUS 2, REMAINDER 1)$$,
	$$INSERT INTO $t_by_hash SELECT id FROM $t_main$$,

	$$CREATE TABLE $t_indexed AS SELECT id AS hash, id AS minmax, id AS multi, id AS bloom,
		id AS gist, id AS gin FROM $t_main$$,
	$$CREATE INDEX ON $t_indexed USING hash (hash)$$,
	$$CREATE INDEX ON $t_indexed USING brin (minmax) WITH (pages_per_range = 1)$$,
	$$CREATE INDEX ON $t_indexed USING brin (multi ids.$t_minmax_multi_ops) WITH (pages_per_range = 1)$$,
	$$CREATE INDEX ON $t_indexed USING brin (bloom ids.$t_bloom_ops) WITH (pages_per_range = 1)$$
]) WITH ORDINALITY s (statement, statement_order)
ORDER BY type_order, statement_order \gexec

-- The recipe of version 1.0 for an exclusion constraint.
CREATE EXTENSION btree_gist;
CREATE TABLE ulid_cast_rooms (room ids.ulid, during int4range,
	EXCLUDE USING gist ((room::uuid) WITH =, during WITH &&));
INSERT INTO ulid_cast_rooms SELECT id, '[1, 2)' FROM ulid_main;

SELECT extversion <> '1.0' AS has_more_classes FROM pg_extension WHERE extname = 'ulid' \gset
\if :has_more_classes
CREATE INDEX ON ulid_indexed USING gist (gist);
CREATE INDEX ON ulid_indexed USING gin (gin);
CREATE INDEX ON ulid_flake_indexed USING gist (gist);
CREATE INDEX ON ulid_flake_indexed USING gin (gin);
\endif

SELECT extversion NOT IN ('1.0', '1.1') AS has_version_7_functions FROM pg_extension WHERE extname = 'ulid' \gset
\if :has_version_7_functions
CREATE TABLE ulid_checked (id uuid PRIMARY KEY CHECK (ids.uuid_is_v7(id))
	DEFAULT ids.ulid_v7_from_parts(now(), substr(uuid_send(gen_random_uuid()), 7)));
INSERT INTO ulid_checked SELECT FROM generate_series(1, 100);
\endif

-- Comparisons with uuids, numbers and strings, in everything that can store one.
CREATE TABLE ulid_links (
	as_uuid uuid REFERENCES ulid_by_hash, as_number bigint REFERENCES ulid_flake_by_hash,
	id ids.ulid, flake ids.ulid_flake, n int, strings text[], others varchar(26)[],
	CHECK (id = as_uuid AND flake = as_number));
INSERT INTO ulid_links SELECT u.id, f.id, u.id, f.id, 1, ARRAY[u.id], ARRAY[u.id]
FROM (SELECT id FROM ulid_main ORDER BY id LIMIT 1) u, (SELECT id FROM ulid_flake_main ORDER BY id LIMIT 1) f;
CREATE UNIQUE INDEX ON ulid_links (n) WHERE id = as_uuid AND flake = as_number;
CREATE VIEW ulid_links_view AS SELECT l.id FROM ulid_links l
	JOIN ulid_indexed u ON u.hash = as_uuid JOIN ulid_flake_indexed f ON f.hash = as_number;

SELECT extversion !~ '^1[.]' AS has_string_type FROM pg_extension WHERE extname = 'ulid' \gset
\if :has_string_type
CREATE UNIQUE INDEX ulid_links_strings ON ulid_links (id) WHERE id = ANY (strings) AND id = ANY (others);
\endif

CREATE FUNCTION uses_key(test text) RETURNS boolean SET enable_seqscan = off LANGUAGE plpgsql AS $$
DECLARE
	plan text;
BEGIN
	EXECUTE 'EXPLAIN (FORMAT JSON) SELECT * FROM ulid_main WHERE ' || test INTO plan;
	RETURN plan LIKE '%Index Cond%';
END $$;
