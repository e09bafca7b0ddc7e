-- Time-based UUIDs.

CREATE FUNCTION gen_uuid_v1() RETURNS uuid
	AS 'MODULE_PATHNAME', 'ulid_gen_uuid_v1' LANGUAGE C
	VOLATILE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION gen_uuid_v1() IS
	'a version 1 uuid, later than the last from this backend';

CREATE FUNCTION uuid_v1_timestamp(id uuid) RETURNS timestamptz
	AS 'MODULE_PATHNAME', 'ulid_uuid_v1_timestamp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_v1_timestamp(uuid) IS
	'the time of a version 1 uuid; NULL for another version';

CREATE FUNCTION uuid_to_bytes(id uuid, byte_order text) RETURNS bytea
	AS 'MODULE_PATHNAME', 'ulid_uuid_to_bytes' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_to_bytes(uuid, text) IS
	'the bytes of a uuid in standard, dense or guid order';

CREATE FUNCTION uuid_from_bytes(bytes bytea, byte_order text) RETURNS uuid
	AS 'MODULE_PATHNAME', 'ulid_uuid_from_bytes' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_from_bytes(bytea, text) IS
	'the uuid with these bytes in standard, dense or guid order';

CREATE FUNCTION uuid_infer(bytes bytea, prefer text DEFAULT NULL) RETURNS uuid
	AS 'MODULE_PATHNAME', 'ulid_uuid_infer' LANGUAGE C
	STABLE PARALLEL SAFE;
COMMENT ON FUNCTION uuid_infer(bytea, text) IS
	'the uuid with these bytes, guessing between standard and dense order';

CREATE FUNCTION uuid_format(id uuid, style text) RETURNS text
	AS 'MODULE_PATHNAME', 'ulid_uuid_format' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_format(uuid, text) IS
	'a uuid as canonical, hex, braced, urn or dense text';

CREATE FUNCTION uuid_parse(input text) RETURNS uuid
	AS 'MODULE_PATHNAME', 'ulid_uuid_parse' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_parse(text) IS 'read any style of uuid_format()';

CREATE FUNCTION ulid_from_uuid_v1(id uuid) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_uuid_v1(uuid) IS
	'a ulid with the time and all other bits of a version 1 uuid';

CREATE FUNCTION ulid_to_uuid_v1(id ulid) RETURNS uuid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_uuid_v1(ulid) IS
	'the inverse of ulid_from_uuid_v1()';

CREATE FUNCTION uuid_is_v7(id uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_uuid_is_v7' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION uuid_is_v7(uuid) IS
	'whether a uuid has version 7 and the variant of RFC 9562';
