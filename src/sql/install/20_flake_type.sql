-- The type ulid_flake, which is stored and sent like bigint.

CREATE TYPE ulid_flake;

CREATE FUNCTION ulid_flake_in(input cstring) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_in(cstring) IS 'I/O';

CREATE FUNCTION ulid_flake_out(id ulid_flake) RETURNS cstring
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_out(ulid_flake) IS 'I/O';

CREATE FUNCTION ulid_flake_recv(internal) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_recv(internal) IS 'I/O';

CREATE FUNCTION ulid_flake_send(id ulid_flake) RETURNS bytea
	AS 'int8send' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_send(ulid_flake) IS 'I/O';

CREATE TYPE ulid_flake (
	INPUT = ulid_flake_in,
	OUTPUT = ulid_flake_out,
	RECEIVE = ulid_flake_recv,
	SEND = ulid_flake_send,
	LIKE = bigint
);
COMMENT ON TYPE ulid_flake IS '64-bit id: milliseconds since an epoch, then 20 bits';

CREATE FUNCTION ulid_flake_from_text(input text) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_text(text) IS 'read text as ulid_flake';

CREATE FUNCTION ulid_flake_is_valid(input text) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_is_valid(text) IS
	'whether text can be read as ulid_flake';
