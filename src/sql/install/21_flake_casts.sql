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
