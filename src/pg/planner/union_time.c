/*
 * union_time.c
 *	  Sees that a column of a UNION ALL is the time of another.
 *
 * Core copies a condition to the arms only after the hook has run for them, so
 * it must be rewritten while it is still in the union's terms.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"

#include "pg/planner/functions.h"
#include "pg/planner/union_time.h"

static FuncExpr *
with_first_argument(const FuncExpr *call, void *argument)
{
	FuncExpr *result = copyObjectImpl(call);

	linitial(result->args) = argument;
	return result;
}

/*
 * What one arm has for the column, in the union's terms; NULL if it is no
 * time.
 */
static FuncExpr *
time_in_arm(const AppendRelInfo *arm, const Var *column)
{
	const FuncExpr *call =
		list_nth(arm->translated_vars, column->varattno - 1);
	const KnownFunction *known;
	ListCell *cell;

	if (call == NULL || !IsA(call, FuncExpr) ||
		(known = supported_function(call->funcid)) == NULL ||
		known->role != GIVES_TIME)
		return NULL;

	foreach (cell, arm->translated_vars)
	{
		if (equal(lfirst(cell), linitial(call->args)))
		{
			Var *id = copyObjectImpl(column);

			id->varattno = id->varattnosyn =
				(AttrNumber) (foreach_current_index(cell) + 1);
			id->varnosyn = id->varno;
			id->vartype = exprType(lfirst(cell));
			return with_first_argument(call, id);
		}
	}
	return NULL;
}

static Node *
resolve_operand(PlannerInfo *root, Node *operand)
{
	const Var *column = (const Var *) operand;
	FuncExpr *agreed = NULL;
	ListCell *cell;

	if (!IsA(operand, Var) || column->vartype != TIMESTAMPTZOID ||
		column->varattno <= 0)
		return operand;

	foreach (cell, root->append_rel_list)
	{
		const AppendRelInfo *arm = lfirst(cell);
		FuncExpr *call;

		if (arm->parent_relid != (Index) column->varno)
			continue;
		call = time_in_arm(arm, column);
		if (call == NULL || (agreed != NULL && !equal(call, agreed)))
			return operand;
		agreed = call;
	}
	return agreed != NULL ? (Node *) agreed : operand;
}

Node *
see_through_unions(PlannerInfo *root, Node *clause)
{
	OpExpr *result = (OpExpr *) clause;
	ListCell *cell;

	if (!IsA(clause, OpExpr))
		return clause;

	foreach (cell, ((OpExpr *) clause)->args)
	{
		Node *operand = resolve_operand(root, lfirst(cell));

		if (operand != lfirst(cell))
		{
			result = copyObjectImpl(result);
			lfirst(list_nth_cell(result->args, foreach_current_index(cell))) =
				operand;
		}
	}
	return (Node *) result;
}
