-- ULIDs that are also version 7 UUIDs.

CREATE FUNCTION gen_ulid_v7() RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION gen_ulid_v7() IS
	'a ulid that is a version 7 uuid, above the last from this backend';

CREATE FUNCTION gen_ulid_v7(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME', 'gen_ulid_v7_at' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_v7(timestamptz) IS
	'a ulid that is a version 7 uuid of the given time, with fresh random bits';
