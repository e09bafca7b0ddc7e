-- Conversions to and from ulid.  Where pgx_ulid has a name for one, it has that
-- name here, so that its dumps restore.
--
-- None is implicit, since such a cast can change a query that has no id in it.
-- A string is compared with an id through the type ulid_string.

CREATE FUNCTION ulid_from_uuid(id uuid) RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_copy' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_from_uuid(uuid) IS 'the same 128 bits as a ulid';

CREATE FUNCTION ulid_to_uuid(id ulid) RETURNS uuid
	AS 'MODULE_PATHNAME', 'ulid_copy' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_to_uuid(ulid) IS 'the same 128 bits as a uuid';

-- Without a function, so that ALTER COLUMN ... TYPE rewrites no table.
CREATE CAST (uuid AS ulid) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (uuid AS ulid) IS 'the same 128 bits';
CREATE CAST (ulid AS uuid) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (ulid AS uuid) IS 'the same 128 bits';

CREATE FUNCTION ulid_from_bpchar(input character) RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_from_text' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_bpchar(character) IS 'read char(n) as ulid';

CREATE FUNCTION ulid_repair(input text) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_repair(text) IS
	'read text as ulid, with I and L as 1, O as 0 and hyphens dropped';

CREATE CAST (text AS ulid) WITH FUNCTION ulid_from_text(text) AS ASSIGNMENT;
COMMENT ON CAST (text AS ulid) IS 'read as ulid';
CREATE CAST (varchar AS ulid) WITH FUNCTION ulid_from_text(text) AS ASSIGNMENT;
COMMENT ON CAST (varchar AS ulid) IS 'read as ulid';

CREATE CAST (character AS ulid)
	WITH FUNCTION ulid_from_bpchar(character) AS ASSIGNMENT;
COMMENT ON CAST (character AS ulid) IS 'read as ulid';

CREATE FUNCTION ulid_from_bytea(bytes bytea) RETURNS ulid
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_bytea(bytea) IS 'the ulid with these 16 bytes';

CREATE FUNCTION ulid_to_bytea(id ulid) RETURNS bytea
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_to_bytea(ulid) IS 'the 16 bytes of a ulid';

CREATE CAST (bytea AS ulid) WITH FUNCTION ulid_from_bytea(bytea);
COMMENT ON CAST (bytea AS ulid) IS 'the same 16 bytes';
CREATE CAST (ulid AS bytea) WITH FUNCTION ulid_to_bytea(ulid);
COMMENT ON CAST (ulid AS bytea) IS 'the same 16 bytes';

CREATE FUNCTION ulid_to_timestamptz(id ulid) RETURNS timestamptz
	AS 'MODULE_PATHNAME', 'ulid_timestamp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ulid_to_timestamptz(ulid) IS 'the time of a ulid';

CREATE FUNCTION timestamptz_to_ulid(at timestamptz) RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_lower_bound' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION timestamptz_to_ulid(timestamptz) IS
	'the first ulid of a millisecond';

CREATE CAST (ulid AS timestamptz) WITH FUNCTION ulid_to_timestamptz(ulid);
COMMENT ON CAST (ulid AS timestamptz) IS 'its time';
CREATE CAST (timestamptz AS ulid)
	WITH FUNCTION timestamptz_to_ulid(timestamptz);
COMMENT ON CAST (timestamptz AS ulid) IS 'its lower bound';

CREATE FUNCTION ulid_to_timestamp(id ulid) RETURNS timestamp
	AS 'MODULE_PATHNAME', 'ulid_timestamp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_to_timestamp(ulid) IS 'the time of a ulid, in UTC';

CREATE FUNCTION timestamp_to_ulid(at timestamp) RETURNS ulid
	AS 'MODULE_PATHNAME', 'ulid_lower_bound' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION timestamp_to_ulid(timestamp) IS
	'the first ulid of a millisecond, in UTC';

CREATE CAST (ulid AS timestamp) WITH FUNCTION ulid_to_timestamp(ulid);
COMMENT ON CAST (ulid AS timestamp) IS 'its time, in UTC';
CREATE CAST (timestamp AS ulid) WITH FUNCTION timestamp_to_ulid(timestamp);
COMMENT ON CAST (timestamp AS ulid) IS 'its lower bound, in UTC';
