-- Prefixed ids.

CREATE FUNCTION ulid_to_typeid(id ulid, prefix text) RETURNS text
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_typeid(ulid, text) IS
	'the TypeID with this prefix';

CREATE FUNCTION ulid_from_typeid(input text, prefix text DEFAULT NULL)
	RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_typeid(text, text) IS
	'the ulid in a TypeID, which must have the prefix if one is given';
