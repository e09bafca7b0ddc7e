CREATE FUNCTION ${type}_range_${bound}(at timestamptz, after boolean, inclusive boolean)
	RETURNS ${type}
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${type}_range_${bound}(timestamptz, boolean, boolean) IS
	'for the planner: the ${bound} ${type} that passes a comparison with a time';
