-- The functions through which the planner calls us.
--
-- Dropping an index calls its options function, and DROP ... CASCADE drops the
-- newest objects first.  So that function is made before anything else.

CREATE FUNCTION ulid_btree_options(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_btree_options(internal) IS
	'loads the library when an index is opened; there are no options';

CREATE FUNCTION ulid_time_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_time_support(internal) IS
	'planner support for comparing an id with a time';

CREATE FUNCTION ulid_comparison_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'ulid_string_support' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_comparison_support(internal) IS
	'planner support for comparing a ulid with a string or a uuid';

CREATE FUNCTION ulid_flake_comparison_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_comparison_support(internal) IS
	'planner support for comparing a flake with a number';

CREATE FUNCTION ulid_range_sel(internal, oid, internal, integer)
	RETURNS double precision
	AS 'MODULE_PATHNAME' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_range_sel(internal, oid, internal, integer) IS
	'restriction selectivity of <, <=, > and >= on ids';
