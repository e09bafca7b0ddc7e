CREATE FUNCTION ${type}_${keep}(${type}, ${type}) RETURNS ${type}
	AS ${library}'${symbol}${keep}' LANGUAGE ${language}
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${type}_${keep}(${type}, ${type}) IS '${keep} of two';

CREATE AGGREGATE ${aggregate}(id ${type}) (
	SFUNC = ${type}_${keep},
	STYPE = ${type},
	COMBINEFUNC = ${type}_${keep},
	SORTOP = OPERATOR(pg_catalog.${operator}),
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE ${aggregate}(${type}) IS '${aggregate}imum of all ${type} values';
