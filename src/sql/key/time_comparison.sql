CREATE FUNCTION ${type}_time_${name}(id ${type}, at timestamptz) RETURNS boolean
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_time_support;
COMMENT ON FUNCTION ${type}_time_${name}(${type}, timestamptz) IS
	'implementation of ${operator} operator';

CREATE OPERATOR pg_catalog.${operator} (
	LEFTARG = ${type}, RIGHTARG = timestamptz, FUNCTION = ${type}_time_${name},
	NEGATOR = OPERATOR(pg_catalog.${negator}),
	RESTRICT = scalar${name}sel, JOIN = scalar${name}joinsel
);
COMMENT ON OPERATOR pg_catalog.${operator} (${type}, timestamptz) IS
	'compare the time of the id: ${operator}';
