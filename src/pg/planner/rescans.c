/*
 * rescans.c
 *	  Keeps core from reusing one outer row's results for the next.
 *
 * Core has two faults that make a correlated subquery do that.  Both show on
 * core's own types.  But our bounds and paths change the shape of plans, so we
 * would bring the faults to queries that are right without us.  Bounds also
 * travel to other query levels, so we cannot tell which levels we have
 * affected.  Every level is therefore protected, whether or not it has an id.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/pathnode.h"

#include "pg/planner/rescans.h"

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

/*
 * A query level's InitPlans belong to its top plan node.
 * set_plan_references() removes that node if it is a SubqueryScan, or an
 * Append or a MergeAppend of one child.  The child then inherits the
 * InitPlans, but is not told which parameters they depend on.  An InitPlan
 * that refers to an outer row is thus never run again.
 *
 * So such a node gets a Limit with no count above it.  That returns all its
 * rows, and core never removes it.
 */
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

static bool
contains_param(Node *node, void *context)
{
	return node != NULL &&
		   (IsA(node, Param) ||
			expression_tree_walker(node, contains_param, context));
}

/*
 * A Memoize node must empty its cache when an outer row changes.  Before the
 * minor releases of November 2026, it does not do so for a parameter that
 * appears anywhere within a cache key, as n does in "a.at + n".
 *
 * The keys come from the join clauses of a parameterized path, and core tries
 * no Memoize if one of those has no hash operator.  Nothing else reads that
 * operator, so this clears it in each clause that has a parameter.
 */
void
avoid_stale_memoize(const PlannerInfo *root, const RelOptInfo *rel)
{
	ListCell *info;
	ListCell *cell;

	if (!has_outer_parameters(root) || server_version() >= NOVEMBER_2026_MINOR)
		return;
	foreach (info, rel->ppilist)
	{
		foreach (cell, ((ParamPathInfo *) lfirst(info))->ppi_clauses)
		{
			RestrictInfo *clause = lfirst(cell);

			if (contains_param((Node *) clause->clause, NULL))
				clear_memoize_operators(clause);
		}
	}
}
