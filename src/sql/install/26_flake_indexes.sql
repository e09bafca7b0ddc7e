-- B-tree indexes, sorting and merge joins.

CREATE OPERATOR CLASS ulid_flake_ops DEFAULT FOR TYPE ulid_flake USING btree AS
	FUNCTION 1 ulid_flake_cmp(ulid_flake, ulid_flake),
	FUNCTION 2 btint8sortsupport(internal),
	FUNCTION 4 btequalimage(oid),
	FUNCTION 5 ulid_btree_options(internal),
	OPERATOR 1 < (ulid_flake, ulid_flake),
	OPERATOR 2 <= (ulid_flake, ulid_flake),
	OPERATOR 3 = (ulid_flake, ulid_flake),
	OPERATOR 4 >= (ulid_flake, ulid_flake),
	OPERATOR 5 > (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_ops USING btree ADD
	FUNCTION 1 ulid_flake_bigint_cmp(ulid_flake, bigint),
	OPERATOR 1 < (ulid_flake, bigint),
	OPERATOR 2 <= (ulid_flake, bigint),
	OPERATOR 3 = (ulid_flake, bigint),
	OPERATOR 4 >= (ulid_flake, bigint),
	OPERATOR 5 > (ulid_flake, bigint),
	FUNCTION 1 bigint_ulid_flake_cmp(bigint, ulid_flake),
	OPERATOR 1 < (bigint, ulid_flake),
	OPERATOR 2 <= (bigint, ulid_flake),
	OPERATOR 3 = (bigint, ulid_flake),
	OPERATOR 4 >= (bigint, ulid_flake),
	OPERATOR 5 > (bigint, ulid_flake),
	FUNCTION 1 ulid_flake_peer_cmp(bigint, bigint),
	FUNCTION 2 (bigint, bigint) btint8sortsupport(internal),
	OPERATOR 1 ~~<~~ (bigint, bigint),
	OPERATOR 2 ~~<=~~ (bigint, bigint),
	OPERATOR 3 ~=~ (bigint, bigint),
	OPERATOR 4 ~~>=~~ (bigint, bigint),
	OPERATOR 5 ~~>~~ (bigint, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_ops USING btree IS 'btree index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING btree IS
	'btree index on ulid_flake, searched by ulid_flake or bigint';

-- Skip scans.
DO $$
BEGIN
	IF pg_catalog.current_setting('server_version_num')::integer >= 180000 THEN
		ALTER OPERATOR FAMILY ulid_flake_ops USING btree ADD
			FUNCTION 6 (ulid_flake, ulid_flake) btint8skipsupport(internal);
	END IF;
END $$;

-- Hash indexes, joins and partitions.  The hash values are those of bigint.

CREATE FUNCTION ulid_flake_hash(id ulid_flake) RETURNS integer
	AS 'hashint8' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_hash(ulid_flake) IS 'hash';

CREATE FUNCTION ulid_flake_hash_extended(id ulid_flake, seed bigint) RETURNS bigint
	AS 'hashint8extended' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_hash_extended(ulid_flake, bigint) IS 'hash with a seed';

CREATE OPERATOR CLASS ulid_flake_ops DEFAULT FOR TYPE ulid_flake USING hash AS
	FUNCTION 1 ulid_flake_hash(ulid_flake),
	FUNCTION 2 ulid_flake_hash_extended(ulid_flake, bigint),
	OPERATOR 1 = (ulid_flake, ulid_flake);

COMMENT ON OPERATOR CLASS ulid_flake_ops USING hash IS 'hash index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING hash IS 'hash index on ulid_flake';

-- As with ulid and uuid, TimescaleDB needs the operators with a bigint to be in
-- a family of their own, and Citus needs the hash function for a bigint.

CREATE OPERATOR FAMILY ulid_flake_bigint_ops USING hash;
ALTER OPERATOR FAMILY ulid_flake_bigint_ops USING hash ADD
	FUNCTION 1 ulid_flake_hash(ulid_flake),
	FUNCTION 2 ulid_flake_hash_extended(ulid_flake, bigint),
	FUNCTION 1 hashint8(bigint),
	FUNCTION 2 hashint8extended(bigint, bigint),
	OPERATOR 1 = (ulid_flake, ulid_flake),
	OPERATOR 1 = (ulid_flake, bigint),
	OPERATOR 1 = (bigint, ulid_flake),
	OPERATOR 1 ~=~ (bigint, bigint);
COMMENT ON OPERATOR FAMILY ulid_flake_bigint_ops USING hash IS
	'hash join of ulid_flake and bigint';

CREATE FUNCTION ulid_flake_hash(id bigint) RETURNS integer
	AS 'hashint8' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_hash(bigint) IS 'hash, as of the equal flake';

-- BRIN indexes.

CREATE OPERATOR CLASS ulid_flake_minmax_ops DEFAULT FOR TYPE ulid_flake USING brin AS
	FUNCTION 1 brin_minmax_opcinfo(internal),
	FUNCTION 2 brin_minmax_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_minmax_consistent(internal, internal, internal),
	FUNCTION 4 brin_minmax_union(internal, internal, internal),
	OPERATOR 1 < (ulid_flake, ulid_flake),
	OPERATOR 2 <= (ulid_flake, ulid_flake),
	OPERATOR 3 = (ulid_flake, ulid_flake),
	OPERATOR 4 >= (ulid_flake, ulid_flake),
	OPERATOR 5 > (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_minmax_ops USING brin ADD
	OPERATOR 1 < (ulid_flake, bigint),
	OPERATOR 2 <= (ulid_flake, bigint),
	OPERATOR 3 = (ulid_flake, bigint),
	OPERATOR 4 >= (ulid_flake, bigint),
	OPERATOR 5 > (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_minmax_ops USING brin IS 'brin index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_minmax_ops USING brin IS
	'brin index on ulid_flake, searched by ulid_flake or bigint';

CREATE OPERATOR CLASS ulid_flake_minmax_multi_ops FOR TYPE ulid_flake USING brin AS
	FUNCTION 1 brin_minmax_multi_opcinfo(internal),
	FUNCTION 2 brin_minmax_multi_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_minmax_multi_consistent(internal, internal, internal, integer),
	FUNCTION 4 brin_minmax_multi_union(internal, internal, internal),
	FUNCTION 5 brin_minmax_multi_options(internal),
	FUNCTION 11 brin_minmax_multi_distance_int8(internal, internal),
	OPERATOR 1 < (ulid_flake, ulid_flake),
	OPERATOR 2 <= (ulid_flake, ulid_flake),
	OPERATOR 3 = (ulid_flake, ulid_flake),
	OPERATOR 4 >= (ulid_flake, ulid_flake),
	OPERATOR 5 > (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_minmax_multi_ops USING brin ADD
	OPERATOR 1 < (ulid_flake, bigint),
	OPERATOR 2 <= (ulid_flake, bigint),
	OPERATOR 3 = (ulid_flake, bigint),
	OPERATOR 4 >= (ulid_flake, bigint),
	OPERATOR 5 > (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_minmax_multi_ops USING brin IS 'brin index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_minmax_multi_ops USING brin IS
	'brin index on ulid_flake, searched by ulid_flake or bigint';

CREATE OPERATOR CLASS ulid_flake_bloom_ops FOR TYPE ulid_flake USING brin AS
	FUNCTION 1 brin_bloom_opcinfo(internal),
	FUNCTION 2 brin_bloom_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_bloom_consistent(internal, internal, internal, integer),
	FUNCTION 4 brin_bloom_union(internal, internal, internal),
	FUNCTION 5 brin_bloom_options(internal),
	FUNCTION 11 ulid_flake_hash(ulid_flake),
	OPERATOR 1 = (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_bloom_ops USING brin ADD
	OPERATOR 1 = (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_bloom_ops USING brin IS 'brin index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_bloom_ops USING brin IS
	'brin index on ulid_flake, searched by ulid_flake or bigint';
