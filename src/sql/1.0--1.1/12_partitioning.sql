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
