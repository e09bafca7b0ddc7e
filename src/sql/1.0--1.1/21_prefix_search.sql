-- Search by the start of an id's text.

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
