/*
 * hypertables.c
 *	  Keeps our bounds from TimescaleDB until it has chosen its chunks.
 *
 * Where a ulid or a uuid is a hypertable's dimension, TimescaleDB takes all the
 * ids of one time for equal.  It then sees contradictions between bounds that
 * have rows between them, and drops quals that it takes for proven.  It also
 * refuses a uuid that is not of version 7.  A flake is a bigint to it, which it
 * compares exactly.
 *
 * An early bound can reach a hypertable from another table, through a join, a
 * UNION ALL or a subquery.  So a query level that may read one gets no early
 * bounds but those of flakes.  Each table and chunk still gets its own later.
 */
#include "postgres.h"

#include "catalog/pg_class.h"
#include "catalog/pg_inherits.h"
#include "nodes/nodeFuncs.h"
#include "utils/guc.h"

#include "pg/planner/hypertables.h"

/* A hypertable is a parent by inheritance, and a function may be inlined. */
static bool
may_read_parent(Node *node, void *unused)
{
	if (node == NULL)
		return false;
	if (IsA(node, RangeTblEntry))
		return ((RangeTblEntry *) node)->relkind == RELKIND_RELATION &&
			   has_subclass(((RangeTblEntry *) node)->relid);
	if (IsA(node, FuncExpr) && ((FuncExpr *) node)->funcretset &&
		!is_built_in(((FuncExpr *) node)->funcid))
		return true;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, may_read_parent, NULL,
								 QTW_EXAMINE_RTES_BEFORE);
	return expression_tree_walker(node, may_read_parent, NULL);
}

static bool
has_only_flakes(const Derivation *derivation)
{
	ListCell *cell;

	foreach (cell, derivation->others)
	{
		if (!key_is_flake(((IdReference *) lfirst(cell))->type))
			return false;
	}
	return key_is_flake(derivation->first.reference.type);
}

/* TimescaleDB defines its settings only in a database that has it. */
bool
may_reach_hypertable(const Derivation *derivation)
{
	return GetConfigOption("timescaledb.enable_constraint_exclusion", true,
						   false) != NULL &&
		   !has_only_flakes(derivation) &&
		   range_table_walker(derivation->root->parse->rtable, may_read_parent,
							  NULL, QTW_EXAMINE_RTES_BEFORE);
}
