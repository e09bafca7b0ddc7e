CREATE FUNCTION ${prefix}_${name}(${left}, ${right}) RETURNS boolean
	AS ${library}'${symbol}${name}' LANGUAGE ${language}
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${prefix}_${name}(${left}, ${right}) IS
	'implementation of ${mark}${operator}${mark} operator';

CREATE OPERATOR pg_catalog.${mark}${operator}${mark} (
	LEFTARG = ${left}, RIGHTARG = ${right}, FUNCTION = ${prefix}_${name},
	COMMUTATOR = OPERATOR(pg_catalog.${commutator_mark}${commutator}${commutator_mark}),
	NEGATOR = OPERATOR(pg_catalog.${mark}${negator}${mark}),
	RESTRICT = ${estimator}sel, JOIN = ${estimator}joinsel${joins}
);
COMMENT ON OPERATOR pg_catalog.${mark}${operator}${mark} (${left}, ${right}) IS
	'compare the bits: ${operator}';
