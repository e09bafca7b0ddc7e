/*
 * support.c
 *	  The support function of all that tests an id's time or prefix.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "pg/planner/bounds.h"

SQL_FUNCTION(ulid_time_support);

/* The call may stand anywhere, so the result must be exact and one node. */
static Expr *
simplify(const SupportRequestSimplify *request)
{
	List *arguments = request->fcall->args;
	IdTest test;
	List *bounds;

	if (list_length(arguments) != 2 || !IsA(lsecond(arguments), Const) ||
		!recognize_id_test((Node *) request->fcall, &test) ||
		test.known->role != COMPARES_TIME)
		return NULL;

	bounds = bounds_for(request->root, &test);
	return list_length(bounds) == 1 ? linitial(bounds) : NULL;
}

static List *
index_conditions(SupportRequestIndexCondition *request)
{
	IdTest test;
	List *bounds;

	if (request->indexarg != 0 || !recognize_id_test(request->node, &test) ||
		!is_pseudo_constant_for_index(request->root, (Node *) test.operand,
									  request->index))
		return NIL;

	bounds = bounds_for(request->root, &test);
	if (bounds == NIL || !op_in_opfamily(linitial_node(OpExpr, bounds)->opno,
										 request->opfamily))
		return NIL;
	request->lossy = false;
	return bounds;
}

Datum
ulid_time_support(PG_FUNCTION_ARGS)
{
	Node *request = (Node *) PG_GETARG_POINTER(0);

	if (IsA(request, SupportRequestSimplify))
		PG_RETURN_POINTER(simplify((SupportRequestSimplify *) request));
	if (IsA(request, SupportRequestIndexCondition))
		PG_RETURN_POINTER(
			index_conditions((SupportRequestIndexCondition *) request));
	PG_RETURN_POINTER(NULL);
}
