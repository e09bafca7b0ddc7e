-- From version 1.0 to 1.1.

\echo Use "ALTER EXTENSION ulid UPDATE TO '1.1'" to load this file. \quit

-- Like the install script, this runs as a superuser in a schema that may be
-- anyone's, so every reference is to an exact signature.

-- ULIDs that are also version 7 UUIDs.

CREATE FUNCTION gen_ulid_v7() RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION gen_ulid_v7() IS
	'a ulid that is a version 7 uuid, above the last from this backend';

CREATE FUNCTION gen_ulid_v7(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME', 'gen_ulid_v7_at' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_v7(timestamptz) IS
	'a ulid that is a version 7 uuid of the given time, with fresh random bits';

-- Prefixed ids.

CREATE FUNCTION ulid_to_typeid(id ulid, prefix text) RETURNS text
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_typeid(ulid, text) IS
	'the TypeID with this prefix';

CREATE FUNCTION ulid_from_typeid(input text, prefix text DEFAULT NULL)
	RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_typeid(text, text) IS
	'the ulid in a TypeID, which must have the prefix if one is given';

-- What TimescaleDB and Citus need to partition by the key.

CREATE FUNCTION ulid_partition_time(id ulid) RETURNS timestamptz
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_partition_time(ulid) IS
	'the middle of the millisecond of a ulid';

CREATE FUNCTION ulid_flake_from_timestamptz(at timestamptz) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_timestamptz(timestamptz) IS
	'the first flake of a millisecond, by the default epoch';

CREATE CAST (timestamptz AS ulid_flake)
	WITH FUNCTION ulid_flake_from_timestamptz(timestamptz);
COMMENT ON CAST (timestamptz AS ulid_flake) IS 'its lower bound';

-- Any test of an id's time is planned as bounds on the id.

ALTER FUNCTION ulid_timestamp(ulid) SUPPORT ulid_time_support;
ALTER FUNCTION ulid_to_timestamptz(ulid) SUPPORT ulid_time_support;
ALTER FUNCTION ulid_flake_timestamp(ulid_flake, timestamptz) SUPPORT ulid_time_support;
ALTER FUNCTION ulid_flake_to_timestamptz(ulid_flake) SUPPORT ulid_time_support;

CREATE FUNCTION ulid_time_bound(at timestamptz, after boolean, inclusive boolean)
	RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_time_bound(timestamptz, boolean, boolean) IS
	'for the planner: the nearest ulid that passes a comparison with a time';

CREATE FUNCTION ulid_time_bound(at timestamp, after boolean, inclusive boolean)
	RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_timestamp_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_time_bound(timestamp, boolean, boolean) IS
	'for the planner: the nearest ulid that passes a comparison with a time';

CREATE FUNCTION ulid_time_bound(at date, after boolean, inclusive boolean)
	RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_date_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_time_bound(date, boolean, boolean) IS
	'for the planner: the nearest ulid that passes a comparison with a time';

CREATE FUNCTION ulid_flake_time_bound(at timestamptz, after boolean, inclusive boolean)
	RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_time_bound(timestamptz, boolean, boolean) IS
	'for the planner: the nearest ulid_flake that passes a comparison with a time';

CREATE FUNCTION ulid_flake_time_bound(at timestamp, after boolean, inclusive boolean)
	RETURNS ulid_flake
	AS 'MODULE_PATHNAME', 'ulid_flake_timestamp_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_time_bound(timestamp, boolean, boolean) IS
	'for the planner: the nearest ulid_flake that passes a comparison with a time';

CREATE FUNCTION ulid_flake_time_bound(at date, after boolean, inclusive boolean)
	RETURNS ulid_flake
	AS 'MODULE_PATHNAME', 'ulid_flake_date_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_time_bound(date, boolean, boolean) IS
	'for the planner: the nearest ulid_flake that passes a comparison with a time';

-- Search by the start of an id's text.

CREATE FUNCTION ulid_starts_with(id ulid, prefix text) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_starts_with(ulid, text) IS
	'whether the text of a ulid starts so, in any case';

CREATE FUNCTION ulid_prefix_bound(prefix text, last boolean) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_prefix_bound(text, boolean) IS
	'for the planner: the first or last ulid whose text starts so';

-- An estimator that can interpolate between ids.

CREATE FUNCTION ulid_range_sel(internal, oid, internal, integer)
	RETURNS double precision
	AS 'MODULE_PATHNAME' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_range_sel(internal, oid, internal, integer) IS
	'restriction selectivity of <, <=, > and >= on ids';

ALTER OPERATOR pg_catalog.< (ulid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid, ulid) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid, uuid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid, uuid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid, uuid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid, uuid) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.~<~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.~<=~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.~>~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.~>=~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);

-- GiST indexes.  The strategy numbers are those that core's own classes give
-- these operators.  Both types share the functions that see only index keys.

CREATE FUNCTION ulid_gist_union(internal, internal) RETURNS bytea
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_union(internal, internal) IS 'GiST support';

CREATE FUNCTION ulid_gist_penalty(internal, internal, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_penalty(internal, internal, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_picksplit(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_picksplit(internal, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_same(bytea, bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_same(bytea, bytea, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_fetch(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_fetch(internal) IS 'GiST support';

CREATE FUNCTION ulid_gist_sortsupport(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_sortsupport(internal) IS 'GiST support';

CREATE FUNCTION ulid_gist_consistent(internal, ulid, smallint, oid, internal)
	RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_consistent(internal, ulid, smallint, oid, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_compress(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_compress(internal) IS 'GiST support';

CREATE OPERATOR CLASS ulid_ops DEFAULT FOR TYPE ulid USING gist AS
	STORAGE bytea,
	FUNCTION 1 ulid_gist_consistent(internal, ulid, smallint, oid, internal),
	FUNCTION 2 ulid_gist_union(internal, internal),
	FUNCTION 3 ulid_gist_compress(internal),
	FUNCTION 5 ulid_gist_penalty(internal, internal, internal),
	FUNCTION 6 ulid_gist_picksplit(internal, internal),
	FUNCTION 7 ulid_gist_same(bytea, bytea, internal),
	FUNCTION 9 ulid_gist_fetch(internal),
	FUNCTION 11 ulid_gist_sortsupport(internal),
	OPERATOR 18 = (ulid, ulid),
	OPERATOR 19 <> (ulid, ulid),
	OPERATOR 20 < (ulid, ulid),
	OPERATOR 21 <= (ulid, ulid),
	OPERATOR 22 > (ulid, ulid),
	OPERATOR 23 >= (ulid, ulid);

ALTER OPERATOR FAMILY ulid_ops USING gist ADD
	OPERATOR 18 = (ulid, uuid),
	OPERATOR 19 <> (ulid, uuid),
	OPERATOR 20 < (ulid, uuid),
	OPERATOR 21 <= (ulid, uuid),
	OPERATOR 22 > (ulid, uuid),
	OPERATOR 23 >= (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_ops USING gist IS 'gist index on ulid';
COMMENT ON OPERATOR FAMILY ulid_ops USING gist IS
	'gist index on ulid, searched by ulid or uuid';

CREATE FUNCTION ulid_flake_gist_consistent(internal, ulid_flake, smallint, oid, internal)
	RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gist_consistent(internal, ulid_flake, smallint, oid, internal) IS
	'GiST support';

CREATE FUNCTION ulid_flake_gist_compress(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gist_compress(internal) IS 'GiST support';

CREATE OPERATOR CLASS ulid_flake_ops DEFAULT FOR TYPE ulid_flake USING gist AS
	STORAGE bytea,
	FUNCTION 1 ulid_flake_gist_consistent(internal, ulid_flake, smallint, oid, internal),
	FUNCTION 2 ulid_gist_union(internal, internal),
	FUNCTION 3 ulid_flake_gist_compress(internal),
	FUNCTION 5 ulid_gist_penalty(internal, internal, internal),
	FUNCTION 6 ulid_gist_picksplit(internal, internal),
	FUNCTION 7 ulid_gist_same(bytea, bytea, internal),
	FUNCTION 9 ulid_gist_fetch(internal),
	FUNCTION 11 ulid_gist_sortsupport(internal),
	OPERATOR 18 = (ulid_flake, ulid_flake),
	OPERATOR 19 <> (ulid_flake, ulid_flake),
	OPERATOR 20 < (ulid_flake, ulid_flake),
	OPERATOR 21 <= (ulid_flake, ulid_flake),
	OPERATOR 22 > (ulid_flake, ulid_flake),
	OPERATOR 23 >= (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_ops USING gist ADD
	OPERATOR 18 = (ulid_flake, bigint),
	OPERATOR 19 <> (ulid_flake, bigint),
	OPERATOR 20 < (ulid_flake, bigint),
	OPERATOR 21 <= (ulid_flake, bigint),
	OPERATOR 22 > (ulid_flake, bigint),
	OPERATOR 23 >= (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_ops USING gist IS 'gist index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING gist IS
	'gist index on ulid_flake, searched by ulid_flake or bigint';

-- WITHOUT OVERLAPS and PERIOD ask which operator is equality.
DO $$
BEGIN
	IF pg_catalog.current_setting('server_version_num')::integer >= 180000 THEN
		ALTER OPERATOR FAMILY ulid_ops USING gist ADD
			FUNCTION 12 ("any", "any") gist_translate_cmptype_common(integer);
		ALTER OPERATOR FAMILY ulid_flake_ops USING gist ADD
			FUNCTION 12 ("any", "any") gist_translate_cmptype_common(integer);
	END IF;
END $$;

-- GIN indexes, with the B-tree's strategy numbers.

CREATE FUNCTION ulid_gin_extract_value(ulid, internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_extract_value(ulid, internal) IS
	'GIN support';

CREATE FUNCTION ulid_gin_extract_query(ulid, internal, smallint, internal, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_extract_query(ulid, internal, smallint, internal, internal) IS
	'GIN support';

CREATE FUNCTION ulid_gin_compare_partial(ulid, ulid, smallint, internal)
	RETURNS integer
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_compare_partial(ulid, ulid, smallint, internal) IS
	'GIN support';

CREATE FUNCTION ulid_gin_consistent(internal, smallint, ulid, integer, internal, internal, internal)
	RETURNS "char"
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_consistent(internal, smallint, ulid, integer, internal, internal, internal) IS
	'GIN support';

CREATE OPERATOR CLASS ulid_ops DEFAULT FOR TYPE ulid USING gin AS
	FUNCTION 1 ulid_cmp(ulid, ulid),
	FUNCTION 2 ulid_gin_extract_value(ulid, internal),
	FUNCTION 3 ulid_gin_extract_query(ulid, internal, smallint, internal, internal),
	FUNCTION 5 ulid_gin_compare_partial(ulid, ulid, smallint, internal),
	FUNCTION 6 ulid_gin_consistent(internal, smallint, ulid, integer, internal, internal, internal),
	OPERATOR 1 < (ulid, ulid),
	OPERATOR 2 <= (ulid, ulid),
	OPERATOR 3 = (ulid, ulid),
	OPERATOR 4 >= (ulid, ulid),
	OPERATOR 5 > (ulid, ulid);

ALTER OPERATOR FAMILY ulid_ops USING gin ADD
	OPERATOR 1 < (ulid, uuid),
	OPERATOR 2 <= (ulid, uuid),
	OPERATOR 3 = (ulid, uuid),
	OPERATOR 4 >= (ulid, uuid),
	OPERATOR 5 > (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_ops USING gin IS 'gin index on ulid';
COMMENT ON OPERATOR FAMILY ulid_ops USING gin IS
	'gin index on ulid, searched by ulid or uuid';

CREATE FUNCTION ulid_flake_gin_extract_value(ulid_flake, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'ulid_gin_extract_value' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_extract_value(ulid_flake, internal) IS
	'GIN support';

CREATE FUNCTION ulid_flake_gin_extract_query(ulid_flake, internal, smallint, internal, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_extract_query(ulid_flake, internal, smallint, internal, internal) IS
	'GIN support';

CREATE FUNCTION ulid_flake_gin_compare_partial(ulid_flake, ulid_flake, smallint, internal)
	RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_gin_compare_partial' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_compare_partial(ulid_flake, ulid_flake, smallint, internal) IS
	'GIN support';

CREATE FUNCTION ulid_flake_gin_consistent(internal, smallint, ulid_flake, integer, internal, internal, internal)
	RETURNS "char"
	AS 'MODULE_PATHNAME', 'ulid_gin_consistent' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_consistent(internal, smallint, ulid_flake, integer, internal, internal, internal) IS
	'GIN support';

CREATE OPERATOR CLASS ulid_flake_ops DEFAULT FOR TYPE ulid_flake USING gin AS
	FUNCTION 1 ulid_flake_cmp(ulid_flake, ulid_flake),
	FUNCTION 2 ulid_flake_gin_extract_value(ulid_flake, internal),
	FUNCTION 3 ulid_flake_gin_extract_query(ulid_flake, internal, smallint, internal, internal),
	FUNCTION 5 ulid_flake_gin_compare_partial(ulid_flake, ulid_flake, smallint, internal),
	FUNCTION 6 ulid_flake_gin_consistent(internal, smallint, ulid_flake, integer, internal, internal, internal),
	OPERATOR 1 < (ulid_flake, ulid_flake),
	OPERATOR 2 <= (ulid_flake, ulid_flake),
	OPERATOR 3 = (ulid_flake, ulid_flake),
	OPERATOR 4 >= (ulid_flake, ulid_flake),
	OPERATOR 5 > (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_ops USING gin ADD
	OPERATOR 1 < (ulid_flake, bigint),
	OPERATOR 2 <= (ulid_flake, bigint),
	OPERATOR 3 = (ulid_flake, bigint),
	OPERATOR 4 >= (ulid_flake, bigint),
	OPERATOR 5 > (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_ops USING gin IS 'gin index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING gin IS
	'gin index on ulid_flake, searched by ulid_flake or bigint';
