-- ulid_flake against timestamptz.  These operators are in no family: the
-- planner rewrites them into bounds on the id.

CREATE FUNCTION ulid_flake_time_lt(id ulid_flake, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_flake_time_lt(ulid_flake, timestamptz) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid_flake, RIGHTARG = timestamptz, FUNCTION = ulid_flake_time_lt,
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid_flake, timestamptz) IS
	'compare the time of the id: <';

CREATE FUNCTION ulid_flake_time_le(id ulid_flake, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_flake_time_le(ulid_flake, timestamptz) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid_flake, RIGHTARG = timestamptz, FUNCTION = ulid_flake_time_le,
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid_flake, timestamptz) IS
	'compare the time of the id: <=';

CREATE FUNCTION ulid_flake_time_gt(id ulid_flake, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_flake_time_gt(ulid_flake, timestamptz) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid_flake, RIGHTARG = timestamptz, FUNCTION = ulid_flake_time_gt,
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid_flake, timestamptz) IS
	'compare the time of the id: >';

CREATE FUNCTION ulid_flake_time_ge(id ulid_flake, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_flake_time_ge(ulid_flake, timestamptz) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid_flake, RIGHTARG = timestamptz, FUNCTION = ulid_flake_time_ge,
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid_flake, timestamptz) IS
	'compare the time of the id: >=';

CREATE FUNCTION ulid_flake_time_bound(at timestamptz, after boolean, inclusive boolean)
	RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_time_bound(timestamptz, boolean, boolean) IS
	'for the planner: the nearest ulid_flake that passes a comparison with a time';

CREATE FUNCTION ulid_flake_time_bound(at timestamp, after boolean, inclusive boolean)
	RETURNS ulid_flake
	AS 'MODULE_PATHNAME', 'ulid_flake_timestamp_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_time_bound(timestamp, boolean, boolean) IS
	'for the planner: the nearest ulid_flake that passes a comparison with a time';

CREATE FUNCTION ulid_flake_time_bound(at date, after boolean, inclusive boolean)
	RETURNS ulid_flake
	AS 'MODULE_PATHNAME', 'ulid_flake_date_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_time_bound(date, boolean, boolean) IS
	'for the planner: the nearest ulid_flake that passes a comparison with a time';
