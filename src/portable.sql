-- The main functions of the ulid extension, in plain SQL over the uuid type,
-- for PostgreSQL 14 and later.  See docs/portable.md.
--
-- This file creates the functions in the first schema of the search_path, and
-- needs no privilege but CREATE there.  Loaded again, it replaces them in place,
-- so their signatures and their results must stay as they were released.
--
-- Any tool must be able to send it.  So it is one statement, and it has nothing
-- that a driver takes for a placeholder, even in a comment: no question mark, no
-- percent sign, and no name after a single colon.
--
-- The functions do not depend on the search_path afterwards.  Those written in
-- PL/pgSQL use only pg_catalog.  The others have SQL-standard bodies, whose
-- names are resolved once, and are single expressions that the planner inlines.
-- Names that begin with an underscore are internal.

DO $ulid_portable$
DECLARE
	here CONSTANT text := quote_ident(current_schema) || '.';
	signature text;
BEGIN

-- Only an earlier load of this file may be replaced.  In a schema without one, a
-- function of the same signature is the extension's or the user's.
IF to_regprocedure(here || '_ulid_time_hex(timestamptz)') IS NULL THEN
	FOREACH signature IN ARRAY ARRAY[
		'gen_ulid_v7()', 'gen_ulid_v7(timestamptz)', 'uuid_is_v7(uuid)',
		'ulid_lower_bound(timestamptz)', 'ulid_upper_bound(timestamptz)', 'ulid_timestamp(uuid)',
		'ulid_to_text(uuid)', 'ulid_from_text(text)', 'ulid_is_valid(text)',
		'ulid_to_typeid(uuid, text)', 'ulid_from_typeid(text, text)',
		'_ulid_add_prefix(text, text)', '_ulid_strip_prefix(text, text)']
	LOOP
		IF to_regprocedure(here || signature) IS NOT NULL THEN
			RAISE duplicate_function USING
				MESSAGE = concat('function ', here, signature, ' already exists'),
				HINT = 'Put a new schema first in the search_path, and load this file there.';
		END IF;
	END LOOP;
END IF;


-- Times

CREATE OR REPLACE FUNCTION _ulid_time_hex(at timestamptz) RETURNS text
	LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
	SET search_path = pg_catalog, pg_temp
AS $$
BEGIN
	IF at < '1970-01-01 00:00+00' OR at >= '10889-08-02 05:31:50.656+00' THEN
		RAISE datetime_field_overflow USING
			MESSAGE = concat('timestamp out of range for a ulid: "', at, '"'),
			DETAIL = 'It holds times from 1970-01-01 to 10889-08-02, in UTC.';
	END IF;
	-- extract() returns numeric, so this is exact.
	RETURN lpad(to_hex(floor(extract(epoch FROM at) * 4096000)::bigint), 15, '0');
END $$;
COMMENT ON FUNCTION _ulid_time_hex(timestamptz) IS
	'internal: 12 hexadecimal digits of Unix milliseconds, and 3 of their fraction';

CREATE OR REPLACE FUNCTION ulid_lower_bound(at timestamptz) RETURNS uuid
	IMMUTABLE STRICT PARALLEL SAFE
	RETURN rpad(left(_ulid_time_hex(at), 12), 32, '0')::uuid;
COMMENT ON FUNCTION ulid_lower_bound(timestamptz) IS 'the first id of a millisecond';

CREATE OR REPLACE FUNCTION ulid_upper_bound(at timestamptz) RETURNS uuid
	IMMUTABLE STRICT PARALLEL SAFE
	RETURN rpad(left(_ulid_time_hex(at), 12), 32, 'f')::uuid;
COMMENT ON FUNCTION ulid_upper_bound(timestamptz) IS 'the last id of a millisecond';

-- An interval is multiplied in floating point, which would round a late time.
-- So the 48 bits are taken as 32 and 16, and both products are exact.
CREATE OR REPLACE FUNCTION ulid_timestamp(id uuid) RETURNS timestamptz
	IMMUTABLE STRICT PARALLEL SAFE
	RETURN (timestamp '1970-01-01'
		+ ('x' || left(id::text, 8))::bit(32)::bigint * interval '65536 ms'
		+ ('x' || substr(id::text, 10, 4))::bit(16)::integer * interval '1 ms')
		AT TIME ZONE interval '0';
COMMENT ON FUNCTION ulid_timestamp(uuid) IS 'the time of a ulid or a version 7 uuid';


-- Version 7 UUIDs

-- The version digit goes between the milliseconds and their fraction.  The
-- second half of a version 4 UUID supplies the variant and 62 random bits.
CREATE OR REPLACE FUNCTION gen_ulid_v7(at timestamptz) RETURNS uuid
	VOLATILE STRICT PARALLEL SAFE
	RETURN (overlay(_ulid_time_hex(at) PLACING '7' FROM 13 FOR 0)
		|| right(gen_random_uuid()::text, 17))::uuid;
COMMENT ON FUNCTION gen_ulid_v7(timestamptz) IS
	'a version 7 uuid of the given time, with fresh random bits';

CREATE OR REPLACE FUNCTION gen_ulid_v7() RETURNS uuid
	VOLATILE STRICT PARALLEL SAFE
	RETURN gen_ulid_v7(clock_timestamp());
COMMENT ON FUNCTION gen_ulid_v7() IS 'a version 7 uuid of this microsecond';

-- The 15th character is the version, and the 20th begins with the variant.
-- The planner expects most rows to pass a test with <>, as they usually do.
CREATE OR REPLACE FUNCTION uuid_is_v7(id uuid) RETURNS boolean
	IMMUTABLE STRICT PARALLEL SAFE
	RETURN strpos('78 79 7a 7b', substr(id::text, 15, 1) || substr(id::text, 20, 1)) <> 0;
COMMENT ON FUNCTION uuid_is_v7(uuid) IS
	'whether a uuid has version 7 and the variant of RFC 9562';


-- ULID text

CREATE OR REPLACE FUNCTION ulid_to_text(id uuid) RETURNS text
	LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
	SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
	digits CONSTANT bytea := '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
	bits CONSTANT varbit := ('x' || encode(uuid_send(id), 'hex'))::varbit;
	result text := bits::bit(3)::integer::text;
	word integer;
BEGIN
	-- The first digit took 3 bits.  The other 25 take 5 each, and are written
	-- five at a time because every statement has a cost of its own.
	FOR start IN 4..128 BY 25 LOOP
		word := substring(bits FROM start FOR 25)::integer;
		result := result
			|| chr(get_byte(digits, word >> 20))
			|| chr(get_byte(digits, word >> 15 & 31))
			|| chr(get_byte(digits, word >> 10 & 31))
			|| chr(get_byte(digits, word >> 5 & 31))
			|| chr(get_byte(digits, word & 31));
	END LOOP;
	RETURN result;
END $$;
COMMENT ON FUNCTION ulid_to_text(uuid) IS 'the 26 characters of a ulid';

CREATE OR REPLACE FUNCTION ulid_from_text(input text) RETURNS uuid
	LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
	SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
	-- position() gives each digit its value, and 0 for the missing "0".
	digits CONSTANT bytea := '123456789ABCDEFGHJKMNPQRSTVWXYZ';
	trimmed CONSTANT text COLLATE "C" := btrim(input, E' \t\n\013\f\r');
	bytes bytea;
	bits varbit;
	valid integer;
BEGIN
	IF trimmed ~* '^[0-7][0-9A-HJKMNP-TV-Z]*$' AND length(trimmed) = 26 THEN
		bytes := upper(trimmed)::bytea;
		bits := position(substr(bytes, 1, 1) IN digits)::bit(3);
		FOR i IN 2..26 LOOP
			bits := bits || position(substr(bytes, i, 1) IN digits)::bit(5);
		END LOOP;
		-- varbit_send() writes a length of four bytes before the bits.
		RETURN encode(substr(varbit_send(bits), 5), 'hex')::uuid;
	ELSIF trimmed ~ E'^\\\\x[0-9A-Fa-f]{32}$' THEN
		RETURN substr(trimmed, 3)::uuid;
	ELSIF length(trimmed) >= 32 THEN
		RETURN trimmed::uuid;
	END IF;

	valid := length(substring(trimmed FROM '^[0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]*'));
	RAISE invalid_text_representation USING
		MESSAGE = concat('invalid input syntax for a ulid: "', trimmed, '"'),
		DETAIL = CASE
			WHEN valid < length(trimmed) THEN
				concat('The character at position ', valid + 1, ' is not a base32 digit.')
			WHEN valid <> 26 THEN concat('Expected 26 characters, found ', valid, '.')
			ELSE 'The value is above the largest ulid, 7ZZZZZZZZZZZZZZZZZZZZZZZZZ.' END;
END $$;
COMMENT ON FUNCTION ulid_from_text(text) IS 'read a ulid or a uuid';

-- This does not catch the errors of ulid_from_text(), because a function with
-- an EXCEPTION clause is not parallel safe.
CREATE OR REPLACE FUNCTION ulid_is_valid(input text) RETURNS boolean
	LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
	SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
	trimmed CONSTANT text COLLATE "C" := btrim(input, E' \t\n\013\f\r');
BEGIN
	RETURN (trimmed ~* '^[0-7][0-9A-HJKMNP-TV-Z]*$' AND length(trimmed) = 26)
		OR trimmed ~ E'^\\\\x[0-9A-Fa-f]{32}$'
		OR trimmed ~ '^([0-9A-Fa-f]{4}-{0,1}){7}[0-9A-Fa-f]{4}$'
		OR trimmed ~ '^[{]([0-9A-Fa-f]{4}-{0,1}){7}[0-9A-Fa-f]{4}[}]$';
END $$;
COMMENT ON FUNCTION ulid_is_valid(text) IS 'whether ulid_from_text() can read the text';


-- TypeIDs

CREATE OR REPLACE FUNCTION _ulid_add_prefix(digits text, prefix text) RETURNS text
	LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
	SET search_path = pg_catalog, pg_temp
AS $$
BEGIN
	IF prefix COLLATE "C" !~ '^([a-z]+(_+[a-z]+)*){0,1}$' OR length(prefix) > 63 THEN
		RAISE invalid_parameter_value USING
			MESSAGE = concat('invalid TypeID prefix: "', prefix, '"'),
			DETAIL = 'A prefix has up to 63 characters: a to z, and underscores between them.';
	END IF;
	RETURN ltrim(prefix || '_', '_') || lower(digits COLLATE "C");
END $$;
COMMENT ON FUNCTION _ulid_add_prefix(text, text) IS 'internal: ULID text as a TypeID';

CREATE OR REPLACE FUNCTION _ulid_strip_prefix(input text, prefix text) RETURNS text
	LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
	SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
	actual CONSTANT text COLLATE "C" := left(input, -27);
BEGIN
	IF input COLLATE "C" !~ '^([a-z]+(_+[a-z]+)*_){0,1}[0-7][0-9a-hjkmnp-tv-z]*$'
		OR length(split_part(input COLLATE "C", '_', -1)) <> 26 OR length(actual) > 63
	THEN
		RAISE invalid_text_representation USING
			MESSAGE = concat('invalid TypeID: "', input, '"'),
			DETAIL = 'Expected a prefix, "_" and a ulid, in lower case and with no white space.';
	ELSIF actual <> prefix COLLATE "C" THEN
		IF prefix COLLATE "C" !~ '^([a-z]+(_+[a-z]+)*){0,1}$' OR length(prefix) > 63 THEN
			RAISE invalid_parameter_value USING
				MESSAGE = concat('invalid TypeID prefix: "', prefix, '"'),
				DETAIL = 'A prefix has up to 63 characters: a to z, and underscores between them.';
		END IF;
		RAISE invalid_text_representation USING
			MESSAGE = concat('TypeID has prefix "', actual, '", expected "', prefix, '"');
	END IF;
	RETURN right(input, 26);
END $$;
COMMENT ON FUNCTION _ulid_strip_prefix(text, text) IS 'internal: the ULID text in a TypeID';

CREATE OR REPLACE FUNCTION ulid_to_typeid(id uuid, prefix text) RETURNS text
	IMMUTABLE STRICT PARALLEL SAFE
	RETURN _ulid_add_prefix(ulid_to_text(id), prefix);
COMMENT ON FUNCTION ulid_to_typeid(uuid, text) IS 'the TypeID with this prefix';

CREATE OR REPLACE FUNCTION ulid_from_typeid(input text, prefix text DEFAULT NULL) RETURNS uuid
	IMMUTABLE PARALLEL SAFE
	RETURN ulid_from_text(_ulid_strip_prefix(input, prefix));
COMMENT ON FUNCTION ulid_from_typeid(text, text) IS
	'the id in a TypeID, which must have the prefix if one is given';

END $ulid_portable$;
