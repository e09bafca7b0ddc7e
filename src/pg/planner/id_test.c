/*
 * id_test.c
 *	  Recognises the clauses that bounds on an id follow from.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/nbtree.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "pg/planner/id_test.h"

static bool
describe_test(IdTest *test, TestForm form, Oid function,
			  StrategyNumber strategy, Expr *operand)
{
	test->form = form;
	test->function = function;
	test->strategy = strategy;
	test->operand = operand;
	test->tiebreaker = NULL;
	return true;
}

/* Returns InvalidStrategy unless it is one of core's comparisons of times. */
static StrategyNumber
time_strategy(const IdTest *test, Oid operator_id)
{
	return get_op_opfamily_strategy(operator_id,
									test->reference.catalog->time_family);
}

static StrategyNumber
turned(StrategyNumber strategy, bool id_first)
{
	return id_first ? strategy : BTCommuteStrategyNumber(strategy);
}

/* Recognises a call of one of our functions, with the id first. */
static bool
recognize_call(Oid function, List *arguments, IdTest *test)
{
	Expr *id = linitial(arguments);
	const KnownFunction *known = supported_function(function);
	TestForm form;

	/* Comparisons of ids have no support function. */
	if (known == NULL && !is_built_in(function) && IsA(id, RelabelType))
		known = known_function(function);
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

	test->reference.written = id;
	test->reference.called = InvalidOid;
	return describe_test(test, form, function, known->strategy,
						 lsecond(arguments));
}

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
	{
		set_opfuncid(clause);
		return recognize_call(clause->opfuncid, clause->args, test);
	}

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
	return clause->useOr &&
		   recognize_time(root, linitial(clause->args), &test->reference) &&
		   time_strategy(test, clause->opno) == BTEqualStrategyNumber &&
		   describe_test(test, TIME_IN_LIST, get_opcode(clause->opno),
						 BTEqualStrategyNumber, lsecond(clause->args));
}

static bool
recognize_row(PlannerInfo *root, const RowCompareExpr *clause, Index relid,
			  IdTest *test)
{
	const IdReference *reference = &test->reference;
	bool id_first = recognize_side(root, linitial(clause->largs), relid, test);
	List *ours = id_first ? clause->largs : clause->rargs;
	List *others = id_first ? clause->rargs : clause->largs;

	if ((!id_first && !recognize_side(root, linitial(ours), relid, test)) ||
		time_strategy(test, linitial_oid(clause->opnos)) !=
			row_strategy(clause))
		return false;

	describe_test(test, TIME_IN_ROW, InvalidOid,
				  turned(row_strategy(clause), id_first), linitial(others));
	if (lsecond_oid(clause->opnos) ==
			reference->comparisons->operators[row_strategy(clause)] &&
		equal(without_relabeling(lsecond(ours)), reference->id))
		test->tiebreaker = lsecond(others);
	return true;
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
				   recognize_call(call->funcid, call->args, test);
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
	ListCell *cell;

	switch (nodeTag(clause))
	{
		case T_BoolExpr:
			foreach (cell, ((BoolExpr *) clause)->args)
			{
				if (may_test_id(root, lfirst(cell)))
					return true;
			}
			return false;
		case T_FuncExpr:
			return !is_built_in(((FuncExpr *) clause)->funcid);
		case T_ScalarArrayOpExpr:
			return may_be_time(root,
							   linitial(((ScalarArrayOpExpr *) clause)->args));
		case T_NullTest:
			return may_be_time(root, ((NullTest *) clause)->arg);
		default:
			return IsA(clause, RowCompareExpr);
	}
}
