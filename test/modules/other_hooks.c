/*
 * other_hooks.c
 *	  Has the planner hooks that we have, and says when each is called.
 *
 * Like TimescaleDB for a compressed chunk, it also sets up one more base
 * relation while paths are being made.
 */
#include "postgres.h"

#include "../../src/pg/compat.h"

#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"
#include "optimizer/planner.h"

PG_MODULE_MAGIC;

static RelationHook previous_relation_hook = NULL;
static set_rel_pathlist_hook_type previous_pathlist_hook = NULL;
static create_upper_paths_hook_type previous_upper_hook = NULL;

static void
on_relation(RELATION_HOOK_PARAMETERS)
{
	elog(NOTICE, "relation hook");
	if (previous_relation_hook != NULL)
		previous_relation_hook(RELATION_HOOK_ARGUMENTS);
}

static void
on_pathlist(PlannerInfo *root, RelOptInfo *rel, Index rti, RangeTblEntry *rte)
{
	int added = list_length(root->parse->rtable) + 1;

	elog(NOTICE, "pathlist hook");
	if (previous_pathlist_hook != NULL)
		previous_pathlist_hook(root, rel, rti, rte);

	expand_planner_arrays(root, 1);
	root->simple_rte_array[added] = copyObjectImpl(rte);
	root->parse->rtable =
		lappend(root->parse->rtable, root->simple_rte_array[added]);
	build_simple_rel(root, added, NULL);
	root->simple_rel_array[added] = NULL;
}

static void
on_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
			   RelOptInfo *output, void *extra)
{
	elog(NOTICE, "upper hook");
	if (previous_upper_hook != NULL)
		previous_upper_hook(root, stage, input, output, extra);
}

void
_PG_init(void)
{
	previous_relation_hook = relation_hook;
	relation_hook = on_relation;
	previous_pathlist_hook = set_rel_pathlist_hook;
	set_rel_pathlist_hook = on_pathlist;
	previous_upper_hook = create_upper_paths_hook;
	create_upper_paths_hook = on_upper_paths;
}
