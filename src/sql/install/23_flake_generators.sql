-- The generators of ulid_flake.  Both advance one sequence for the whole server.

CREATE FUNCTION gen_ulid_flake(
	max_step integer DEFAULT 255,
	epoch timestamptz DEFAULT '2024-01-01 00:00+00'
) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_flake(integer, timestamptz) IS
	'a flake above the last from any backend of this server';

CREATE FUNCTION gen_ulid_flake_scalable(
	node integer DEFAULT NULL,
	max_step integer DEFAULT 255,
	epoch timestamptz DEFAULT '2024-01-01 00:00+00'
) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	VOLATILE PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_flake_scalable(integer, integer, timestamptz) IS
	'like gen_ulid_flake(), with a node number in the last five bits';
