-- Prefixed ids, and search by the start of an id's text.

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

CREATE FUNCTION ulid_starts_with(id ulid, prefix text) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_starts_with(ulid, text) IS
	'whether the text of a ulid starts so, in any case';

CREATE FUNCTION ulid_prefix_bound(prefix text, last boolean) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_prefix_bound(text, boolean) IS
	'for the planner: the first or last ulid whose text starts so';
