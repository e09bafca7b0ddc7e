-- The private operators of ulid_string.  A B-tree or hash family needs operators
-- between every two of its types.
--
-- Any string is cast to ulid_string implicitly.  So if one of these shared its
-- name with another extension's operator on text, uses of that operator would
-- become ambiguous.  The names are therefore ones that no one else would choose.

-- A string against a string.

CREATE FUNCTION ulid_string_cmp(ulid_string, ulid_string) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid_string, ulid_string) IS
	'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_eq(ulid_string, ulid_string) IS
	'implementation of ~#=#~ operator';

CREATE OPERATOR pg_catalog.~#=#~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~#=#~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~#=#~ (ulid_string, ulid_string) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_lt(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_lt(ulid_string, ulid_string) IS
	'implementation of ~#<#~ operator';

CREATE OPERATOR pg_catalog.~#<#~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~#>#~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~#<#~ (ulid_string, ulid_string) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_le(ulid_string, ulid_string) IS
	'implementation of ~#<=#~ operator';

CREATE OPERATOR pg_catalog.~#<=#~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.~#>=#~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~#<=#~ (ulid_string, ulid_string) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_gt(ulid_string, ulid_string) IS
	'implementation of ~#>#~ operator';

CREATE OPERATOR pg_catalog.~#>#~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~#<#~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~#>#~ (ulid_string, ulid_string) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_ge(ulid_string, ulid_string) IS
	'implementation of ~#>=#~ operator';

CREATE OPERATOR pg_catalog.~#>=#~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~#<=#~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~#>=#~ (ulid_string, ulid_string) IS
	'compare the bits: >=';

-- A string against uuid.

CREATE FUNCTION ulid_string_cmp(ulid_string, uuid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid_string, uuid) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_eq(ulid_string, uuid) IS
	'implementation of ~#=#~ operator';

CREATE OPERATOR pg_catalog.~#=#~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~#=#~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~#=#~ (ulid_string, uuid) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_lt(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_lt(ulid_string, uuid) IS
	'implementation of ~#<#~ operator';

CREATE OPERATOR pg_catalog.~#<#~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~#>#~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~#<#~ (ulid_string, uuid) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_le(ulid_string, uuid) IS
	'implementation of ~#<=#~ operator';

CREATE OPERATOR pg_catalog.~#<=#~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.~#>=#~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~#<=#~ (ulid_string, uuid) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_gt(ulid_string, uuid) IS
	'implementation of ~#>#~ operator';

CREATE OPERATOR pg_catalog.~#>#~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~#<#~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~#>#~ (ulid_string, uuid) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_ge(ulid_string, uuid) IS
	'implementation of ~#>=#~ operator';

CREATE OPERATOR pg_catalog.~#>=#~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~#<=#~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~#>=#~ (ulid_string, uuid) IS
	'compare the bits: >=';

-- uuid against a string.

CREATE FUNCTION ulid_string_cmp(uuid, ulid_string) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(uuid, ulid_string) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_eq(uuid, ulid_string) IS
	'implementation of ~#=#~ operator';

CREATE OPERATOR pg_catalog.~#=#~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~#=#~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~#=#~ (uuid, ulid_string) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_lt(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_lt(uuid, ulid_string) IS
	'implementation of ~#<#~ operator';

CREATE OPERATOR pg_catalog.~#<#~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~#>#~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~#<#~ (uuid, ulid_string) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_le(uuid, ulid_string) IS
	'implementation of ~#<=#~ operator';

CREATE OPERATOR pg_catalog.~#<=#~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.~#>=#~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~#<=#~ (uuid, ulid_string) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_gt(uuid, ulid_string) IS
	'implementation of ~#>#~ operator';

CREATE OPERATOR pg_catalog.~#>#~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~#<#~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~#>#~ (uuid, ulid_string) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_ge(uuid, ulid_string) IS
	'implementation of ~#>=#~ operator';

CREATE OPERATOR pg_catalog.~#>=#~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~#<=#~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~#>=#~ (uuid, ulid_string) IS
	'compare the bits: >=';
