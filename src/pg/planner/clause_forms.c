/*
 * clause_forms.c
 *	  Recognises the clauses that bounds on an id follow from.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/nbtree.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "pg/planner/clause_forms.h"

static bool
describe_test(IdTest *test, TestForm form, Oid function,
			  StrategyNumber strategy, Expr *operand)
{
	test->form = form;
	test->function = function;
	test->strategy = strategy;
	test->operand = operand;
	test->tiebreaker = NULL;
	test->row = NULL;
	test->leading = NIL;
	return true;
}

/*
 * Returns the B-tree strategy of one of core's comparisons of times, and
 * InvalidStrategy for any other operator.
 */
static StrategyNumber
time_strategy(const IdTest *test, Oid operator_id)
{
	const Comparisons *time = &test->reference.catalog->time;

	for (StrategyNumber i = 1; i <= BTMaxStrategyNumber; i++)
	{
		if (time->operators[i] == operator_id)
			return i;
	}
	return get_op_opfamily_strategy(operator_id, time->family);
}

/* Returns the strategy that a comparison has once the id is on its left. */
static StrategyNumber
turned(StrategyNumber strategy, bool id_first)
{
	return id_first ? strategy : BTCommuteStrategyNumber(strategy);
}

/* Recognises a call of one of our functions on an id and an operand. */
static bool
recognize_call(Oid function, Expr *id, Expr *operand, IdTest *test)
{
	const KnownFunction *known = supported_function(function);
	TestForm form;

	/*
	 * A comparison of two ulids has no support function.  It matters here only
	 * if its operand may be a uuid column that was cast to ulid.
	 */
	if (known == NULL && !is_built_in(function) && IsA(id, RelabelType))
		known = known_function(function);
	test->reference = (IdReference){.written = id};
	if (known == NULL ||
		!describe_id(id, known->type, function, &test->reference))
		return false;

	if (known->role == COMPARES_TIME)
		form = ID_OP_TIME;
	else if (known->role == COMPARES_PREFIX)
		form = ID_STARTS_WITH;
	else if (known->role == COMPARES_IDS &&
			 test->reference.comparisons->type == UUIDOID)
		form = CAST_OP_ID;
	else
		return false;

	return describe_test(test, form, function, known->strategy, operand);
}

/*
 * Recognises an operator that is not core's.  The id must be on the left,
 * unless it is a uuid column that was cast to ulid.
 */
static bool
recognize_our_operator(OpExpr *clause, IdTest *test)
{
	Expr *left = linitial(clause->args);
	Expr *right = lsecond(clause->args);

	set_opfuncid(clause);
	if (recognize_call(clause->opfuncid, left, right, test))
		return true;
	if (!IsA(right, RelabelType) ||
		!recognize_call(clause->opfuncid, right, left, test))
		return false;
	test->strategy = turned(test->strategy, false);
	return test->form == CAST_OP_ID;
}

/*
 * Recognises an operand that is the time of an id, of table "relid" unless
 * that is 0.
 */
static bool
recognize_side(PlannerInfo *root, Expr *side, Index relid, IdTest *test)
{
	return recognize_time(root, side, &test->reference) &&
		   (relid == 0 ||
			(Index) ((Var *) test->reference.id)->varno == relid);
}

static bool
recognize_operator(PlannerInfo *root, OpExpr *clause, Index relid,
				   IdTest *test)
{
	bool id_first;
	StrategyNumber strategy;

	if (list_length(clause->args) != 2)
		return false;
	if (!is_built_in(clause->opno))
		return recognize_our_operator(clause, test);

	id_first = recognize_side(root, linitial(clause->args), relid, test);
	if (!id_first && !recognize_side(root, lsecond(clause->args), relid, test))
		return false;

	set_opfuncid(clause);
	strategy = time_strategy(test, clause->opno);
	return strategy != InvalidStrategy &&
		   describe_test(test, TIME_OP_TIME, clause->opfuncid,
						 turned(strategy, id_first),
						 list_nth(clause->args, id_first ? 1 : 0));
}

static bool
recognize_list(PlannerInfo *root, ScalarArrayOpExpr *clause, IdTest *test)
{
	Expr *left = linitial(clause->args);
	Expr *array = lsecond(clause->args);

	set_sa_opfuncid(clause);
	if (!clause->useOr)
		return false;
	if (is_built_in(clause->opno))
		return recognize_time(root, left, &test->reference) &&
			   time_strategy(test, clause->opno) == BTEqualStrategyNumber &&
			   describe_test(test, TIME_IN_LIST, clause->opfuncid,
							 BTEqualStrategyNumber, array);
	return recognize_call(clause->opfuncid, left, array, test) &&
		   test->form == CAST_OP_ID &&
		   test->strategy == BTEqualStrategyNumber &&
		   describe_test(test, CAST_IN_LIST, clause->opfuncid,
						 BTEqualStrategyNumber, array);
}

/* Returns whether a row starts with that many columns of the id's table. */
static bool
starts_with_columns(List *row, int count, const Var *id)
{
	for (int i = 0; i < count; i++)
	{
		const Var *column = (Var *) without_relabeling(list_nth(row, i));

		if (!IsA(column, Var) || column->varno != id->varno)
			return false;
	}
	return true;
}

/*
 * Returns whether an operator compares the id with something that we can use
 * as an id.  Any uuid or string is a valid ulid, but a bigint need not be a
 * valid flake.
 */
static bool
is_order_of_ids(const IdReference *reference, Oid operator_id,
				StrategyNumber strategy)
{
	const Comparisons *ids = reference->comparisons;

	return operator_id == ids->operators[strategy] ||
		   (!key_is_flake(reference->type) &&
			get_op_opfamily_strategy(operator_id, ids->family) == strategy);
}

/* Recognises a row comparison that has a time at this position of one side. */
static bool
recognize_row_at(PlannerInfo *root, const RowCompareExpr *clause, int position,
				 bool id_first, Index relid, IdTest *test)
{
	const IdReference *reference = &test->reference;
	StrategyNumber strategy = row_strategy(clause);
	List *ours = id_first ? clause->largs : clause->rargs;
	List *others = id_first ? clause->rargs : clause->largs;
	int next = position + 1;

	if (!recognize_side(root, list_nth(ours, position), relid, test) ||
		time_strategy(test, list_nth_oid(clause->opnos, position)) !=
			strategy ||
		!starts_with_columns(ours, position, (Var *) reference->id))
		return false;

	describe_test(test, TIME_IN_ROW, InvalidOid, turned(strategy, id_first),
				  list_nth(others, position));
	test->row = clause;
	test->leading = list_truncate(list_copy(others), position);
	if (next < list_length(ours) &&
		is_order_of_ids(reference, list_nth_oid(clause->opnos, next),
						strategy) &&
		equal(without_relabeling(list_nth(ours, next)), reference->id))
		test->tiebreaker = list_nth(others, next);
	return true;
}

static bool
recognize_row(PlannerInfo *root, const RowCompareExpr *clause, Index relid,
			  IdTest *test)
{
	for (int i = 0; i < list_length(clause->opnos); i++)
	{
		if (recognize_row_at(root, clause, i, true, relid, test) ||
			recognize_row_at(root, clause, i, false, relid, test))
			return true;
	}
	return false;
}

static bool
recognize_null_test(PlannerInfo *root, const NullTest *clause, IdTest *test)
{
	return recognize_time(root, clause->arg, &test->reference) &&
		   describe_test(test,
						 clause->nulltesttype == IS_NULL ? TIME_IS_NULL
														 : TIME_IS_NOT_NULL,
						 InvalidOid, InvalidStrategy, NULL);
}

bool
recognize_id_test(PlannerInfo *root, Node *clause, Index relid, IdTest *test)
{
	const FuncExpr *call = (FuncExpr *) clause;

	switch (nodeTag(clause))
	{
		case T_OpExpr:
			return recognize_operator(root, (OpExpr *) clause, relid, test);
		case T_FuncExpr:
			return list_length(call->args) == 2 &&
				   recognize_call(call->funcid, linitial(call->args),
								  lsecond(call->args), test);
		case T_ScalarArrayOpExpr:
			return recognize_list(root, (ScalarArrayOpExpr *) clause, test);
		case T_RowCompareExpr:
			return recognize_row(root, (RowCompareExpr *) clause, relid, test);
		case T_NullTest:
			return recognize_null_test(root, (NullTest *) clause, test);
		default:
			return false;
	}
}

bool
may_hold_test(const PlannerInfo *root, const Expr *clause)
{
	switch (nodeTag(clause))
	{
		case T_BoolExpr:
			return may_test_ids(root, ((BoolExpr *) clause)->args);
		case T_FuncExpr:
			return !is_built_in(((FuncExpr *) clause)->funcid);
		case T_ScalarArrayOpExpr:
			return !is_built_in(((ScalarArrayOpExpr *) clause)->opno) ||
				   may_be_time(root,
							   linitial(((ScalarArrayOpExpr *) clause)->args));
		case T_NullTest:
			return may_be_time(root, ((NullTest *) clause)->arg);
		default:
			return IsA(clause, RowCompareExpr);
	}
}
