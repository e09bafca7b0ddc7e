-- The type ${type}, which is stored and sent like ${peer}.

CREATE TYPE ${type};

CREATE FUNCTION ${type}_in(input cstring) RETURNS ${type}
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ${type}_in(cstring) IS 'I/O';

CREATE FUNCTION ${type}_out(id ${type}) RETURNS cstring
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ${type}_out(${type}) IS 'I/O';

CREATE FUNCTION ${type}_recv(internal) RETURNS ${type}
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ${type}_recv(internal) IS 'I/O';

CREATE FUNCTION ${type}_send(id ${type}) RETURNS bytea
	AS '${send}' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ${type}_send(${type}) IS 'I/O';

CREATE TYPE ${type} (
	INPUT = ${type}_in,
	OUTPUT = ${type}_out,
	RECEIVE = ${type}_recv,
	SEND = ${type}_send,
	LIKE = ${peer}
);

CREATE FUNCTION ${type}_from_text(input text) RETURNS ${type}
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ${type}_from_text(text) IS 'read text as ${type}';

CREATE FUNCTION ${type}_is_valid(input text) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${type}_is_valid(text) IS
	'whether text can be read as ${type}';
