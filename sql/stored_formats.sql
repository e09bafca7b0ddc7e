-- What users have stored depends on these values.  They may never change.
-- Core's hash of a uuid depends on byte order, so ours must too: the values for
-- big-endian CPUs are in stored_formats_1.out.
\pset format unaligned
\pset tuples_only on

-- Bytes and hashes, each beside core's for uuid or bigint.
SELECT ulid_send(id), uuid_send(id::uuid), ulid_hash(id), uuid_hash(id::uuid),
	ulid_hash_extended(id, 42), uuid_hash_extended(id::uuid, 42)
FROM unnest('{00000000000000000000000000, 01ARZ3NDEKTSV4RRFFQ69G5FAV, 7ZZZZZZZZZZZZZZZZZZZZZZZZZ}'::ulid[]) id;
SELECT ulid_flake_send(id), int8send(id::bigint), ulid_flake_hash(id), hashint8(id::bigint),
	ulid_flake_hash_extended(id, 42), hashint8extended(id::bigint, 42)
FROM unnest('{0000000000000, 00CMXB6TAK4SA, 7ZZZZZZZZZZZZ}'::ulid_flake[]) id;

-- Which of four hash partitions each of 32 ids goes to: as for uuid and bigint.
CALL run_both($$
	CREATE TEMP TABLE $type_routed (id $type) PARTITION BY HASH (id);
	CREATE TEMP TABLE $peer_routed (id $peer) PARTITION BY HASH (id)$$);
SELECT type, t, string_agg(outcome(format('SELECT r FROM generate_series(0, 3) r
		WHERE satisfies_hash_partition(''%1$s_routed''::regclass, 4, r,
			%2$s_lower_bound(timestamptz ''2026-01-01 00:00+00'' + %3$s * interval ''1 s'')::%1$s)', t, type, i)), '' ORDER BY i)
FROM (VALUES ('ulid', 'ulid'), ('ulid', 'uuid'), ('ulid_flake', 'ulid_flake'), ('ulid_flake', 'bigint')) v (type, t),
	generate_series(1, 32) i
GROUP BY 1, 2 ORDER BY 1, 2;

-- The bytes on the page.
CREATE EXTENSION pageinspect;
CREATE TEMP TABLE stored AS
	SELECT true AS flag, ulid '01ARZ3NDEKTSV4RRFFQ69G5FAV' AS id, ulid_flake '00CMXB6TAK4SA' AS flake;
CREATE TEMP TABLE stored_by_core AS SELECT flag, id::uuid, flake::bigint FROM stored;
SELECT substr(ours.t_data, 1, 17), ours.t_data = core.t_data
FROM heap_page_items(get_raw_page('stored', 0)) ours, heap_page_items(get_raw_page('stored_by_core', 0)) core;

-- GiST keys, which follow nine bytes of headers.  A leaf's is the id, with a
-- flake's sign bit set.  An inner key is its subtree's first id and then its last.
CREATE INDEX stored_ulid ON stored USING gist (id);
CREATE INDEX stored_flake ON stored USING gist (flake);
SELECT substr(key_data, 10, 16) FROM gist_page_items_bytea(get_raw_page('stored_ulid', 0));
SELECT substr(key_data, 10, 8) FROM gist_page_items_bytea(get_raw_page('stored_flake', 0));
INSERT INTO stored (id) SELECT lpad(to_hex(n), 32, '0')::ulid FROM generate_series(1, 1000) n;
SELECT min(encode(substr(key_data, 10, 16), 'hex') COLLATE "C"), max(encode(substr(key_data, 26, 16), 'hex') COLLATE "C")
FROM gist_page_items_bytea(get_raw_page('stored_ulid', 0));
DROP EXTENSION pageinspect;
