/*
 * initplans.c
 *	  Keeps core from losing the parameters of an InitPlan.
 *
 * A query level's InitPlans belong to its top plan node.  set_plan_references()
 * removes that node if it is a SubqueryScan, or an Append or a MergeAppend of
 * one child.  The child then inherits the InitPlans, but is not told which
 * parameters they depend on.  An InitPlan that refers to an outer row is thus
 * never run again, and every outer row gets the first one's result.
 *
 * This is core's fault, and it shows on core's own types.  But our bounds prune
 * tables to one partition, and our paths make Sort nodes needless, so we would
 * bring it to queries that are right without us.  Bounds also travel to other
 * query levels, so we cannot tell which levels we have affected.  Every level
 * that could lose an InitPlan is therefore given a top node that core keeps.
 */
#include "postgres.h"

#include "optimizer/pathnode.h"

#include "pg/planner/initplans.h"

/* Returns whether core may leave the path's top node out of the plan. */
static bool
is_removable(const Path *path)
{
	/* A projection often makes no node of its own. */
	while (IsA(path, ProjectionPath))
		path = ((ProjectionPath *) path)->subpath;

	if (IsA(path, AppendPath))
		return list_length(((AppendPath *) path)->subpaths) == 1;
	if (IsA(path, MergeAppendPath))
		return list_length(((MergeAppendPath *) path)->subpaths) == 1;
	return IsA(path, SubqueryScanPath);
}

/*
 * Returns whether some outer level supplies values that change while the query
 * runs: the columns of an outer row, or the work table of a recursive query.
 */
static bool
has_outer_parameters(const PlannerInfo *root)
{
	while ((root = root->parent_root) != NULL)
	{
		if (root->plan_params != NIL || root->hasRecursion)
			return true;
	}
	return false;
}

/* A Limit with no count returns all its rows, and core never removes it. */
void
protect_initplans(PlannerInfo *root, RelOptInfo *final)
{
	ListCell *cell;

	if (root->init_plans == NIL || !has_outer_parameters(root))
		return;
	foreach (cell, final->pathlist)
	{
		if (is_removable(lfirst(cell)))
			lfirst(cell) = create_limit_path(root, final, lfirst(cell), NULL,
											 NULL, LIMIT_OPTION_COUNT, 0, 0);
	}
}
