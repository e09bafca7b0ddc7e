-- ulid against timestamptz.  These operators are in no family: the
-- planner rewrites them into bounds on the id.

CREATE FUNCTION ulid_time_lt(id ulid, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_time_lt(ulid, timestamptz) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_time_lt,
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid, timestamptz) IS
	'compare the time of the id: <';

CREATE FUNCTION ulid_time_le(id ulid, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_time_le(ulid, timestamptz) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_time_le,
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid, timestamptz) IS
	'compare the time of the id: <=';

CREATE FUNCTION ulid_time_gt(id ulid, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_time_gt(ulid, timestamptz) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_time_gt,
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid, timestamptz) IS
	'compare the time of the id: >';

CREATE FUNCTION ulid_time_ge(id ulid, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_time_ge(ulid, timestamptz) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_time_ge,
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid, timestamptz) IS
	'compare the time of the id: >=';

CREATE FUNCTION ulid_time_bound(at timestamptz, after boolean, inclusive boolean)
	RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_time_bound(timestamptz, boolean, boolean) IS
	'for the planner: the nearest ulid that passes a comparison with a time';

CREATE FUNCTION ulid_time_bound(at timestamp, after boolean, inclusive boolean)
	RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_timestamp_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_time_bound(timestamp, boolean, boolean) IS
	'for the planner: the nearest ulid that passes a comparison with a time';

CREATE FUNCTION ulid_time_bound(at date, after boolean, inclusive boolean)
	RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_date_bound' LANGUAGE C
	STABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_time_bound(date, boolean, boolean) IS
	'for the planner: the nearest ulid that passes a comparison with a time';
