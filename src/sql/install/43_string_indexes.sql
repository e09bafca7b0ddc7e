-- Every kind of index on a ulid can be searched by strings.

ALTER OPERATOR FAMILY ulid_ops USING btree ADD
	FUNCTION 1 ulid_string_cmp(ulid, ulid_string),
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string),
	FUNCTION 1 ulid_string_cmp(ulid_string, ulid),
	OPERATOR 1 < (ulid_string, ulid),
	OPERATOR 2 <= (ulid_string, ulid),
	OPERATOR 3 = (ulid_string, ulid),
	OPERATOR 4 >= (ulid_string, ulid),
	OPERATOR 5 > (ulid_string, ulid),
	FUNCTION 1 ulid_string_cmp(ulid_string, ulid_string),
	OPERATOR 1 ~#<#~ (ulid_string, ulid_string),
	OPERATOR 2 ~#<=#~ (ulid_string, ulid_string),
	OPERATOR 3 ~#=#~ (ulid_string, ulid_string),
	OPERATOR 4 ~#>=#~ (ulid_string, ulid_string),
	OPERATOR 5 ~#>#~ (ulid_string, ulid_string),
	FUNCTION 1 ulid_string_cmp(ulid_string, uuid),
	OPERATOR 1 ~#<#~ (ulid_string, uuid),
	OPERATOR 2 ~#<=#~ (ulid_string, uuid),
	OPERATOR 3 ~#=#~ (ulid_string, uuid),
	OPERATOR 4 ~#>=#~ (ulid_string, uuid),
	OPERATOR 5 ~#>#~ (ulid_string, uuid),
	FUNCTION 1 ulid_string_cmp(uuid, ulid_string),
	OPERATOR 1 ~#<#~ (uuid, ulid_string),
	OPERATOR 2 ~#<=#~ (uuid, ulid_string),
	OPERATOR 3 ~#=#~ (uuid, ulid_string),
	OPERATOR 4 ~#>=#~ (uuid, ulid_string),
	OPERATOR 5 ~#>#~ (uuid, ulid_string);

-- This has the name of ulid's hash function, by which Citus calls it on a string.
CREATE FUNCTION ulid_hash(id ulid_string) RETURNS integer
	AS 'uuid_hash' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_hash(ulid_string) IS 'hash';

CREATE FUNCTION ulid_hash_extended(id ulid_string, seed bigint) RETURNS bigint
	AS 'uuid_hash_extended' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_hash_extended(ulid_string, bigint) IS
	'hash with a seed';

ALTER OPERATOR FAMILY ulid_ops USING hash ADD
	FUNCTION 1 ulid_hash(ulid_string),
	FUNCTION 2 ulid_hash_extended(ulid_string, bigint),
	OPERATOR 1 = (ulid, ulid_string),
	OPERATOR 1 = (ulid_string, ulid),
	OPERATOR 1 ~#=#~ (ulid_string, ulid_string);

ALTER OPERATOR FAMILY ulid_uuid_ops USING hash ADD
	FUNCTION 1 ulid_hash(ulid_string),
	FUNCTION 2 ulid_hash_extended(ulid_string, bigint),
	OPERATOR 1 = (ulid, ulid_string),
	OPERATOR 1 = (ulid_string, ulid),
	OPERATOR 1 ~#=#~ (ulid_string, ulid_string),
	OPERATOR 1 ~#=#~ (ulid_string, uuid),
	OPERATOR 1 ~#=#~ (uuid, ulid_string);

ALTER OPERATOR FAMILY ulid_minmax_ops USING brin ADD
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_minmax_multi_ops USING brin ADD
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_bloom_ops USING brin ADD
	OPERATOR 1 = (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_ops USING gist ADD
	OPERATOR 18 = (ulid, ulid_string),
	OPERATOR 19 <> (ulid, ulid_string),
	OPERATOR 20 < (ulid, ulid_string),
	OPERATOR 21 <= (ulid, ulid_string),
	OPERATOR 22 > (ulid, ulid_string),
	OPERATOR 23 >= (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_ops USING gin ADD
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string);
