-- From version 2.0 to 3.0.

\echo Use "ALTER EXTENSION ulid UPDATE TO '3.0'" to load this file. \quit

-- Like the install script, this runs as a superuser in a schema that may be
-- anyone's, so every reference is to an exact signature.

-- The string type's private operators get names that no other extension uses.
-- No command renames an operator.  Dropping and creating them would change their
-- OIDs, which foreign keys record without any dependency.

UPDATE pg_catalog.pg_operator SET oprname = '~#=#~'
WHERE oid = ANY (ARRAY[
	'pg_catalog.~=~(ulid_string, ulid_string)',
	'pg_catalog.~=~(ulid_string, uuid)',
	'pg_catalog.~=~(uuid, ulid_string)']::regoperator[]::oid[]);
COMMENT ON FUNCTION ulid_string_eq(ulid_string, ulid_string) IS
	'implementation of ~#=#~ operator';
COMMENT ON FUNCTION ulid_string_eq(ulid_string, uuid) IS
	'implementation of ~#=#~ operator';
COMMENT ON FUNCTION ulid_string_eq(uuid, ulid_string) IS
	'implementation of ~#=#~ operator';

UPDATE pg_catalog.pg_operator SET oprname = '~#<#~'
WHERE oid = ANY (ARRAY[
	'pg_catalog.~~<~~(ulid_string, ulid_string)',
	'pg_catalog.~~<~~(ulid_string, uuid)',
	'pg_catalog.~~<~~(uuid, ulid_string)']::regoperator[]::oid[]);
COMMENT ON FUNCTION ulid_string_lt(ulid_string, ulid_string) IS
	'implementation of ~#<#~ operator';
COMMENT ON FUNCTION ulid_string_lt(ulid_string, uuid) IS
	'implementation of ~#<#~ operator';
COMMENT ON FUNCTION ulid_string_lt(uuid, ulid_string) IS
	'implementation of ~#<#~ operator';

UPDATE pg_catalog.pg_operator SET oprname = '~#<=#~'
WHERE oid = ANY (ARRAY[
	'pg_catalog.~~<=~~(ulid_string, ulid_string)',
	'pg_catalog.~~<=~~(ulid_string, uuid)',
	'pg_catalog.~~<=~~(uuid, ulid_string)']::regoperator[]::oid[]);
COMMENT ON FUNCTION ulid_string_le(ulid_string, ulid_string) IS
	'implementation of ~#<=#~ operator';
COMMENT ON FUNCTION ulid_string_le(ulid_string, uuid) IS
	'implementation of ~#<=#~ operator';
COMMENT ON FUNCTION ulid_string_le(uuid, ulid_string) IS
	'implementation of ~#<=#~ operator';

UPDATE pg_catalog.pg_operator SET oprname = '~#>#~'
WHERE oid = ANY (ARRAY[
	'pg_catalog.~~>~~(ulid_string, ulid_string)',
	'pg_catalog.~~>~~(ulid_string, uuid)',
	'pg_catalog.~~>~~(uuid, ulid_string)']::regoperator[]::oid[]);
COMMENT ON FUNCTION ulid_string_gt(ulid_string, ulid_string) IS
	'implementation of ~#>#~ operator';
COMMENT ON FUNCTION ulid_string_gt(ulid_string, uuid) IS
	'implementation of ~#>#~ operator';
COMMENT ON FUNCTION ulid_string_gt(uuid, ulid_string) IS
	'implementation of ~#>#~ operator';

UPDATE pg_catalog.pg_operator SET oprname = '~#>=#~'
WHERE oid = ANY (ARRAY[
	'pg_catalog.~~>=~~(ulid_string, ulid_string)',
	'pg_catalog.~~>=~~(ulid_string, uuid)',
	'pg_catalog.~~>=~~(uuid, ulid_string)']::regoperator[]::oid[]);
COMMENT ON FUNCTION ulid_string_ge(ulid_string, ulid_string) IS
	'implementation of ~#>=#~ operator';
COMMENT ON FUNCTION ulid_string_ge(ulid_string, uuid) IS
	'implementation of ~#>=#~ operator';
COMMENT ON FUNCTION ulid_string_ge(uuid, ulid_string) IS
	'implementation of ~#>=#~ operator';

-- Citus calls a table's hash function by name, on whatever its id is joined to.

ALTER FUNCTION ulid_string_hash(ulid_string) RENAME TO ulid_hash;
ALTER FUNCTION ulid_string_hash_extended(ulid_string, bigint)
	RENAME TO ulid_hash_extended;

CREATE FUNCTION ulid_hash(id uuid) RETURNS integer
	AS 'uuid_hash' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_hash(uuid) IS 'hash, as of the equal ulid';

CREATE FUNCTION ulid_flake_hash(id bigint) RETURNS integer
	AS 'hashint8' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_flake_hash(bigint) IS 'hash, as of the equal flake';

-- The operators with a uuid or a bigint leave the default hash families, where
-- they made TimescaleDB's bloom filters miss rows.  No hash value changes.

ALTER OPERATOR FAMILY ulid_ops USING hash DROP
	FUNCTION 1 (uuid),
	FUNCTION 2 (uuid),
	OPERATOR 1 (ulid, uuid),
	OPERATOR 1 (uuid, ulid),
	OPERATOR 1 (uuid, uuid),
	OPERATOR 1 (ulid_string, uuid),
	OPERATOR 1 (uuid, ulid_string);
COMMENT ON OPERATOR FAMILY ulid_ops USING hash IS
	'hash index on ulid, searched by ulid or a string';

CREATE OPERATOR FAMILY ulid_uuid_ops USING hash;
ALTER OPERATOR FAMILY ulid_uuid_ops USING hash ADD
	FUNCTION 1 ulid_hash(ulid),
	FUNCTION 2 ulid_hash_extended(ulid, bigint),
	FUNCTION 1 uuid_hash(uuid),
	FUNCTION 2 uuid_hash_extended(uuid, bigint),
	OPERATOR 1 = (ulid, ulid),
	OPERATOR 1 = (ulid, uuid),
	OPERATOR 1 ~=~ (uuid, ulid),
	OPERATOR 1 ~=~ (uuid, uuid);
COMMENT ON OPERATOR FAMILY ulid_uuid_ops USING hash IS
	'hash join of ulid and uuid';

ALTER OPERATOR FAMILY ulid_uuid_ops USING hash ADD
	FUNCTION 1 ulid_hash(ulid_string),
	FUNCTION 2 ulid_hash_extended(ulid_string, bigint),
	OPERATOR 1 = (ulid, ulid_string),
	OPERATOR 1 = (ulid_string, ulid),
	OPERATOR 1 ~#=#~ (ulid_string, ulid_string),
	OPERATOR 1 ~#=#~ (ulid_string, uuid),
	OPERATOR 1 ~#=#~ (uuid, ulid_string);

ALTER OPERATOR FAMILY ulid_flake_ops USING hash DROP
	FUNCTION 1 (bigint),
	FUNCTION 2 (bigint),
	OPERATOR 1 (ulid_flake, bigint),
	OPERATOR 1 (bigint, ulid_flake),
	OPERATOR 1 (bigint, bigint);
COMMENT ON OPERATOR FAMILY ulid_flake_ops USING hash IS 'hash index on ulid_flake';

CREATE OPERATOR FAMILY ulid_flake_bigint_ops USING hash;
ALTER OPERATOR FAMILY ulid_flake_bigint_ops USING hash ADD
	FUNCTION 1 ulid_flake_hash(ulid_flake),
	FUNCTION 2 ulid_flake_hash_extended(ulid_flake, bigint),
	FUNCTION 1 hashint8(bigint),
	FUNCTION 2 hashint8extended(bigint, bigint),
	OPERATOR 1 = (ulid_flake, ulid_flake),
	OPERATOR 1 = (ulid_flake, bigint),
	OPERATOR 1 = (bigint, ulid_flake),
	OPERATOR 1 ~=~ (bigint, bigint);
COMMENT ON OPERATOR FAMILY ulid_flake_bigint_ops USING hash IS
	'hash join of ulid_flake and bigint';

-- Support functions let such a comparison still use a hash index or partition.

ALTER FUNCTION ulid_string_support(internal) RENAME TO ulid_comparison_support;
COMMENT ON FUNCTION ulid_comparison_support(internal) IS
	'planner support for comparing a ulid with a string or a uuid';
ALTER FUNCTION ulid_uuid_eq(ulid, uuid) SUPPORT ulid_comparison_support;

CREATE FUNCTION ulid_flake_comparison_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_comparison_support(internal) IS
	'planner support for comparing a flake with a number';
ALTER FUNCTION ulid_flake_bigint_eq(ulid_flake, bigint)
	SUPPORT ulid_flake_comparison_support;
ALTER FUNCTION bigint_ulid_flake_eq(bigint, ulid_flake)
	SUPPORT ulid_flake_comparison_support;

-- The rest keeps indexes in use under row-level security, whose test for leaks
-- became stricter in the minor releases of November 2026.

ALTER FUNCTION ulid_time_bound(timestamp, boolean, boolean) LEAKPROOF;
ALTER FUNCTION ulid_time_bound(date, boolean, boolean) LEAKPROOF;
ALTER FUNCTION ulid_flake_time_bound(timestamp, boolean, boolean) LEAKPROOF;
ALTER FUNCTION ulid_flake_time_bound(date, boolean, boolean) LEAKPROOF;

CREATE FUNCTION ulid_strings_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_strings_support(internal) IS
	'planner support for reading an array of strings as ulids';

CREATE FUNCTION ulid_strings_from_text(input text[]) RETURNS ulid_string[]
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE COST 10 SUPPORT ulid_strings_support;
COMMENT ON FUNCTION ulid_strings_from_text(text[]) IS
	'read each element as ulid';

CREATE CAST (text[] AS ulid_string[])
	WITH FUNCTION ulid_strings_from_text(text[]) AS IMPLICIT;
COMMENT ON CAST (text[] AS ulid_string[]) IS 'read each element as ulid';

CREATE FUNCTION ulid_strings_from_text(input varchar[]) RETURNS ulid_string[]
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE COST 10 SUPPORT ulid_strings_support;
COMMENT ON FUNCTION ulid_strings_from_text(varchar[]) IS
	'read each element as ulid';

CREATE CAST (varchar[] AS ulid_string[])
	WITH FUNCTION ulid_strings_from_text(varchar[]) AS IMPLICIT;
COMMENT ON CAST (varchar[] AS ulid_string[]) IS 'read each element as ulid';

-- Citus finds no rows when it compares a distribution column with a parameter
-- that has no assignment cast to the column's type.  So a flake has such a cast
-- to and from every integer type.

CREATE FUNCTION ulid_flake_from_smallint(id smallint) RETURNS ulid_flake
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_from_smallint(smallint) IS
	'the flake with this value';

CREATE CAST (smallint AS ulid_flake)
	WITH FUNCTION ulid_flake_from_smallint(smallint) AS ASSIGNMENT;
COMMENT ON CAST (smallint AS ulid_flake) IS 'the same value';

CREATE FUNCTION ulid_flake_to_integer(id ulid_flake) RETURNS integer
	AS 'int84' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_to_integer(ulid_flake) IS
	'the value of a flake, if it fits';

CREATE CAST (ulid_flake AS integer)
	WITH FUNCTION ulid_flake_to_integer(ulid_flake) AS ASSIGNMENT;
COMMENT ON CAST (ulid_flake AS integer) IS 'the same value';

CREATE FUNCTION ulid_flake_to_smallint(id ulid_flake) RETURNS smallint
	AS 'int82' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_flake_to_smallint(ulid_flake) IS
	'the value of a flake, if it fits';

CREATE CAST (ulid_flake AS smallint)
	WITH FUNCTION ulid_flake_to_smallint(ulid_flake) AS ASSIGNMENT;
COMMENT ON CAST (ulid_flake AS smallint) IS 'the same value';
