-- B-tree indexes, sorting and merge joins.

CREATE OPERATOR CLASS ${type}_ops DEFAULT FOR TYPE ${type} USING btree AS
	FUNCTION 1 ${type}_cmp(${type}, ${type}),
	FUNCTION 2 ${sort}(internal),
	FUNCTION 4 btequalimage(oid),
@include key/strategies.sql left=${type} right=${type} mark= end=;
ALTER OPERATOR FAMILY ${type}_ops USING btree ADD
	FUNCTION 1 ${type}_${peer}_cmp(${type}, ${peer}),
@include key/strategies.sql left=${type} right=${peer} mark= end=,
	FUNCTION 1 ${peer}_${type}_cmp(${peer}, ${type}),
@include key/strategies.sql left=${peer} right=${type} mark=${reverse_mark} end=,
	FUNCTION 1 ${type}_peer_cmp(${peer}, ${peer}),
	FUNCTION 2 (${peer}, ${peer}) ${sort}(internal),
@include key/strategies.sql left=${peer} right=${peer} mark=~ end=;
@include key/class_comment.sql class=${type}_ops method=btree
@since 18
ALTER OPERATOR FAMILY ${type}_ops USING btree ADD
	FUNCTION 6 (${type}, ${type}) ${skip}(internal);
