/*
 * pruning_faults.c
 *	  Tells where a bound could make core or TimescaleDB skip the wrong rows.
 *
 * Both faults show without us, if the user writes the bounds out.  A query that
 * is right without our bounds must stay right, so it gets them only after the
 * pruning is over.  They can still use an index then.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/partition.h"
#include "catalog/pg_class.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_partitioned_table.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/planner.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/planner/column_calls.h"
#include "pg/planner/functions.h"
#include "pg/planner/pruning_faults.h"

typedef bool (*TableTest)(const RangeTblEntry *rte);

/*
 * The OIDs of the tables that this server may prune wrongly, and of all their
 * ancestors.  In most databases there are none.
 */
static List *mispruned_tables = NIL;

/* The value that table_changes had when that list was read. */
static uint64 mispruned_as_of = 0;

/*
 * Returns whether this server can prune a table wrongly by a bound on an id.
 * All the faults are in tables that are partitioned by range.
 *
 * Before August 2026, the default partition can be lost if a bound stands
 * beside an IS NOT NULL, which core may add itself.  Before November 2026, a
 * key of several columns has two more faults.  The default partition can be
 * lost by any bound, and another partition by a bound on a column that is not
 * the last.
 */
static bool
may_misprune(const FormData_pg_partitioned_table *table)
{
	Oid first_type;

	if (table->partstrat != PARTITION_STRATEGY_RANGE)
		return false;
	if (table->partnatts == 1)
		return OidIsValid(table->partdefid) &&
			   server_version() < AUGUST_2026_MINOR;

	/* An expression has no type here, and may be an id. */
	first_type = get_atttype(table->partrelid, table->partattrs.values[0]);
	return OidIsValid(table->partdefid) || table->partnatts > 2 ||
		   !OidIsValid(first_type) || first_type == UUIDOID ||
		   !is_built_in(first_type);
}

/*
 * The list comes from the catalog, and not from the partitioned tables
 * themselves.  Opening those would lock partitions that the query has pruned.
 */
static void
read_mispruned_tables(void)
{
	uint64 changes = table_changes;
	Relation catalog = table_open(PartitionedRelationId, AccessShareLock);
	SysScanDesc scan =
		systable_beginscan(catalog, InvalidOid, false, NULL, 0, NULL);
	List *found = NIL;
	HeapTuple row;
	MemoryContext outer;

	while (HeapTupleIsValid(row = systable_getnext(scan)))
	{
		Form_pg_partitioned_table table = (void *) GETSTRUCT(row);

		if (!may_misprune(table))
			continue;
		found = lappend_oid(found, table->partrelid);
		if (get_rel_relispartition(table->partrelid))
			found =
				list_concat(found, get_partition_ancestors(table->partrelid));
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);

	outer = MemoryContextSwitchTo(TopMemoryContext);
	found = list_copy(found);
	MemoryContextSwitchTo(outer);
	list_free(mispruned_tables);
	mispruned_tables = found;
	mispruned_as_of = changes;
}

static bool
is_mispruned(const RangeTblEntry *rte)
{
	return rte->relkind == RELKIND_PARTITIONED_TABLE &&
		   list_member_oid(mispruned_tables, rte->relid);
}

/*
 * A hypertable is an inheritance parent.  Ask has_subclass(), because
 * TimescaleDB clears rte->inh while it plans.
 */
static bool
may_be_hypertable(const RangeTblEntry *rte)
{
	return rte->relkind == RELKIND_RELATION && has_subclass(rte->relid);
}

/*
 * TimescaleDB sets the planner hook, which is quick to test.  It defines its
 * settings only in a database that has the extension.
 */
static bool
has_timescaledb(void)
{
	return planner_hook != NULL &&
		   GetConfigOption("timescaledb.enable_constraint_exclusion", true,
						   false) != NULL;
}

static bool
may_read_walker(Node *node, TableTest *test)
{
	if (node == NULL)
		return false;
	if (IsA(node, RangeTblEntry))
		return (*test)((RangeTblEntry *) node);

	/* Core may yet inline a user's function, which could read any table. */
	if (IsA(node, FuncExpr) && ((FuncExpr *) node)->funcretset &&
		!is_built_in(((FuncExpr *) node)->funcid))
		return true;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, may_read_walker, test,
								 QTW_EXAMINE_RTES_BEFORE);
	return expression_tree_walker(node, may_read_walker, test);
}

/*
 * Returns whether the query level, or any below it, may read a table that
 * passes the test.  Core can carry a bound to any of them, through joins,
 * unions and subqueries.
 */
static bool
may_read(const PlannerInfo *root, TableTest test)
{
	return root == NULL ||
		   range_table_walker(root->parse->rtable, may_read_walker, &test,
							  QTW_EXAMINE_RTES_BEFORE);
}

bool
is_pruning_safe(const PlannerInfo *root, bool has_16_bytes)
{
	if (mispruned_as_of != table_changes &&
		server_version() < NOVEMBER_2026_MINOR)
		read_mispruned_tables();
	if (mispruned_tables != NIL && may_read(root, is_mispruned))
		return false;

	/*
	 * Where a ulid or a uuid is a hypertable's dimension, TimescaleDB takes
	 * all the ids of one millisecond for equal.  It then sees contradictions
	 * between bounds that have rows between them, and drops quals that it
	 * takes for proven.  It also refuses a uuid that is not of version 7.  It
	 * treats a flake as a bigint, which it compares correctly.
	 */
	return !(has_16_bytes && has_timescaledb() &&
			 may_read(root, may_be_hypertable));
}
