/*
 * core_faults.c
 *	  Tells where our plans could lead PostgreSQL into a fault of its own.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/table.h"
#include "catalog/pg_class.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/planner.h"
#include "partitioning/partbounds.h"
#include "partitioning/partdesc.h"
#include "utils/builtins.h"
#include "utils/guc.h"

#include "pg/planner/core_faults.h"
#include "pg/planner/functions.h"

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

/* A user's function in FROM may yet be inlined, and could then read any table. */
static bool
may_read_default_range(Node *node, void *unused)
{
	const RangeTblEntry *rte = (RangeTblEntry *) node;

	if (node == NULL)
		return false;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, may_read_default_range, NULL,
								 QTW_EXAMINE_RTES_BEFORE);
	if (!IsA(node, RangeTblEntry))
		return expression_tree_walker(node, may_read_default_range, NULL);
	if (rte->rtekind == RTE_FUNCTION)
	{
		const FuncExpr *call =
			(FuncExpr *) linitial_node(RangeTblFunction, rte->functions)
				->funcexpr;

		return IsA(call, FuncExpr) && !is_built_in(call->funcid);
	}
	return rte->relkind == RELKIND_PARTITIONED_TABLE &&
		   has_default_range(rte->relid);
}

/*
 * Older minor releases can prune the default partition of a range wrongly, if
 * its key is tested with IS NOT NULL beside a bound.  Core adds such tests
 * itself, and carries bounds through joins and into subqueries.  So there, none
 * may be added to a query level that reads such a table in any way.
 */
static bool
may_misprune(const PlannerInfo *root)
{
	static int server_version = 0;

	if (server_version == 0)
		server_version =
			pg_strtoint32(GetConfigOption("server_version_num", false, false));
	return server_version < FIRST_TO_PRUNE_DEFAULT_RIGHTLY &&
		   range_table_walker(root->parse->rtable, may_read_default_range,
							  NULL, QTW_EXAMINE_RTES_BEFORE);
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
