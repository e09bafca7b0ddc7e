/*
 * bounds.c
 *	  Builds the bounds on an id that replace a test of it.
 *
 * The builders give NULL for what the catalog lacks or the user may not run,
 * and pass a NULL on.  The test is then left as it was written.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/planmain.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/planner/bounds.h"
#include "pg/time_bound.h"

static Expr *
make_comparison(PlannerInfo *root, const IdTest *test, StrategyNumber strategy,
				Expr *bound)
{
	Oid type_id = test->id_type;
	Oid family =
		lookup_type_cache(type_id, TYPECACHE_BTREE_OPFAMILY)->btree_opf;
	Oid operator_id =
		get_opfamily_member(family, type_id, type_id, (int16) strategy);
	OpExpr *clause;

	if (bound == NULL || !OidIsValid(operator_id))
		return NULL;
	clause = (OpExpr *) make_opclause(operator_id, BOOLOID, false, test->id,
									  bound, InvalidOid, InvalidOid);
	set_opfuncid(clause);
	return may_execute(root, clause->opfuncid) ? (Expr *) clause : NULL;
}

/* "id >= bound", or "id <= bound" if it is the upper one. */
static Expr *
make_bounded(PlannerInfo *root, const IdTest *test, bool upper, Expr *bound)
{
	return make_comparison(root, test,
						   upper ? BTLessEqualStrategyNumber
								 : BTGreaterEqualStrategyNumber,
						   bound);
}

/*
 * A call of the type's function "..._suffix" on the operand and one or two
 * flags.
 */
static Expr *
make_call(PlannerInfo *root, const IdTest *test, const char *suffix,
		  List *flags)
{
	Oid types[] = {exprType((Node *) test->operand), BOOLOID, BOOLOID};
	char name[NAMEDATALEN];
	Oid function;

	strlcpy(name, test->known->type->name, sizeof(name));
	strlcat(name, suffix, sizeof(name));
	function =
		find_function(test->function, name, types, 1 + list_length(flags));
	if (!OidIsValid(function) || !may_execute(root, function))
		return NULL;
	return (Expr *) makeFuncExpr(
		function, test->id_type, lcons(test->operand, flags), InvalidOid,
		exprCollation((Node *) test->operand), COERCE_EXPLICIT_CALL);
}

static Expr *
make_prefix_bound(PlannerInfo *root, const IdTest *test, bool upper)
{
	Expr *call = make_call(root, test, "_prefix_bound",
						   list_make1(makeBoolConst(upper, false)));

	if (call != NULL && IsA(test->operand, Const))
		call = evaluate_expr(call, exprType((Node *) call), -1, InvalidOid);
	return make_bounded(root, test, upper, call);
}

static Expr *
make_time_call(PlannerInfo *root, const IdTest *test, const char *suffix,
			   TimeTest time_test)
{
	return make_call(root, test, suffix,
					 list_make2(makeBoolConst(time_test.after, false),
								makeBoolConst(time_test.inclusive, false)));
}

static Expr *
make_constant(const IdTest *test, Datum id)
{
	const KeyType *type = test->known->type;

	return (Expr *) makeConst(test->id_type, -1, InvalidOid,
							  (int) type->length, id, false,
							  key_is_flake(type) && FLOAT8PASSBYVAL);
}

static Expr *
make_time_bound(PlannerInfo *root, const IdTest *test, TimeTest time_test)
{
	const KeyType *type = test->known->type;
	const Const *at = (const Const *) test->operand;
	bool after = time_test.after;
	Datum bound;

	if (!IsA(at, Const) || at->consttype != TIMESTAMPTZOID || at->constisnull)
		return make_bounded(
			root, test, !after,
			make_time_call(root, test, "_time_bound", time_test));

	if (time_bound(type, time_test, DatumGetTimestampTz(at->constvalue),
				   &bound))
		return make_bounded(root, test, !after, make_constant(test, bound));

	/* No id passes, as none is above the last or below the first. */
	return make_comparison(
		root, test, after ? BTGreaterStrategyNumber : BTLessStrategyNumber,
		make_constant(test,
					  key_end_of_ms(type, after ? type->max_ms : 0, after)));
}

static List *
both_or_none(Expr *lower, Expr *upper)
{
	return lower != NULL && upper != NULL ? list_make2(lower, upper) : NIL;
}

List *
bounds_for(PlannerInfo *root, const IdTest *test)
{
	TimeTest time_test = strategy_test(test->strategy);
	Expr *bound;

	/* If the user may not run what was written, the executor must say so. */
	if (!may_execute(root, test->function) ||
		(OidIsValid(test->comparison) && !may_execute(root, test->comparison)))
		return NIL;

	/* The plan will not name it, yet must go if that changes. */
	if (root != NULL && root->glob != NULL)
		record_plan_function_dependency(root, test->function);

	if (test->known->role == COMPARES_PREFIX)
		return both_or_none(make_prefix_bound(root, test, false),
							make_prefix_bound(root, test, true));
	if (test->strategy == BTEqualStrategyNumber)
		return both_or_none(
			make_time_bound(root, test,
							strategy_test(BTGreaterEqualStrategyNumber)),
			make_time_bound(root, test,
							strategy_test(BTLessEqualStrategyNumber)));

	bound = make_time_bound(root, test, time_test);
	if (bound != NULL)
		return list_make1(bound);

	/* The catalog may still be that of version 1.0. */
	return both_or_none(
		make_bounded(root, test, false,
					 make_time_call(root, test, "_range_first", time_test)),
		make_bounded(root, test, true,
					 make_time_call(root, test, "_range_last", time_test)));
}
