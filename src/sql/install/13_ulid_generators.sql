-- The generators of ulid.  Those whose order is a backend's own are PARALLEL
-- RESTRICTED: each worker would keep a sequence of its own.

CREATE FUNCTION gen_ulid() RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid() IS 'a ulid with fresh random bits';

CREATE FUNCTION gen_ulid(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME', 'gen_ulid_at' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid(timestamptz) IS
	'a ulid of the given time, with fresh random bits';

CREATE FUNCTION gen_ulid_monotonic() RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION gen_ulid_monotonic() IS
	'a ulid above the last from this backend';

CREATE FUNCTION gen_ulid_monotonic(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME', 'gen_ulid_monotonic_at' LANGUAGE C
	VOLATILE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION gen_ulid_monotonic(timestamptz) IS
	'a ulid of the given time, rising while calls repeat the millisecond';

CREATE FUNCTION gen_ulid_monotonic_random(
	max_step bigint DEFAULT 4294967295
) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION gen_ulid_monotonic_random(bigint) IS
	'a ulid above the last from this backend, by a random step';

CREATE FUNCTION gen_ulid_monotonic_shared() RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_monotonic_shared() IS
	'a ulid above the last from any backend of this server';

CREATE FUNCTION gen_monotonic_ulid() RETURNS ulid
	AS 'MODULE_PATHNAME', 'gen_ulid_monotonic_shared' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_monotonic_ulid() IS
	'pgx_ulid''s name for gen_ulid_monotonic_shared()';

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
