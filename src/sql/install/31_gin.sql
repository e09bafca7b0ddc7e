-- GIN indexes, with the B-tree's strategy numbers.

CREATE FUNCTION ulid_gin_extract_value(ulid, internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_extract_value(ulid, internal) IS
	'GIN support';

CREATE FUNCTION ulid_gin_extract_query(ulid, internal, smallint, internal, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_extract_query(ulid, internal, smallint, internal, internal) IS
	'GIN support';

CREATE FUNCTION ulid_gin_compare_partial(ulid, ulid, smallint, internal)
	RETURNS integer
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_compare_partial(ulid, ulid, smallint, internal) IS
	'GIN support';

CREATE FUNCTION ulid_gin_consistent(internal, smallint, ulid, integer, internal, internal, internal)
	RETURNS "char"
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gin_consistent(internal, smallint, ulid, integer, internal, internal, internal) IS
	'GIN support';

CREATE OPERATOR CLASS ulid_ops DEFAULT FOR TYPE ulid USING gin AS
	FUNCTION 1 ulid_cmp(ulid, ulid),
	FUNCTION 2 ulid_gin_extract_value(ulid, internal),
	FUNCTION 3 ulid_gin_extract_query(ulid, internal, smallint, internal, internal),
	FUNCTION 5 ulid_gin_compare_partial(ulid, ulid, smallint, internal),
	FUNCTION 6 ulid_gin_consistent(internal, smallint, ulid, integer, internal, internal, internal),
	OPERATOR 1 < (ulid, ulid),
	OPERATOR 2 <= (ulid, ulid),
	OPERATOR 3 = (ulid, ulid),
	OPERATOR 4 >= (ulid, ulid),
	OPERATOR 5 > (ulid, ulid);

ALTER OPERATOR FAMILY ulid_ops USING gin ADD
	OPERATOR 1 < (ulid, uuid),
	OPERATOR 2 <= (ulid, uuid),
	OPERATOR 3 = (ulid, uuid),
	OPERATOR 4 >= (ulid, uuid),
	OPERATOR 5 > (ulid, uuid);

COMMENT ON OPERATOR CLASS ulid_ops USING gin IS 'gin index on ulid';
COMMENT ON OPERATOR FAMILY ulid_ops USING gin IS
	'gin index on ulid, searched by ulid or uuid';

CREATE FUNCTION ulid_flake_gin_extract_value(ulid_flake, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'ulid_gin_extract_value' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_extract_value(ulid_flake, internal) IS
	'GIN support';

CREATE FUNCTION ulid_flake_gin_extract_query(ulid_flake, internal, smallint, internal, internal)
	RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_extract_query(ulid_flake, internal, smallint, internal, internal) IS
	'GIN support';

CREATE FUNCTION ulid_flake_gin_compare_partial(ulid_flake, ulid_flake, smallint, internal)
	RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_gin_compare_partial' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_compare_partial(ulid_flake, ulid_flake, smallint, internal) IS
	'GIN support';

CREATE FUNCTION ulid_flake_gin_consistent(internal, smallint, ulid_flake, integer, internal, internal, internal)
	RETURNS "char"
	AS 'MODULE_PATHNAME', 'ulid_gin_consistent' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_gin_consistent(internal, smallint, ulid_flake, integer, internal, internal, internal) IS
	'GIN support';

CREATE OPERATOR CLASS ulid_flake_ops DEFAULT FOR TYPE ulid_flake USING gin AS
	FUNCTION 1 ulid_flake_cmp(ulid_flake, ulid_flake),
	FUNCTION 2 ulid_flake_gin_extract_value(ulid_flake, internal),
	FUNCTION 3 ulid_flake_gin_extract_query(ulid_flake, internal, smallint, internal, internal),
	FUNCTION 5 ulid_flake_gin_compare_partial(ulid_flake, ulid_flake, smallint, internal),
	FUNCTION 6 ulid_flake_gin_consistent(internal, smallint, ulid_flake, integer, internal, internal, internal),
	OPERATOR 1 < (ulid_flake, ulid_flake),
	OPERATOR 2 <= (ulid_flake, ulid_flake),
	OPERATOR 3 = (ulid_flake, ulid_flake),
	OPERATOR 4 >= (ulid_flake, ulid_flake),
	OPERATOR 5 > (ulid_flake, ulid_flake);

ALTER OPERATOR FAMILY ulid_flake_ops USING gin ADD
	OPERATOR 1 < (ulid_flake, bigint),
	OPERATOR 2 <= (ulid_flake, bigint),
	OPERATOR 3 = (ulid_flake, bigint),
	OPERATOR 4 >= (ulid_flake, bigint),
	OPERATOR 5 > (ulid_flake, bigint);

COMMENT ON OPERATOR CLASS ulid_flake_ops USING gin IS 'gin index on ulid_flake';
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING gin IS
	'gin index on ulid_flake, searched by ulid_flake or bigint';
