-- B-tree indexes, sorting and merge joins.

CREATE FUNCTION ulid_sortsupport(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_sortsupport(internal) IS 'sort support';

CREATE OPERATOR CLASS ulid_ops DEFAULT FOR TYPE ulid USING btree AS
	FUNCTION 1 ulid_cmp(ulid, ulid),
	FUNCTION 2 ulid_sortsupport(internal),
	FUNCTION 4 btequalimage(oid),
	FUNCTION 5 ulid_btree_options(internal),
	OPERATOR 1 < (ulid, ulid),
	OPERATOR 2 <= (ulid, ulid),
	OPERATOR 3 = (ulid, ulid),
	OPERATOR 4 >= (ulid, ulid),
	OPERATOR 5 > (ulid, ulid);

ALTER OPERATOR FAMILY ulid_ops USING btree ADD
	FUNCTION 1 ulid_uuid_cmp(ulid, uuid),
	OPERATOR 1 < (ulid, uuid),
	OPERATOR 2 <= (ulid, uuid),
	OPERATOR 3 = (ulid, uuid),
	OPERATOR 4 >= (ulid, uuid),
	OPERATOR 5 > (ulid, uuid),
	FUNCTION 1 uuid_ulid_cmp(uuid, ulid),
	OPERATOR 1 ~~<~~ (uuid, ulid),
	OPERATOR 2 ~~<=~~ (uuid, ulid),
	OPERATOR 3 ~=~ (uuid, ulid),
	OPERATOR 4 ~~>=~~ (uuid, ulid),
	OPERATOR 5 ~~>~~ (uuid, ulid),
	FUNCTION 1 ulid_peer_cmp(uuid, uuid),
	FUNCTION 2 (uuid, uuid) ulid_sortsupport(internal),
	OPERATOR 1 ~~<~~ (uuid, uuid),
	OPERATOR 2 ~~<=~~ (uuid, uuid),
	OPERATOR 3 ~=~ (uuid, uuid),
	OPERATOR 4 ~~>=~~ (uuid, uuid),
	OPERATOR 5 ~~>~~ (uuid, uuid);

COMMENT ON OPERATOR CLASS ulid_ops USING btree IS 'btree index on ulid';
COMMENT ON OPERATOR FAMILY ulid_ops USING btree IS
	'btree index on ulid, searched by ulid or uuid';

-- Skip scans.
DO $$
BEGIN
	IF pg_catalog.current_setting('server_version_num')::integer >= 180000 THEN
		ALTER OPERATOR FAMILY ulid_ops USING btree ADD
			FUNCTION 6 (ulid, ulid) uuid_skipsupport(internal);
	END IF;
END $$;

-- Hash indexes, joins and partitions.  The hash values are those of uuid.

CREATE FUNCTION ulid_hash(id ulid) RETURNS integer
	AS 'uuid_hash' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_hash(ulid) IS 'hash';

CREATE FUNCTION ulid_hash_extended(id ulid, seed bigint) RETURNS bigint
	AS 'uuid_hash_extended' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_hash_extended(ulid, bigint) IS 'hash with a seed';

CREATE OPERATOR CLASS ulid_ops DEFAULT FOR TYPE ulid USING hash AS
	FUNCTION 1 ulid_hash(ulid),
	FUNCTION 2 ulid_hash_extended(ulid, bigint),
	OPERATOR 1 = (ulid, ulid);

COMMENT ON OPERATOR CLASS ulid_ops USING hash IS 'hash index on ulid';
COMMENT ON OPERATOR FAMILY ulid_ops USING hash IS
	'hash index on ulid, searched by ulid or a string';

-- The operators with a uuid have a hash family of their own, which joins use.
-- They must not be in ulid's default family.  TimescaleDB would then probe its
-- bloom filters for the uuid, with a hash function of its own, and miss rows.

CREATE OPERATOR FAMILY ulid_uuid_ops USING hash;
ALTER OPERATOR FAMILY ulid_uuid_ops USING hash ADD
	FUNCTION 1 ulid_hash(ulid),
	FUNCTION 2 ulid_hash_extended(ulid, bigint),
	FUNCTION 1 uuid_hash(uuid),
	FUNCTION 2 uuid_hash_extended(uuid, bigint),
	OPERATOR 1 = (ulid, ulid),
	OPERATOR 1 = (ulid, uuid),
	OPERATOR 1 ~=~ (uuid, ulid),
	OPERATOR 1 ~=~ (uuid, uuid);
COMMENT ON OPERATOR FAMILY ulid_uuid_ops USING hash IS
	'hash join of ulid and uuid';

-- Citus calls a table's hash function by name, on whatever its id is joined to.

CREATE FUNCTION ulid_hash(id uuid) RETURNS integer
	AS 'uuid_hash' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_hash(uuid) IS 'hash, as of the equal ulid';

-- BRIN indexes.

CREATE OPERATOR CLASS ulid_minmax_ops DEFAULT FOR TYPE ulid USING brin AS
	FUNCTION 1 brin_minmax_opcinfo(internal),
	FUNCTION 2 brin_minmax_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_minmax_consistent(internal, internal, internal),
	FUNCTION 4 brin_minmax_union(internal, internal, internal),
	OPERATOR 1 < (ulid, ulid),
	OPERATOR 2 <= (ulid, ulid),
	OPERATOR 3 = (ulid, ulid),
	OPERATOR 4 >= (ulid, ulid),
	OPERATOR 5 > (ulid, ulid);

ALTER OPERATOR FAMILY ulid_minmax_ops USING brin ADD
	OPERATOR 1 < (ulid, uuid),
	OPERATOR 2 <= (ulid, uuid),
	OPERATOR 3 = (ulid, uuid),
	OPERATOR 4 >= (ulid, uuid),
	OPERATOR 5 > (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_minmax_ops USING brin IS 'brin index on ulid';
COMMENT ON OPERATOR FAMILY ulid_minmax_ops USING brin IS
	'brin index on ulid, searched by ulid or uuid';

CREATE OPERATOR CLASS ulid_minmax_multi_ops FOR TYPE ulid USING brin AS
	FUNCTION 1 brin_minmax_multi_opcinfo(internal),
	FUNCTION 2 brin_minmax_multi_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_minmax_multi_consistent(internal, internal, internal, integer),
	FUNCTION 4 brin_minmax_multi_union(internal, internal, internal),
	FUNCTION 5 brin_minmax_multi_options(internal),
	FUNCTION 11 brin_minmax_multi_distance_uuid(internal, internal),
	OPERATOR 1 < (ulid, ulid),
	OPERATOR 2 <= (ulid, ulid),
	OPERATOR 3 = (ulid, ulid),
	OPERATOR 4 >= (ulid, ulid),
	OPERATOR 5 > (ulid, ulid);

ALTER OPERATOR FAMILY ulid_minmax_multi_ops USING brin ADD
	OPERATOR 1 < (ulid, uuid),
	OPERATOR 2 <= (ulid, uuid),
	OPERATOR 3 = (ulid, uuid),
	OPERATOR 4 >= (ulid, uuid),
	OPERATOR 5 > (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_minmax_multi_ops USING brin IS 'brin index on ulid';
COMMENT ON OPERATOR FAMILY ulid_minmax_multi_ops USING brin IS
	'brin index on ulid, searched by ulid or uuid';

CREATE OPERATOR CLASS ulid_bloom_ops FOR TYPE ulid USING brin AS
	FUNCTION 1 brin_bloom_opcinfo(internal),
	FUNCTION 2 brin_bloom_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_bloom_consistent(internal, internal, internal, integer),
	FUNCTION 4 brin_bloom_union(internal, internal, internal),
	FUNCTION 5 brin_bloom_options(internal),
	FUNCTION 11 ulid_hash(ulid),
	OPERATOR 1 = (ulid, ulid);

ALTER OPERATOR FAMILY ulid_bloom_ops USING brin ADD
	OPERATOR 1 = (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_bloom_ops USING brin IS 'brin index on ulid';
COMMENT ON OPERATOR FAMILY ulid_bloom_ops USING brin IS
	'brin index on ulid, searched by ulid or uuid';
