-- The parts of a ulid.

CREATE FUNCTION ulid_timestamp(id ulid) RETURNS timestamptz
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_timestamp(ulid) IS 'the time of a ulid';

CREATE FUNCTION ulid_unix_ms(id ulid) RETURNS bigint
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_unix_ms(ulid) IS
	'the time of a ulid in Unix milliseconds';

CREATE FUNCTION ulid_randomness(id ulid) RETURNS bytea
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_randomness(ulid) IS 'the 10 random bytes of a ulid';

CREATE FUNCTION ulid_from_parts(at timestamptz, randomness bytea) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_parts(timestamptz, bytea) IS
	'the ulid with this time and these 10 random bytes';

CREATE FUNCTION ulid_lower_bound(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_lower_bound(timestamptz) IS
	'the first ulid of a millisecond';

CREATE FUNCTION ulid_upper_bound(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_upper_bound(timestamptz) IS
	'the last ulid of a millisecond';

CREATE FUNCTION ulid_increment(id ulid) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_increment(ulid) IS
	'the next ulid in the same millisecond';

CREATE FUNCTION ulid_v7_from_parts(at timestamptz, randomness bytea) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_v7_from_parts(timestamptz, bytea) IS
	'the ulid with this time and these 10 bytes, marked as a version 7 uuid';

CREATE FUNCTION ulid_partition_time(id ulid) RETURNS timestamptz
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_partition_time(ulid) IS
	'the middle of the millisecond of a ulid';
