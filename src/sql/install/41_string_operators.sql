-- The public operators of ulid_string.  The planner turns each use of one into a
-- comparison of two ulids, except in a row comparison or with an array.

-- ulid against a string.

CREATE FUNCTION ulid_string_cmp(ulid, ulid_string) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid, ulid_string) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_eq(ulid, ulid_string) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (ulid, ulid_string) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_ne(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_ne(ulid, ulid_string) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (ulid, ulid_string) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_string_lt(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_lt(ulid, ulid_string) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid, ulid_string) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_le(ulid, ulid_string) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid, ulid_string) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_gt(ulid, ulid_string) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid, ulid_string) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_ge(ulid, ulid_string) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid, ulid_string) IS
	'compare the bits: >=';

-- A string against ulid.

CREATE FUNCTION ulid_string_cmp(ulid_string, ulid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid_string, ulid) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_eq(ulid_string, ulid) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (ulid_string, ulid) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_ne(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_ne(ulid_string, ulid) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (ulid_string, ulid) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_string_lt(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_lt(ulid_string, ulid) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid_string, ulid) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_le(ulid_string, ulid) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid_string, ulid) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_gt(ulid_string, ulid) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid_string, ulid) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_string_ge(ulid_string, ulid) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid_string, ulid) IS
	'compare the bits: >=';
