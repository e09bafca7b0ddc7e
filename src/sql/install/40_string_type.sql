-- The type ulid_string, which is what a string becomes when it is compared with
-- an id.  Drivers send ids as text or varchar, and users never write this name.
--
-- It has the same 16 bytes as ulid.  Strings are cast to it implicitly, but its
-- only public operators have a ulid on the other side, and casts do not chain.
-- So a query that has no id in it never comes here.  Being a preferred string
-- type lets it win over a user's own implicit cast from varchar to uuid.

CREATE TYPE ulid_string;

CREATE FUNCTION ulid_string_in(input cstring) RETURNS ulid_string
	AS 'MODULE_PATHNAME', 'ulid_in' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_in(cstring) IS 'I/O';

CREATE FUNCTION ulid_string_out(id ulid_string) RETURNS cstring
	AS 'MODULE_PATHNAME', 'ulid_out' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_out(ulid_string) IS 'I/O';

CREATE FUNCTION ulid_string_recv(internal) RETURNS ulid_string
	AS 'MODULE_PATHNAME', 'ulid_recv' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_recv(internal) IS 'I/O';

CREATE FUNCTION ulid_string_send(id ulid_string) RETURNS bytea
	AS 'uuid_send' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_send(ulid_string) IS 'I/O';

CREATE TYPE ulid_string (
	INPUT = ulid_string_in,
	OUTPUT = ulid_string_out,
	RECEIVE = ulid_string_recv,
	SEND = ulid_string_send,
	LIKE = uuid,
	CATEGORY = 'S',
	PREFERRED = true
);
COMMENT ON TYPE ulid_string IS 'a string that is being compared with a ulid';

CREATE FUNCTION ulid_string_from_text(input text) RETURNS ulid_string
	AS 'MODULE_PATHNAME', 'ulid_from_text' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_from_text(text) IS 'read text as ulid';

CREATE CAST (text AS ulid_string)
	WITH FUNCTION ulid_string_from_text(text) AS IMPLICIT;
COMMENT ON CAST (text AS ulid_string) IS 'read as ulid';
CREATE CAST (varchar AS ulid_string)
	WITH FUNCTION ulid_string_from_text(text) AS IMPLICIT;
COMMENT ON CAST (varchar AS ulid_string) IS 'read as ulid';

CREATE CAST (ulid_string AS ulid) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (ulid_string AS ulid) IS 'the same 128 bits';
CREATE CAST (ulid_string AS uuid) WITHOUT FUNCTION;
COMMENT ON CAST (ulid_string AS uuid) IS 'the same 128 bits';

-- PostgreSQL could cast an array element by element.  But from the minor releases
-- of November 2026 on, it counts that as a possible leak, and "id = ANY ($1)"
-- would use no index under row-level security.  The cost is that of ten elements,
-- which is what the planner assumes an array to have.

CREATE FUNCTION ulid_strings_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_strings_support(internal) IS
	'planner support for reading an array of strings as ulids';

CREATE FUNCTION ulid_strings_from_text(input text[]) RETURNS ulid_string[]
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE COST 10 SUPPORT ulid_strings_support;
COMMENT ON FUNCTION ulid_strings_from_text(text[]) IS
	'read each element as ulid';

CREATE CAST (text[] AS ulid_string[])
	WITH FUNCTION ulid_strings_from_text(text[]) AS IMPLICIT;
COMMENT ON CAST (text[] AS ulid_string[]) IS 'read each element as ulid';

CREATE FUNCTION ulid_strings_from_text(input varchar[]) RETURNS ulid_string[]
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE COST 10 SUPPORT ulid_strings_support;
COMMENT ON FUNCTION ulid_strings_from_text(varchar[]) IS
	'read each element as ulid';

CREATE CAST (varchar[] AS ulid_string[])
	WITH FUNCTION ulid_strings_from_text(varchar[]) AS IMPLICIT;
COMMENT ON CAST (varchar[] AS ulid_string[]) IS 'read each element as ulid';
