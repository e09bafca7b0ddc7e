/*
 * bounds.c
 *	  Builds the bounds on an id that follow from one test of it.
 *
 * A builder here returns NULL if the catalog lacks a function that it needs,
 * or the user may not run that function.  A builder that is given NULL returns
 * NULL too, so the test then gets no bounds.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/planmain.h"
#include "parser/parse_coerce.h"
#include "utils/array.h"
#include "utils/lsyscache.h"

#include "pg/planner/bounds.h"
#include "pg/time_bound.h"

typedef struct Builder
{
	PlannerInfo *root;
	const IdReference *reference;
	const Comparisons *comparisons;
	bool *is_lossy;
} Builder;

/* Relabels an id to the type that is compared, as core would simplify it. */
static Expr *
as_compared(const Builder *builder, Expr *id)
{
	if (!IsA(id, RelabelType) &&
		exprType((Node *) id) == builder->comparisons->type)
		return id;
	return (Expr *) applyRelabelType((Node *) id, builder->comparisons->type,
									 -1, InvalidOid, COERCE_EXPLICIT_CAST, -1,
									 false);
}

/* Builds "id op value", with the operator of this B-tree strategy. */
static Expr *
make_comparison(const Builder *builder, StrategyNumber strategy, Expr *value)
{
	Oid function = builder->comparisons->functions[strategy];
	OpExpr *clause;

	if (value == NULL || !may_execute(builder->root, function))
		return NULL;
	clause = (OpExpr *) make_opclause(
		builder->comparisons->operators[strategy], BOOLOID, false,
		as_compared(builder, builder->reference->id),
		as_compared(builder, value), InvalidOid, InvalidOid);
	clause->opfuncid = function;
	return (Expr *) clause;
}

static Expr *
make_bound(const Builder *builder, bool is_lower, Expr *value)
{
	return make_comparison(builder,
						   is_lower ? BTGreaterEqualStrategyNumber
									: BTLessEqualStrategyNumber,
						   value);
}

static List *
both_or_none(Expr *first, Expr *second)
{
	return first != NULL && second != NULL ? list_make2(first, second) : NIL;
}

static Expr *
make_call(const Builder *builder, Oid function, List *arguments)
{
	if (!OidIsValid(function) || !may_execute(builder->root, function))
		return NULL;
	return (Expr *) makeFuncExpr(
		function, builder->reference->catalog->own.type, arguments, InvalidOid,
		exprCollation(linitial(arguments)), COERCE_EXPLICIT_CALL);
}

static Expr *
make_time_call(const Builder *builder, Oid function, Expr *time, TimeTest op)
{
	return make_call(builder, function,
					 list_make3(time, makeBoolConst(op.after, false),
								makeBoolConst(op.inclusive, false)));
}

static Expr *
make_constant(const Builder *builder, Datum id, bool is_null)
{
	const KeyType *type = builder->reference->type;

	return (Expr *) makeConst(builder->comparisons->type, -1, InvalidOid,
							  (int) type->length, is_null ? (Datum) 0 : id,
							  is_null, key_is_flake(type) && FLOAT8PASSBYVAL);
}

/* Builds the nearest id that passes "id op time".  It is NULL if none does. */
static Expr *
make_nearest_id(const Builder *builder, Expr *time, TimeTest op)
{
	const KeyCatalog *catalog = builder->reference->catalog;
	const Const *constant = (Const *) time;
	Oid time_type = exprType((Node *) time);
	Oid function = catalog->timestamptz_bound;

	if (time_type == DATEOID)
		function = catalog->date_bound;
	else if (time_type == TIMESTAMPOID)
		function = catalog->timestamp_bound;
	else if (IsA(time, Const) && !constant->constisnull)
	{
		Datum id;
		bool exists =
			time_bound(builder->reference->type, op,
					   DatumGetTimestampTz(constant->constvalue), &id);

		return make_constant(builder, id, !exists);
	}
	return make_time_call(builder, function, time, op);
}

/*
 * Builds the one bound for "time of the id op time", where op is an
 * inequality.
 */
static Expr *
make_time_bound(const Builder *builder, Expr *time, StrategyNumber strategy)
{
	const KeyType *type = builder->reference->type;
	TimeTest op = strategy_test(strategy);
	Expr *nearest = make_nearest_id(builder, time, op);

	if (nearest == NULL || !IsA(nearest, Const) ||
		!((Const *) nearest)->constisnull)
		return make_bound(builder, op.after, nearest);

	/*
	 * No id passes the test.  A comparison with NULL would be NULL and not
	 * false, so build one that is always false: "id > the last id" or "id <
	 * the first id".
	 */
	return make_comparison(
		builder, op.after ? BTGreaterStrategyNumber : BTLessStrategyNumber,
		make_constant(
			builder,
			key_end_of_ms(type, op.after ? type->max_ms : 0, op.after),
			false));
}

/* The same for any comparison.  An equality needs two bounds. */
static List *
time_bounds(const Builder *builder, Expr *time, StrategyNumber strategy)
{
	Expr *bound;

	if (strategy == BTEqualStrategyNumber)
		return both_or_none(
			make_time_bound(builder, time, BTGreaterEqualStrategyNumber),
			make_time_bound(builder, time, BTLessEqualStrategyNumber));
	bound = make_time_bound(builder, time, strategy);
	return bound != NULL ? list_make1(bound) : NIL;
}

static Expr *
make_prefix_bound(const Builder *builder, Expr *prefix, bool is_lower)
{
	Expr *call =
		make_call(builder, builder->reference->catalog->prefix_bound,
				  list_make2(prefix, makeBoolConst(!is_lower, false)));

	if (call != NULL && IsA(prefix, Const))
		call = evaluate_expr(call, exprType((Node *) call), -1, InvalidOid);
	return make_bound(builder, is_lower, call);
}

/*
 * Returns an array's elements, apart from constant NULLs.  Returns NIL if they
 * will be known only at run time.
 */
static List *
elements_of(const Expr *array)
{
	const Const *constant = (Const *) array;
	List *elements = NIL;
	ArrayIterator iterator;
	Oid type;
	Datum value;
	bool is_null;

	if (IsA(array, ArrayExpr) && !((ArrayExpr *) array)->multidims)
		return ((ArrayExpr *) array)->elements;
	if (!IsA(array, Const) || constant->constisnull)
		return NIL;

	type = get_base_element_type(constant->consttype);
	iterator = array_create_iterator(DatumGetArrayTypeP(constant->constvalue),
									 0, NULL);
	while (array_iterate(iterator, &value, &is_null))
	{
		if (!is_null)
			elements = lappend(elements, makeConst(type, -1, InvalidOid,
												   get_typlen(type), value,
												   false, get_typbyval(type)));
	}
	return elements;
}

/* Builds a range for each time in a list, and ORs them. */
static List *
list_bounds(const Builder *builder, const Expr *array)
{
	List *times = elements_of(array);
	List *ranges = NIL;
	ListCell *cell;

	foreach (cell, times)
	{
		List *range =
			time_bounds(builder, lfirst(cell), BTEqualStrategyNumber);

		if (range == NIL || list_length(times) == 1)
			return range;
		ranges = lappend(ranges, make_andclause(range));
	}
	return ranges != NIL ? list_make1(make_orclause(ranges)) : NIL;
}

/* Builds "id = ANY (array)" for a uuid column, from an array of ulids. */
static List *
list_of_uuids(const Builder *builder, Expr *array)
{
	ScalarArrayOpExpr *clause = makeNode(ScalarArrayOpExpr);
	Node *uuids = coerce_to_target_type(
		NULL, (Node *) array, exprType((Node *) array), UUIDARRAYOID, -1,
		COERCION_EXPLICIT, COERCE_EXPLICIT_CAST, -1);

	clause->opno = builder->comparisons->operators[BTEqualStrategyNumber];
	clause->opfuncid = builder->comparisons->functions[BTEqualStrategyNumber];
	if (uuids == NULL || !may_execute(builder->root, clause->opfuncid))
		return NIL;
	clause->useOr = true;
	clause->args = list_make2(as_compared(builder, builder->reference->id),
							  eval_const_expressions(builder->root, uuids));
	clause->location = -1;
	convert_saop_to_hashed_saop((Node *) clause);
	return list_make1(clause);
}

/* Builds LEAST or GREATEST of two ids, and folds it as core would. */
static Expr *
make_extreme(const Builder *builder, MinMaxOp op, Expr *first, Expr *second)
{
	const KeyType *type = builder->reference->type;
	const Const *a = (Const *) first;
	const Const *b = (Const *) second;
	MinMaxExpr *extreme;

	if (IsA(a, Const) && IsA(b, Const))
	{
		if (a->constisnull || b->constisnull)
			return a->constisnull ? second : first;
		return (id128_compare(key_position(type, a->constvalue),
							  key_position(type, b->constvalue)) < 0) ==
					   (op == IS_LEAST)
				   ? first
				   : second;
	}

	extreme = makeNode(MinMaxExpr);
	extreme->minmaxtype = builder->comparisons->type;
	extreme->op = op;
	extreme->args =
		list_make2(as_compared(builder, first), as_compared(builder, second));
	extreme->location = -1;
	return (Expr *) extreme;
}

/*
 * Builds the value for a second bound from a paging condition such as "(time,
 * id) < (t, x)", or returns NULL if the row has no id after its time.
 *
 * That condition implies "time <= t".  With only that bound, each page of
 * results would read all the rows of t's millisecond again.  But a row that
 * passes either is from before that millisecond, or has an id of at most x.
 * This holds even if t is not the time of x.  So the id is at most the greater
 * of two values: the last id before t, and x.  If either is NULL, no row
 * passes that way, and GREATEST rightly ignores it.
 */
static Expr *
make_cursor(const Builder *builder, const IdTest *test, bool after)
{
	Expr *beyond;

	if (test->tiebreaker == NULL)
		return NULL;
	beyond = make_nearest_id(builder, test->operand, (TimeTest){after, false});
	return beyond != NULL
			   ? make_extreme(builder, after ? IS_LEAST : IS_GREATEST, beyond,
							  test->tiebreaker)
			   : NULL;
}

static void
add_to_row(RowCompareExpr *row, Oid operator_id, Oid family, Oid collation,
		   Expr *left, Expr *right)
{
	row->opnos = lappend_oid(row->opnos, operator_id);
	row->opfamilies = lappend_oid(row->opfamilies, family);
	row->inputcollids = lappend_oid(row->inputcollids, collation);
	row->largs = lappend(row->largs, left);
	row->rargs = lappend(row->rargs, right);
}

/*
 * Builds "(k, id) <= (a, last)" from "(k, time, ...) < (a, t, ...)".  An index
 * scan can start from only one row comparison, so there cannot be a separate
 * bound for make_cursor().  Instead, "last" is the tighter of the two values.
 */
static List *
row_of_bounds(const Builder *builder, const IdTest *test, bool after)
{
	Expr *nearest =
		make_nearest_id(builder, test->operand, (TimeTest){after, true});
	Expr *cursor = make_cursor(builder, test, after);
	bool id_first = test->strategy == row_strategy(test->row);
	StrategyNumber strategy = after == id_first ? BTGreaterEqualStrategyNumber
												: BTLessEqualStrategyNumber;
	RowCompareExpr *row = makeNode(RowCompareExpr);
	Expr *id = as_compared(builder, builder->reference->id);

	if (nearest == NULL)
		return NIL;
	if (cursor != NULL)
		nearest = make_extreme(builder, after ? IS_GREATEST : IS_LEAST,
							   nearest, cursor);
	nearest = as_compared(builder, nearest);

	set_row_strategy(row, strategy);
	for (int i = 0; i < list_length(test->leading); i++)
	{
		Oid family = list_nth_oid(test->row->opfamilies, i);
		Oid left;
		Oid right;

		op_input_types(list_nth_oid(test->row->opnos, i), &left, &right);
		add_to_row(
			row, get_opfamily_member(family, left, right, (int16) strategy),
			family, list_nth_oid(test->row->inputcollids, i),
			list_nth(test->row->largs, i), list_nth(test->row->rargs, i));
	}
	add_to_row(row, builder->comparisons->operators[strategy],
			   builder->comparisons->family, InvalidOid,
			   id_first ? id : nearest, id_first ? nearest : id);
	return list_member_oid(row->opnos, InvalidOid) ? NIL : list_make1(row);
}

/* Builds the bounds of a row comparison, which are always lossy. */
static List *
row_bounds(const Builder *builder, const IdTest *test)
{
	bool after = strategy_test(test->strategy).after;
	List *bounds;
	Expr *bound;

	*builder->is_lossy = true;
	if (test->leading != NIL)
		return row_of_bounds(builder, test, after);

	bounds = time_bounds(builder, test->operand,
						 after ? BTGreaterEqualStrategyNumber
							   : BTLessEqualStrategyNumber);
	bound = make_bound(builder, after, make_cursor(builder, test, after));
	return bounds != NIL && bound != NULL ? lappend(bounds, bound) : bounds;
}

static List *
null_test(const Builder *builder, NullTestType type)
{
	NullTest *clause = makeNode(NullTest);

	clause->arg = builder->reference->id;
	clause->nulltesttype = type;
	clause->location = -1;
	return list_make1(clause);
}

/*
 * Returns whether bounds may take the place of a call of this function.
 *
 * If the user may not run the function, the call must stay, so that the
 * executor raises its usual error.  Otherwise the finished plan may no longer
 * call it, so record a dependency: a REVOKE must still invalidate the plan.
 */
static bool
may_omit(PlannerInfo *root, Oid function)
{
	if (!OidIsValid(function))
		return true;
	if (root != NULL && root->glob != NULL)
	{
		/*
		 * The dependency must last as long as the plan, but an estimator may
		 * run in one of GEQO's short-lived memory contexts.  There is no
		 * planner_cxt when an expression is planned without a query.
		 */
		MemoryContext outer = MemoryContextSwitchTo(
			root->planner_cxt ? root->planner_cxt : CurrentMemoryContext);

		record_plan_function_dependency(root, function);
		MemoryContextSwitchTo(outer);
	}
	return may_execute(root, function);
}

List *
bounds_for(PlannerInfo *root, const IdTest *test,
		   const Comparisons *comparisons, bool *is_lossy)
{
	Builder builder = {root, &test->reference, comparisons, is_lossy};
	Expr *bound;

	if (!may_omit(root, test->function) ||
		!may_omit(root, test->reference.called))
		return NIL;

	switch (test->form)
	{
		case ID_OP_TIME:
		case TIME_OP_TIME:
			return time_bounds(&builder, test->operand, test->strategy);
		case ID_STARTS_WITH:
			return both_or_none(
				make_prefix_bound(&builder, test->operand, true),
				make_prefix_bound(&builder, test->operand, false));
		case CAST_OP_ID:
			bound = make_comparison(&builder, test->strategy, test->operand);
			return bound != NULL ? list_make1(bound) : NIL;
		case CAST_IN_LIST:
			return list_of_uuids(&builder, test->operand);
		case TIME_IN_LIST:
			return list_bounds(&builder, test->operand);
		case TIME_IN_ROW:
			return row_bounds(&builder, test);
		case TIME_IS_NULL:
			return null_test(&builder, IS_NULL);
		case TIME_IS_NOT_NULL:
			return null_test(&builder, IS_NOT_NULL);
	}
	return NIL;
}
