/*
 * hooks.c
 *	  The planner hooks.  See README for what each step does.
 *
 * Each hook does its own work before it calls the previous one.  Other
 * extensions then see our bounds and paths as they see core's, and one that
 * replaces a table's paths, as TimescaleDB does, replaces ours too.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_class.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"
#include "optimizer/planner.h"

#include "pg/planner/hooks.h"
#include "pg/planner/id_test.h"
#include "pg/planner/jointree.h"
#include "pg/planner/paths.h"

static RelationHook previous_relation_hook = NULL;
static set_rel_pathlist_hook_type previous_pathlist_hook = NULL;
static create_upper_paths_hook_type previous_upper_hook = NULL;

static void
set_up_relation(RELATION_HOOK_PARAMETERS)
{
	if (rel->rtekind == RTE_RELATION)
		add_early_bounds(root, rel, root->simple_rte_array[rel->relid]);
	if (previous_relation_hook != NULL)
		previous_relation_hook(RELATION_HOOK_ARGUMENTS);
}

static inline bool
may_test_ids(const PlannerInfo *root, List *quals)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		if (may_test_id(root, lfirst_node(RestrictInfo, cell)->clause))
			return true;
	}
	return false;
}

static void
add_table_paths(PlannerInfo *root, RelOptInfo *rel, const RangeTblEntry *rte)
{
	bool has_restrictions = may_test_ids(root, rel->baserestrictinfo);
	bool has_joins = may_test_ids(root, rel->joininfo);
	List *times = root->query_pathkeys != NIL || rel->has_eclass_joins ||
						  rel->joininfo != NIL
					  ? times_in_eclasses(root, rel)
					  : NIL;

	if ((!has_restrictions && !has_joins && times == NIL) || IS_DUMMY_REL(rel))
		return;

	/* These keep both forms of their quals, since no index can read them. */
	if (rte->relkind == RELKIND_FOREIGN_TABLE || rte->tablesample != NULL)
		return;

	serve_restrictions(root, rel);
	add_join_paths(root, rel, times);
	add_ordered_paths(root, rel, times);
}

static void
set_pathlist(PlannerInfo *root, RelOptInfo *rel, Index rti, RangeTblEntry *rte)
{
	if (rte->rtekind == RTE_RELATION && !rte->inh)
		add_table_paths(root, rel, rte);
	else if (IS_PARTITIONED_REL(rel))
		add_partition_paths(root, rel);
	if (previous_pathlist_hook != NULL)
		previous_pathlist_hook(root, rel, rti, rte);
}

static void
create_upper_paths(PlannerInfo *root, UpperRelationKind stage,
				   RelOptInfo *input, RelOptInfo *output, void *extra)
{
	if (stage == UPPERREL_FINAL && root->append_rel_list != NIL)
		restore_ordered_appends(root, output);
	if (previous_upper_hook != NULL)
		previous_upper_hook(root, stage, input, output, extra);
}

void
install_planner_hooks(void)
{
	watch_functions();
	watch_tables();

	previous_relation_hook = relation_hook;
	relation_hook = set_up_relation;
	previous_pathlist_hook = set_rel_pathlist_hook;
	set_rel_pathlist_hook = set_pathlist;
	previous_upper_hook = create_upper_paths_hook;
	create_upper_paths_hook = create_upper_paths;
}
