-- Hash indexes, joins and partitions.  The hash values are those of ${peer}.

CREATE FUNCTION ${type}_hash(id ${type}) RETURNS integer
	AS '${hash}' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${type}_hash(${type}) IS 'hash';

CREATE FUNCTION ${type}_hash_extended(id ${type}, seed bigint) RETURNS bigint
	AS '${hash_extended}' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${type}_hash_extended(${type}, bigint) IS 'hash with a seed';

CREATE OPERATOR CLASS ${type}_ops DEFAULT FOR TYPE ${type} USING hash AS
	FUNCTION 1 ${type}_hash(${type}),
	FUNCTION 2 ${type}_hash_extended(${type}, bigint),
	OPERATOR 1 = (${type}, ${type});

ALTER OPERATOR FAMILY ${type}_ops USING hash ADD
	FUNCTION 1 ${hash}(${peer}),
	FUNCTION 2 ${hash_extended}(${peer}, bigint),
	OPERATOR 1 = (${type}, ${peer}),
	OPERATOR 1 ${reverse_mark}=${reverse_mark} (${peer}, ${type}),
	OPERATOR 1 ~=~ (${peer}, ${peer});

@include key/class_comment.sql class=${type}_ops method=hash
