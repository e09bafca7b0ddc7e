-- How ulid compares, sorts and hashes.

CREATE FUNCTION ulid_sortsupport(internal) RETURNS void
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_sortsupport(internal) IS 'sort support';

CREATE FUNCTION ulid_time_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_time_support(internal) IS
	'planner support for comparing an id with a time';

-- "uuid op ulid" goes by private names such as ~=~.  A public uuid = ulid would
-- turn uuid_column = $1::varchar from an error into a sequential scan.
@set type=ulid peer=uuid reverse_mark=~
@set language=C library='MODULE_PATHNAME', symbol=ulid_ compare=ulid_cmp
@set sort=ulid_sortsupport skip=uuid_skipsupport
@set hash=uuid_hash hash_extended=uuid_hash_extended
@set distance=brin_minmax_multi_distance_uuid
@include key/ordering.sql
