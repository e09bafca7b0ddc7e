-- BRIN indexes.

CREATE OPERATOR CLASS ${type}_minmax_ops DEFAULT FOR TYPE ${type} USING brin AS
	FUNCTION 1 brin_minmax_opcinfo(internal),
	FUNCTION 2 brin_minmax_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_minmax_consistent(internal, internal, internal),
	FUNCTION 4 brin_minmax_union(internal, internal, internal),
@include key/strategies.sql left=${type} right=${type} mark= end=;
ALTER OPERATOR FAMILY ${type}_minmax_ops USING brin ADD
@include key/strategies.sql right=${peer}
@include key/class_comment.sql class=${type}_minmax_ops method=brin

CREATE OPERATOR CLASS ${type}_minmax_multi_ops FOR TYPE ${type} USING brin AS
	FUNCTION 1 brin_minmax_multi_opcinfo(internal),
	FUNCTION 2 brin_minmax_multi_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_minmax_multi_consistent(internal, internal, internal, integer),
	FUNCTION 4 brin_minmax_multi_union(internal, internal, internal),
	FUNCTION 5 brin_minmax_multi_options(internal),
	FUNCTION 11 ${distance}(internal, internal),
@include key/strategies.sql right=${type}
ALTER OPERATOR FAMILY ${type}_minmax_multi_ops USING brin ADD
@include key/strategies.sql right=${peer}
@include key/class_comment.sql class=${type}_minmax_multi_ops

CREATE OPERATOR CLASS ${type}_bloom_ops FOR TYPE ${type} USING brin AS
	FUNCTION 1 brin_bloom_opcinfo(internal),
	FUNCTION 2 brin_bloom_add_value(internal, internal, internal, internal),
	FUNCTION 3 brin_bloom_consistent(internal, internal, internal, integer),
	FUNCTION 4 brin_bloom_union(internal, internal, internal),
	FUNCTION 5 brin_bloom_options(internal),
	FUNCTION 11 ${type}_hash(${type}),
	OPERATOR 1 = (${type}, ${type});

ALTER OPERATOR FAMILY ${type}_bloom_ops USING brin ADD
	OPERATOR 1 = (${type}, ${peer});

@include key/class_comment.sql class=${type}_bloom_ops
