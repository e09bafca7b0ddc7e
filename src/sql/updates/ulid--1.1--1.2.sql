-- From version 1.1 to 1.2.

\echo Use "ALTER EXTENSION ulid UPDATE TO '1.2'" to load this file. \quit

-- Like the install script, this runs as a superuser in a schema that may be
-- anyone's, so every reference is to an exact signature.

-- Recognising and building version 7 UUIDs.

CREATE FUNCTION uuid_is_v7(id uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_uuid_is_v7' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_is_v7(uuid) IS
	'whether a uuid has version 7 and the variant of RFC 9562';

CREATE FUNCTION ulid_v7_from_parts(at timestamptz, randomness bytea) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_v7_from_parts(timestamptz, bytea) IS
	'the ulid with this time and these 10 bytes, marked as a version 7 uuid';

-- What the planner needs for a generated column and for a uuid column.

ALTER FUNCTION uuid_is_v7(uuid) SUPPORT ulid_time_support;

CREATE FUNCTION ulid_btree_options(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_btree_options(internal) IS
	'loads the library when an index is opened; there are no options';
