/*
 * support.c
 *	  The functions through which core calls us before any hook is set.
 *
 * Calling either one loads the library, which is why it needs no preloading.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/reloptions.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "utils/selfuncs.h"

#include "pg/planner/bounds.h"
#include "pg/planner/hooks.h"
#include "pg/planner/pruning_faults.h"
#include "pg/planner/support.h"

SQL_FUNCTION(ulid_time_support);
SQL_FUNCTION(ulid_btree_options);

/*
 * Returns whether to simplify an expression that core is preparing with this
 * "root".  Core compares a query's expressions with those from the catalogs,
 * so both should be simplified alike wherever that is safe.
 *
 * With no query, the expression belongs to an index or a partition key, or to
 * a constraint that ALTER TABLE is examining.  The relcache keeps some of
 * these results, so they must not depend on any setting.
 *
 * Before a level has relations, the expression is the query's own.  We cannot
 * tell which tables its bound would reach, since core may pass the "root" of
 * another level, or a dummy.  So it is simplified only if no table is at risk,
 * and is otherwise left to the hooks.
 *
 * After that, it is a CHECK constraint, or a qual on its way to a child table.
 * Those follow the same rule as the level's early bounds.
 */
static bool
may_simplify(const PlannerInfo *root, const KeyType *type)
{
	if (root == NULL || root->parse == NULL)
		return true;
	return enable_time_planning &&
		   is_pruning_safe(root->simple_rel_array != NULL ? root : NULL,
						   !key_is_flake(type));
}

/*
 * Turns "id op constant time" into a comparison with a constant id.  The two
 * are equal for every id, so this is correct anywhere in an expression.
 */
static Expr *
simplify(const SupportRequestSimplify *request)
{
	List *arguments = request->fcall->args;
	IdTest test;
	List *bounds;
	bool is_lossy = false;

	if (list_length(arguments) != 2 || !IsA(lsecond(arguments), Const) ||
		!recognize_id_test(NULL, (Node *) request->fcall, 0, &test) ||
		test.form != ID_OP_TIME ||
		!may_simplify(request->root, test.reference.type))
		return NULL;

	bounds = bounds_for(request->root, &test, &test.reference.catalog->own,
						&is_lossy);
	return list_length(bounds) == 1 ? linitial(bounds) : NULL;
}

void
simplify_conflict_target(OnConflictExpr *conflict)
{
	ListCell *cell;

	foreach (cell, conflict->arbiterElems)
	{
		InferenceElem *element = lfirst(cell);

		if (!IsA(element->expr, Var))
			element->expr = eval_const_expressions(NULL, element->expr);
	}
	conflict->arbiterWhere =
		eval_const_expressions(NULL, conflict->arbiterWhere);
}

/*
 * Estimates uuid_is_v7().  Queries use it beside a test of the id's time, and
 * nearly all the ids that pass such a test are of version 7.  Core would guess
 * a third.
 */
static SupportRequestSelectivity *
estimate(SupportRequestSelectivity *request)
{
	const KnownFunction *known = known_function(request->funcid);

	if (known == NULL || known->role != TESTS_VERSION_7)
		return NULL;
	request->selectivity = DEFAULT_NOT_UNK_SEL;
	return request;
}

/*
 * The planner support function of every function that gives or tests an id's
 * time.
 */
Datum
ulid_time_support(PG_FUNCTION_ARGS)
{
	Node *request = (Node *) PG_GETARG_POINTER(0);

	if (IsA(request, SupportRequestSimplify))
		PG_RETURN_POINTER(simplify((SupportRequestSimplify *) request));
	if (IsA(request, SupportRequestSelectivity))
		PG_RETURN_POINTER(estimate((SupportRequestSelectivity *) request));
	PG_RETURN_POINTER(NULL);
}

/*
 * The options function of our B-tree operator classes, which have no options.
 * It exists so that the library is loaded when the planner opens an index on
 * an id.  A query on a stored time would otherwise call none of our functions.
 *
 * The size must still be set, since core copies the result as a varlena.
 */
Datum
ulid_btree_options(PG_FUNCTION_ARGS)
{
	init_local_reloptions((local_relopts *) PG_GETARG_POINTER(0), VARHDRSZ);
	PG_RETURN_VOID();
}
