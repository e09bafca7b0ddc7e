-- Conversions to and from ulid_flake.  None is implicit: beside the operators
-- against bigint, that would make text_column = 1 legal everywhere.

CREATE FUNCTION ulid_flake_from_bigint(id bigint) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_bigint(bigint) IS
	'the flake with this value';

CREATE FUNCTION ulid_flake_from_integer(id integer) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_integer(integer) IS
	'the flake with this value';

CREATE FUNCTION ulid_flake_to_timestamptz(id ulid_flake) RETURNS timestamptz
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_flake_to_timestamptz(ulid_flake) IS
	'the time of a flake, by the default epoch';

CREATE CAST (ulid_flake AS bigint) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (ulid_flake AS bigint) IS 'the same value';

CREATE CAST (bigint AS ulid_flake)
	WITH FUNCTION ulid_flake_from_bigint(bigint) AS ASSIGNMENT;
COMMENT ON CAST (bigint AS ulid_flake) IS 'the same value';

CREATE CAST (integer AS ulid_flake)
	WITH FUNCTION ulid_flake_from_integer(integer) AS ASSIGNMENT;
COMMENT ON CAST (integer AS ulid_flake) IS 'the same value';

CREATE CAST (text AS ulid_flake)
	WITH FUNCTION ulid_flake_from_text(text) AS ASSIGNMENT;
COMMENT ON CAST (text AS ulid_flake) IS 'read as ulid_flake';

CREATE CAST (varchar AS ulid_flake)
	WITH FUNCTION ulid_flake_from_text(text) AS ASSIGNMENT;
COMMENT ON CAST (varchar AS ulid_flake) IS 'read as ulid_flake';

CREATE CAST (ulid_flake AS timestamptz)
	WITH FUNCTION ulid_flake_to_timestamptz(ulid_flake);
COMMENT ON CAST (ulid_flake AS timestamptz) IS 'its time';

CREATE FUNCTION ulid_flake_from_timestamptz(at timestamptz) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_timestamptz(timestamptz) IS
	'the first flake of a millisecond, by the default epoch';

CREATE CAST (timestamptz AS ulid_flake)
	WITH FUNCTION ulid_flake_from_timestamptz(timestamptz);
COMMENT ON CAST (timestamptz AS ulid_flake) IS 'its lower bound';

-- Citus finds no rows when it compares a distribution column with a parameter
-- that has no assignment cast to the column's type.  So a flake has such a cast
-- to and from every integer type.

CREATE FUNCTION ulid_flake_from_smallint(id smallint) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_smallint(smallint) IS
	'the flake with this value';

CREATE CAST (smallint AS ulid_flake)
	WITH FUNCTION ulid_flake_from_smallint(smallint) AS ASSIGNMENT;
COMMENT ON CAST (smallint AS ulid_flake) IS 'the same value';

CREATE FUNCTION ulid_flake_to_integer(id ulid_flake) RETURNS integer
	AS 'int84' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_to_integer(ulid_flake) IS
	'the value of a flake, if it fits';

CREATE CAST (ulid_flake AS integer)
	WITH FUNCTION ulid_flake_to_integer(ulid_flake) AS ASSIGNMENT;
COMMENT ON CAST (ulid_flake AS integer) IS 'the same value';

CREATE FUNCTION ulid_flake_to_smallint(id ulid_flake) RETURNS smallint
	AS 'int82' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_to_smallint(ulid_flake) IS
	'the value of a flake, if it fits';

CREATE CAST (ulid_flake AS smallint)
	WITH FUNCTION ulid_flake_to_smallint(ulid_flake) AS ASSIGNMENT;
COMMENT ON CAST (ulid_flake AS smallint) IS 'the same value';
