-- An estimator that can interpolate between ids.

CREATE FUNCTION ulid_range_sel(internal, oid, internal, integer)
	RETURNS double precision
	AS 'MODULE_PATHNAME' LANGUAGE C
	STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_range_sel(internal, oid, internal, integer) IS
	'restriction selectivity of <, <=, > and >= on ids';

ALTER OPERATOR pg_catalog.< (ulid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid, ulid) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid, uuid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid, uuid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid, uuid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid, uuid) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.~<~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.~<=~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.~>~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.~>=~ (uuid, ulid) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid, timestamptz) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid_flake, ulid_flake) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid_flake, bigint) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (bigint, ulid_flake) SET (RESTRICT = ulid_range_sel);

ALTER OPERATOR pg_catalog.< (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.<= (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.> (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
ALTER OPERATOR pg_catalog.>= (ulid_flake, timestamptz) SET (RESTRICT = ulid_range_sel);
