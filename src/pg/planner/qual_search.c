/*
 * qual_search.c
 *	  Finds the qual that an estimator was called for.
 *
 * Core gives an estimator only the operands of one clause.  Ours needs the
 * other quals beside that clause too, to find the opposite bound of a range.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"

#include "pg/planner/qual_search.h"

/*
 * The arm of an OR at which the last search succeeded.  Core estimates the
 * arms in order, so starting each search there keeps the total work linear,
 * even with thousands of arms.  This is only a hint, and any value is safe.
 */
static int last_arm = 0;

/* Returns the RestrictInfo with these operands, at the top or below an OR. */
static RestrictInfo *
search_quals(List *quals, List *operands)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		RestrictInfo *qual = lfirst(cell);
		const OpExpr *operation = binary_operation(qual);
		List *arms = or_arms(qual);
		int start = last_arm;

		/* Core may commute a clause, but it then keeps the operands' nodes. */
		if (operation != NULL &&
			list_member_ptr(operation->args, linitial(operands)) &&
			list_member_ptr(operation->args, lsecond(operands)))
			return qual;

		for (int i = 0; i < list_length(arms); i++)
		{
			int arm = (start + i) % list_length(arms);

			qual = search_quals(make_ands_implicit(list_nth(arms, arm)),
								operands);
			if (qual != NULL)
			{
				last_arm = arm;
				return qual;
			}
		}
	}
	return NULL;
}

RestrictInfo *
find_qual(PlannerInfo *root, Node *column, List *operands, List **quals)
{
	Relids relids = pull_varnos(root, column);
	RestrictInfo *found = NULL;
	int relid = -1;

	while (found == NULL && (relid = bms_next_member(relids, relid)) >= 0)
	{
		const RelOptInfo *rel = root->simple_rel_array[relid];

		/* An outer join has a relid, but no RelOptInfo. */
		if (rel == NULL)
			continue;
		*quals = rel->baserestrictinfo;
		if ((found = search_quals(*quals, operands)) != NULL)
			break;
		*quals = rel->joininfo;
		found = search_quals(*quals, operands);
	}
	return found;
}
