-- The operators that bring uuid into ulid's families.
--
-- "uuid op ulid" goes by private names such as ~=~, none of which core has.  A
-- public uuid = ulid could change what uuid_column = $1 means, in any table.
--
-- A family with members against uuid also needs uuid op uuid.  Those are
-- private copies: with core's operators in our families, the planner stops
-- propagating equalities in queries that have nothing to do with us.

-- ulid against uuid.

CREATE FUNCTION ulid_uuid_cmp(ulid, uuid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_uuid_cmp(ulid, uuid) IS 'less-equal-greater';

CREATE FUNCTION ulid_uuid_eq(ulid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_comparison_support;
COMMENT ON FUNCTION ulid_uuid_eq(ulid, uuid) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_uuid_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~=~),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (ulid, uuid) IS
	'compare the bits: =';

CREATE FUNCTION ulid_uuid_ne(ulid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_uuid_ne(ulid, uuid) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_uuid_ne,
	COMMUTATOR = OPERATOR(pg_catalog.~<>~),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (ulid, uuid) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_uuid_lt(ulid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_uuid_lt(ulid, uuid) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_uuid_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid, uuid) IS
	'compare the bits: <';

CREATE FUNCTION ulid_uuid_le(ulid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_uuid_le(ulid, uuid) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_uuid_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid, uuid) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_uuid_gt(ulid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_uuid_gt(ulid, uuid) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_uuid_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid, uuid) IS
	'compare the bits: >';

CREATE FUNCTION ulid_uuid_ge(ulid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_uuid_ge(ulid, uuid) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_uuid_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid, uuid) IS
	'compare the bits: >=';

-- uuid against ulid.

CREATE FUNCTION uuid_ulid_cmp(uuid, ulid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_cmp(uuid, ulid) IS 'less-equal-greater';

CREATE FUNCTION uuid_ulid_eq(uuid, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_eq(uuid, ulid) IS
	'implementation of ~=~ operator';

CREATE OPERATOR pg_catalog.~=~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.~<>~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~=~ (uuid, ulid) IS
	'compare the bits: =';

CREATE FUNCTION uuid_ulid_ne(uuid, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_ne(uuid, ulid) IS
	'implementation of ~<>~ operator';

CREATE OPERATOR pg_catalog.~<>~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.~=~),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.~<>~ (uuid, ulid) IS
	'compare the bits: <>';

CREATE FUNCTION uuid_ulid_lt(uuid, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_lt(uuid, ulid) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (uuid, ulid) IS
	'compare the bits: <';

CREATE FUNCTION uuid_ulid_le(uuid, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_le(uuid, ulid) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (uuid, ulid) IS
	'compare the bits: <=';

CREATE FUNCTION uuid_ulid_gt(uuid, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_gt(uuid, ulid) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (uuid, ulid) IS
	'compare the bits: >';

CREATE FUNCTION uuid_ulid_ge(uuid, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION uuid_ulid_ge(uuid, ulid) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (uuid, ulid) IS
	'compare the bits: >=';

-- uuid against uuid.

CREATE FUNCTION ulid_peer_cmp(uuid, uuid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_cmp(uuid, uuid) IS 'less-equal-greater';

CREATE FUNCTION ulid_peer_eq(uuid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_eq(uuid, uuid) IS
	'implementation of ~=~ operator';

CREATE OPERATOR pg_catalog.~=~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~=~),
	NEGATOR = OPERATOR(pg_catalog.~<>~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~=~ (uuid, uuid) IS
	'compare the bits: =';

CREATE FUNCTION ulid_peer_ne(uuid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_ne(uuid, uuid) IS
	'implementation of ~<>~ operator';

CREATE OPERATOR pg_catalog.~<>~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_ne,
	COMMUTATOR = OPERATOR(pg_catalog.~<>~),
	NEGATOR = OPERATOR(pg_catalog.~=~),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.~<>~ (uuid, uuid) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_peer_lt(uuid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_lt(uuid, uuid) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	NEGATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (uuid, uuid) IS
	'compare the bits: <';

CREATE FUNCTION ulid_peer_le(uuid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_le(uuid, uuid) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	NEGATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (uuid, uuid) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_peer_gt(uuid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_gt(uuid, uuid) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	NEGATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (uuid, uuid) IS
	'compare the bits: >';

CREATE FUNCTION ulid_peer_ge(uuid, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_peer_ge(uuid, uuid) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	NEGATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (uuid, uuid) IS
	'compare the bits: >=';
