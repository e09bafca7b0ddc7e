-- The operators that bring bigint into ulid_flake's families.  As with uuid,
-- bigint op bigint are private copies.

-- ulid_flake against bigint.

CREATE FUNCTION ulid_flake_bigint_cmp(ulid_flake, bigint) RETURNS integer
	AS 'btint8cmp' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_bigint_cmp(ulid_flake, bigint) IS 'less-equal-greater';

CREATE FUNCTION ulid_flake_bigint_eq(ulid_flake, bigint) RETURNS boolean
	AS 'int8eq' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_flake_comparison_support;
COMMENT ON FUNCTION ulid_flake_bigint_eq(ulid_flake, bigint) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = ulid_flake, RIGHTARG = bigint, FUNCTION = ulid_flake_bigint_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (ulid_flake, bigint) IS
	'compare the bits: =';

CREATE FUNCTION ulid_flake_bigint_ne(ulid_flake, bigint) RETURNS boolean
	AS 'int8ne' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_bigint_ne(ulid_flake, bigint) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = ulid_flake, RIGHTARG = bigint, FUNCTION = ulid_flake_bigint_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (ulid_flake, bigint) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_flake_bigint_lt(ulid_flake, bigint) RETURNS boolean
	AS 'int8lt' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_bigint_lt(ulid_flake, bigint) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid_flake, RIGHTARG = bigint, FUNCTION = ulid_flake_bigint_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid_flake, bigint) IS
	'compare the bits: <';

CREATE FUNCTION ulid_flake_bigint_le(ulid_flake, bigint) RETURNS boolean
	AS 'int8le' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_bigint_le(ulid_flake, bigint) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid_flake, RIGHTARG = bigint, FUNCTION = ulid_flake_bigint_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid_flake, bigint) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_flake_bigint_gt(ulid_flake, bigint) RETURNS boolean
	AS 'int8gt' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_bigint_gt(ulid_flake, bigint) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid_flake, RIGHTARG = bigint, FUNCTION = ulid_flake_bigint_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid_flake, bigint) IS
	'compare the bits: >';

CREATE FUNCTION ulid_flake_bigint_ge(ulid_flake, bigint) RETURNS boolean
	AS 'int8ge' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_bigint_ge(ulid_flake, bigint) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid_flake, RIGHTARG = bigint, FUNCTION = ulid_flake_bigint_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid_flake, bigint) IS
	'compare the bits: >=';

-- bigint against ulid_flake.

CREATE FUNCTION bigint_ulid_flake_cmp(bigint, ulid_flake) RETURNS integer
	AS 'btint8cmp' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION bigint_ulid_flake_cmp(bigint, ulid_flake) IS 'less-equal-greater';

CREATE FUNCTION bigint_ulid_flake_eq(bigint, ulid_flake) RETURNS boolean
	AS 'int8eq' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_flake_comparison_support;
COMMENT ON FUNCTION bigint_ulid_flake_eq(bigint, ulid_flake) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = bigint, RIGHTARG = ulid_flake, FUNCTION = bigint_ulid_flake_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (bigint, ulid_flake) IS
	'compare the bits: =';

CREATE FUNCTION bigint_ulid_flake_ne(bigint, ulid_flake) RETURNS boolean
	AS 'int8ne' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION bigint_ulid_flake_ne(bigint, ulid_flake) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = bigint, RIGHTARG = ulid_flake, FUNCTION = bigint_ulid_flake_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (bigint, ulid_flake) IS
	'compare the bits: <>';

CREATE FUNCTION bigint_ulid_flake_lt(bigint, ulid_flake) RETURNS boolean
	AS 'int8lt' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION bigint_ulid_flake_lt(bigint, ulid_flake) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = bigint, RIGHTARG = ulid_flake, FUNCTION = bigint_ulid_flake_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (bigint, ulid_flake) IS
	'compare the bits: <';

CREATE FUNCTION bigint_ulid_flake_le(bigint, ulid_flake) RETURNS boolean
	AS 'int8le' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION bigint_ulid_flake_le(bigint, ulid_flake) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = bigint, RIGHTARG = ulid_flake, FUNCTION = bigint_ulid_flake_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (bigint, ulid_flake) IS
	'compare the bits: <=';

CREATE FUNCTION bigint_ulid_flake_gt(bigint, ulid_flake) RETURNS boolean
	AS 'int8gt' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION bigint_ulid_flake_gt(bigint, ulid_flake) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = bigint, RIGHTARG = ulid_flake, FUNCTION = bigint_ulid_flake_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (bigint, ulid_flake) IS
	'compare the bits: >';

CREATE FUNCTION bigint_ulid_flake_ge(bigint, ulid_flake) RETURNS boolean
	AS 'int8ge' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION bigint_ulid_flake_ge(bigint, ulid_flake) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = bigint, RIGHTARG = ulid_flake, FUNCTION = bigint_ulid_flake_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (bigint, ulid_flake) IS
	'compare the bits: >=';

-- bigint against bigint.

CREATE FUNCTION ulid_flake_peer_cmp(bigint, bigint) RETURNS integer
	AS 'btint8cmp' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_cmp(bigint, bigint) IS 'less-equal-greater';

CREATE FUNCTION ulid_flake_peer_eq(bigint, bigint) RETURNS boolean
	AS 'int8eq' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_eq(bigint, bigint) IS
	'implementation of ~=~ operator';

CREATE OPERATOR pg_catalog.~=~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~=~),
	NEGATOR = OPERATOR(pg_catalog.~<>~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~=~ (bigint, bigint) IS
	'compare the bits: =';

CREATE FUNCTION ulid_flake_peer_ne(bigint, bigint) RETURNS boolean
	AS 'int8ne' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_ne(bigint, bigint) IS
	'implementation of ~<>~ operator';

CREATE OPERATOR pg_catalog.~<>~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_ne,
	COMMUTATOR = OPERATOR(pg_catalog.~<>~),
	NEGATOR = OPERATOR(pg_catalog.~=~),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.~<>~ (bigint, bigint) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_flake_peer_lt(bigint, bigint) RETURNS boolean
	AS 'int8lt' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_lt(bigint, bigint) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	NEGATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (bigint, bigint) IS
	'compare the bits: <';

CREATE FUNCTION ulid_flake_peer_le(bigint, bigint) RETURNS boolean
	AS 'int8le' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_le(bigint, bigint) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	NEGATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (bigint, bigint) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_flake_peer_gt(bigint, bigint) RETURNS boolean
	AS 'int8gt' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_gt(bigint, bigint) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	NEGATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (bigint, bigint) IS
	'compare the bits: >';

CREATE FUNCTION ulid_flake_peer_ge(bigint, bigint) RETURNS boolean
	AS 'int8ge' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_peer_ge(bigint, bigint) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	NEGATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (bigint, bigint) IS
	'compare the bits: >=';
