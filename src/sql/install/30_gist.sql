-- GiST indexes.  The strategy numbers are those that core's own classes give
-- these operators.  Both types share the functions that see only index keys.

CREATE FUNCTION ulid_gist_union(internal, internal) RETURNS bytea
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_union(internal, internal) IS 'GiST support';

CREATE FUNCTION ulid_gist_penalty(internal, internal, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_penalty(internal, internal, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_picksplit(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_picksplit(internal, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_same(bytea, bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_same(bytea, bytea, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_fetch(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_fetch(internal) IS 'GiST support';

CREATE FUNCTION ulid_gist_sortsupport(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_sortsupport(internal) IS 'GiST support';

CREATE FUNCTION ulid_gist_consistent(internal, ulid, smallint, oid, internal)
	RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_consistent(internal, ulid, smallint, oid, internal) IS
	'GiST support';

CREATE FUNCTION ulid_gist_compress(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gist_compress(internal) IS 'GiST support';

CREATE OPERATOR CLASS ulid_ops DEFAULT FOR TYPE ulid USING gist AS
	STORAGE bytea,
	FUNCTION 1 ulid_gist_consistent(internal, ulid, smallint, oid, internal),
	FUNCTION 2 ulid_gist_union(internal, internal),
	FUNCTION 3 ulid_gist_compress(internal),
	FUNCTION 5 ulid_gist_penalty(internal, internal, internal),
	FUNCTION 6 ulid_gist_picksplit(internal, internal),
	FUNCTION 7 ulid_gist_same(bytea, bytea, internal),
	FUNCTION 9 ulid_gist_fetch(internal),
	FUNCTION 11 ulid_gist_sortsupport(internal),
	OPERATOR 18 = (ulid, ulid),
	OPERATOR 19 <> (ulid, ulid),
	OPERATOR 20 < (ulid, ulid),
	OPERATOR 21 <= (ulid, ulid),
	OPERATOR 22 > (ulid, ulid),
	OPERATOR 23 >= (ulid, ulid);

ALTER OPERATOR FAMILY ulid_ops USING gist ADD
	OPERATOR 18 = (ulid, uuid),
	OPERATOR 19 <> (ulid, uuid),
	OPERATOR 20 < (ulid, uuid),
	OPERATOR 21 <= (ulid, uuid),
	OPERATOR 22 > (ulid, uuid),
	OPERATOR 23 >= (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_ops USING gist IS 'gist index on ulid';
COMMENT ON OPERATOR FAMILY ulid_ops USING gist IS
	'gist index on ulid, searched by ulid or uuid';

CREATE FUNCTION ulid_flake_gist_consistent(internal, ulid_flake, smallint, oid, internal)
	RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gist_consistent(internal, ulid_flake, smallint, oid, internal) IS
	'GiST support';

CREATE FUNCTION ulid_flake_gist_compress(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gist_compress(internal) IS 'GiST support';

CREATE OPERATOR CLASS ulid_flake_ops DEFAULT FOR TYPE ulid_flake USING gist AS
	STORAGE bytea,
	FUNCTION 1 ulid_flake_gist_consistent(internal, ulid_flake, smallint, oid, internal),
	FUNCTION 2 ulid_gist_union(internal, internal),
	FUNCTION 3 ulid_flake_gist_compress(internal),
	FUNCTION 5 ulid_gist_penalty(internal, internal, internal),
	FUNCTION 6 ulid_gist_picksplit(internal, internal),
	FUNCTION 7 ulid_gist_same(bytea, bytea, internal),
	FUNCTION 9 ulid_gist_fetch(internal),
	FUNCTION 11 ulid_gist_sortsupport(internal),
	OPERATOR 18 = (ulid_flake, ulid_flake),
	OPERATOR 19 <> (ulid_flake, ulid_flake),
	OPERATOR 20 < (ulid_flake, ulid_flake),
	OPERATOR 21 <= (ulid_flake, ulid_flake),
	OPERATOR 22 > (ulid_flake, ulid_flake),
	OPERATOR 23 >= (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_ops USING gist ADD
	OPERATOR 18 = (ulid_flake, bigint),
	OPERATOR 19 <> (ulid_flake, bigint),
	OPERATOR 20 < (ulid_flake, bigint),
	OPERATOR 21 <= (ulid_flake, bigint),
	OPERATOR 22 > (ulid_flake, bigint),
	OPERATOR 23 >= (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_ops USING gist IS 'gist index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING gist IS
	'gist index on ulid_flake, searched by ulid_flake or bigint';

-- WITHOUT OVERLAPS and PERIOD ask which operator is equality.
DO $$
BEGIN
	IF pg_catalog.current_setting('server_version_num')::integer >= 180000 THEN
		ALTER OPERATOR FAMILY ulid_ops USING gist ADD
			FUNCTION 12 ("any", "any") gist_translate_cmptype_common(integer);
		ALTER OPERATOR FAMILY ulid_flake_ops USING gist ADD
			FUNCTION 12 ("any", "any") gist_translate_cmptype_common(integer);
	END IF;
END $$;
