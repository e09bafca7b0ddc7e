-- min() and max() of ulid_flake.

CREATE FUNCTION ulid_flake_smaller(ulid_flake, ulid_flake) RETURNS ulid_flake
	AS 'int8smaller' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_smaller(ulid_flake, ulid_flake) IS 'smaller of two';

CREATE AGGREGATE min(id ulid_flake) (
	SFUNC = ulid_flake_smaller,
	STYPE = ulid_flake,
	COMBINEFUNC = ulid_flake_smaller,
	SORTOP = OPERATOR(pg_catalog.<),
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE min(ulid_flake) IS 'minimum of all ulid_flake values';

CREATE FUNCTION ulid_flake_larger(ulid_flake, ulid_flake) RETURNS ulid_flake
	AS 'int8larger' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_larger(ulid_flake, ulid_flake) IS 'larger of two';

CREATE AGGREGATE max(id ulid_flake) (
	SFUNC = ulid_flake_larger,
	STYPE = ulid_flake,
	COMBINEFUNC = ulid_flake_larger,
	SORTOP = OPERATOR(pg_catalog.>),
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE max(ulid_flake) IS 'maximum of all ulid_flake values';
