/*
 * hooks.c
 *	  The planner hooks.  See README for what each step does.
 *
 * The relation hook calls the previous hook first, so that it sees the indexes
 * that HypoPG adds.  The other two add their paths before they call the
 * previous hook.  Other extensions then see our paths as they see core's.  One
 * that replaces a table's paths, as TimescaleDB does, replaces ours too.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_class.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"
#include "optimizer/planner.h"

#include "pg/planner/clause_forms.h"
#include "pg/planner/eclasses.h"
#include "pg/planner/hooks.h"
#include "pg/planner/hypertables.h"
#include "pg/planner/index_only.h"
#include "pg/planner/joins.h"
#include "pg/planner/jointree.h"
#include "pg/planner/order.h"
#include "pg/planner/partitions.h"
#include "pg/planner/rescans.h"
#include "pg/planner/restrictions.h"
#include "pg/planner/support.h"

bool enable_time_planning = true;

static RelationHook previous_relation_hook = NULL;
static set_rel_pathlist_hook_type previous_pathlist_hook = NULL;
static create_upper_paths_hook_type previous_upper_hook = NULL;

static void
set_up_relation(RELATION_HOOK_PARAMETERS)
{
	if (previous_relation_hook != NULL)
		previous_relation_hook(RELATION_HOOK_ARGUMENTS);
	if (enable_time_planning && rel->rtekind == RTE_RELATION)
		add_early_bounds(root, rel, root->simple_rte_array[rel->relid]);
}

/* Adds our paths to a table that has no children to scan. */
static void
add_table_paths(PlannerInfo *root, RelOptInfo *rel, const RangeTblEntry *rte)
{
	List *times = root->query_pathkeys != NIL || rel->has_eclass_joins ||
						  rel->joininfo != NIL
					  ? times_in_eclasses(root, rel)
					  : NIL;

	/*
	 * We cannot add an index scan to these, so they keep each qual together
	 * with its bounds.
	 */
	if (rte->relkind == RELKIND_FOREIGN_TABLE || rte->tablesample != NULL ||
		IS_DUMMY_REL(rel))
		return;

	if (may_test_ids(root, rel->baserestrictinfo))
		choose_restrictions(root, rel);
	if (times != NIL || may_test_ids(root, rel->joininfo))
		add_join_paths(root, rel, times);
	if (times != NIL)
		add_ordered_paths(root, rel, times);
	if (rel->indexlist != NIL && has_stored_calls(rte->relid))
		add_index_only_paths(root, rel, times);
}

static void
set_pathlist(PlannerInfo *root, RelOptInfo *rel, Index rti, RangeTblEntry *rte)
{
	if (enable_time_planning && rte->rtekind == RTE_RELATION)
	{
		if (!has_children(rte))
			add_table_paths(root, rel, rte);
		else if (IS_PARTITIONED_REL(rel))
			add_partition_paths(root, rel);
	}

	/*
	 * This also corrects casts that the user wrote, so the setting does not
	 * turn it off.
	 */
	if (is_claimed(rel) && rte->relkind == RELKIND_RELATION)
		protect_bloom_filters(rel);
	if (previous_pathlist_hook != NULL)
		previous_pathlist_hook(root, rel, rti, rte);
	if (enable_time_planning && rel->ppilist != NIL)
		avoid_stale_memoize(root, rel);
}

static void
create_upper_paths(PlannerInfo *root, UpperRelationKind stage,
				   RelOptInfo *input, RelOptInfo *output, void *extra)
{
	bool is_final = stage == UPPERREL_FINAL;

	if (is_final && enable_time_planning && root->append_rel_list != NIL)
		restore_ordered_appends(root, output);
	if (previous_upper_hook != NULL)
		previous_upper_hook(root, stage, input, output, extra);

	/* This comes last, so that it covers other extensions' paths too. */
	if (is_final && enable_time_planning)
		protect_initplans(root, output);

	/*
	 * The relcache simplifies an index whatever the setting is, so the
	 * conflict target must be simplified too.
	 */
	if (is_final && root->parse->onConflict != NULL)
		simplify_conflict_target(root->parse->onConflict);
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
