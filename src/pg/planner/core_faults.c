/*
 * core_faults.c
 *	  Tells where our plans could meet a fault of core or of TimescaleDB.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/table.h"
#include "catalog/pg_class.h"
#include "catalog/pg_inherits.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/planner.h"
#include "partitioning/partbounds.h"
#include "partitioning/partdesc.h"
#include "utils/builtins.h"
#include "utils/guc.h"

#include "pg/planner/core_faults.h"
#include "pg/planner/functions.h"

typedef bool (*TableTest)(const RangeTblEntry *rte);

/*
 * A query level's InitPlans belong to its top node.  If that is an Append of
 * one child, or a SubqueryScan, core may remove it.  The child inherits them
 * without knowing their parameters, so an InitPlan that refers to an outer row
 * keeps its first value.  A level below matters too, as it may be that child.
 * A LIMIT, or an aggregate of all the rows, always has a node of its own.
 */
bool
may_lose_initplan(const PlannerInfo *root)
{
	bool is_covered = false;
	bool has_initplan = false;

	for (; root->parent_root != NULL; root = root->parent_root)
	{
		Query *query = root->parse;

		is_covered |= limit_needed(query) ||
					  (query->hasAggs && query->groupClause == NIL);
		has_initplan |= !is_covered && root->init_plans != NIL;
		if (has_initplan && (root->parent_root->plan_params != NIL ||
							 root->parent_root->hasRecursion))
			return true;
	}
	return false;
}

static bool
has_default_range(Oid table)
{
	Relation relation = try_table_open(table, AccessShareLock);
	PartitionDesc partitions;
	List *parents = NIL;
	ListCell *cell;
	bool found;

	if (relation == NULL)
		return false;
	partitions = RelationGetPartitionDesc(relation, false);
	found = partitions->nparts > 0 &&
			partitions->boundinfo->strategy == PARTITION_STRATEGY_RANGE &&
			partition_bound_has_default(partitions->boundinfo);
	for (int i = 0; i < partitions->nparts; i++)
	{
		if (!partitions->is_leaf[i])
			parents = lappend_oid(parents, partitions->oids[i]);
	}
	table_close(relation, NoLock);

	foreach (cell, parents)
		found = found || has_default_range(lfirst_oid(cell));
	return found;
}

static bool
has_default_partition(const RangeTblEntry *rte)
{
	return rte->relkind == RELKIND_PARTITIONED_TABLE &&
		   has_default_range(rte->relid);
}

/* A user's set-returning function may yet be inlined, and read any table. */
static bool
may_read_walker(Node *node, TableTest *test)
{
	if (node == NULL)
		return false;
	if (IsA(node, RangeTblEntry))
		return (*test)((RangeTblEntry *) node);
	if (IsA(node, FuncExpr) && ((FuncExpr *) node)->funcretset &&
		!is_built_in(((FuncExpr *) node)->funcid))
		return true;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, may_read_walker, test,
								 QTW_EXAMINE_RTES_BEFORE);
	return expression_tree_walker(node, may_read_walker, test);
}

/* A bound can reach any table of its level, or below, through joins and unions. */
static bool
may_read(const PlannerInfo *root, TableTest test)
{
	return range_table_walker(root->parse->rtable, may_read_walker, &test,
							  QTW_EXAMINE_RTES_BEFORE);
}

/*
 * Older minor releases can prune the default partition of a range wrongly, if
 * its key is tested with IS NOT NULL beside a bound.  Core adds such tests
 * itself, so it is not enough to look for one in the query.
 */
static bool
may_misprune(const PlannerInfo *root)
{
	static int server_version = 0;

	if (server_version == 0)
		server_version =
			pg_strtoint32(GetConfigOption("server_version_num", false, false));
	return server_version < FIRST_TO_PRUNE_DEFAULT_RIGHTLY &&
		   may_read(root, has_default_partition);
}

bool
must_not_prune(const PlannerInfo *root)
{
	return may_lose_initplan(root) || may_misprune(root);
}

/* A cheaper or a sorted path could leave such a node with no other above it. */
bool
must_not_add_paths(const PlannerInfo *root)
{
	return may_lose_initplan(root) && (root->append_rel_list != NIL ||
									   may_lose_initplan(root->parent_root));
}

/* A hypertable is one, but TimescaleDB clears its "inh" for a while. */
static bool
is_parent_by_inheritance(const RangeTblEntry *rte)
{
	return rte->relkind == RELKIND_RELATION && has_subclass(rte->relid);
}

/*
 * Where a ulid or a uuid is a hypertable's dimension, TimescaleDB takes all the
 * ids of one time for equal.  It then sees contradictions between bounds that
 * have rows between them, and drops quals that it takes for proven.  It also
 * refuses a uuid that is not of version 7.  It sets the planner hook, which is
 * quick to test, and defines its settings only in a database that has it.
 */
bool
may_read_hypertable(const PlannerInfo *root)
{
	return planner_hook != NULL &&
		   GetConfigOption("timescaledb.enable_constraint_exclusion", true,
						   false) != NULL &&
		   may_read(root, is_parent_by_inheritance);
}
