-- The parts of a ulid_flake.

CREATE FUNCTION ulid_flake_timestamp(
	id ulid_flake,
	epoch timestamptz DEFAULT '2024-01-01 00:00+00'
) RETURNS timestamptz
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_flake_timestamp(ulid_flake, timestamptz) IS
	'the time of a flake';

CREATE FUNCTION ulid_flake_randomness(
	id ulid_flake,
	scalable boolean DEFAULT false
) RETURNS integer
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_randomness(ulid_flake, boolean) IS
	'the 20 random bits of a flake, or the 15 of a scalable one';

CREATE FUNCTION ulid_flake_node(id ulid_flake) RETURNS integer
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_node(ulid_flake) IS
	'the node number of a scalable flake';

CREATE FUNCTION ulid_flake_from_parts(
	at timestamptz,
	randomness integer,
	node integer DEFAULT NULL,
	epoch timestamptz DEFAULT '2024-01-01 00:00+00'
) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_parts(timestamptz, integer, integer, timestamptz) IS
	'the flake with these parts; scalable if a node is given';

CREATE FUNCTION ulid_flake_lower_bound(
	at timestamptz,
	epoch timestamptz DEFAULT '2024-01-01 00:00+00'
) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_lower_bound(timestamptz, timestamptz) IS
	'the first flake of a millisecond';

CREATE FUNCTION ulid_flake_upper_bound(
	at timestamptz,
	epoch timestamptz DEFAULT '2024-01-01 00:00+00'
) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_upper_bound(timestamptz, timestamptz) IS
	'the last flake of a millisecond';
