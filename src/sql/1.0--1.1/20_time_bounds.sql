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
