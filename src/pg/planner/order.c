/*
 * order.c
 *	  Adds index paths that are sorted by the time of an id.
 *
 * Rows in order of an id are in order of its time too.  So an index on
 * (a, id, b) has the order of an index on (a, time, id, b).
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/nbtree.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"

#include "pg/planner/id_time.h"
#include "pg/planner/index_paths.h"
#include "pg/planner/order.h"

/*
 * Returns the pathkeys that the index would have if this column held the time
 * instead of the id, and were its last column.
 */
static List *
pathkeys_up_to_time(PlannerInfo *root, IndexOptInfo *index, int column,
					const IdReference *time)
{
	TargetEntry *entry = list_nth(index->indextlist, column);
	Expr *id = entry->expr;
	Oid family = index->sortopfamily[column];
	Oid type = index->opcintype[column];
	int columns = index->nkeycolumns;
	List *pathkeys;

	entry->expr = time->written;
	index->sortopfamily[column] = time->catalog->time.family;
	index->opcintype[column] = TIMESTAMPTZOID;
	index->nkeycolumns = column + 1;
	pathkeys = build_index_pathkeys(root, index, ForwardScanDirection);
	entry->expr = id;
	index->sortopfamily[column] = family;
	index->opcintype[column] = type;
	index->nkeycolumns = columns;
	return pathkeys;
}

/*
 * Returns the pathkeys of a backward scan.  This is much cheaper than having
 * core build them again.
 */
static List *
reversed(PlannerInfo *root, List *pathkeys)
{
	List *result = NIL;
	ListCell *cell;

	foreach (cell, pathkeys)
	{
		const PathKey *key = lfirst(cell);

		result =
			lappend(result, make_canonical_pathkey(
								root, key->pk_eclass, key->pk_opfamily,
								BTCommuteStrategyNumber(pathkey_strategy(key)),
								!key->pk_nulls_first));
	}
	return result;
}

/*
 * Returns the path that core makes for this index from the table's
 * restrictions, with no join clauses.
 */
static IndexPath *
plain_path(PlannerInfo *root, IndexOptInfo *index)
{
	RelOptInfo *rel = index->rel;
	List *joininfo = rel->joininfo;
	bool has_eclass_joins = rel->has_eclass_joins;
	bool consider_parallel = rel->consider_parallel;
	bool predicate_ok = index->predOK;
	bool has_bitmap = index->amhasgetbitmap;
	List *paths;

	/* With predOK, core makes a path even if it sees no use for one. */
	rel->joininfo = NIL;
	rel->has_eclass_joins = false;
	rel->consider_parallel = false;
	index->predOK = true;
	index->amhasgetbitmap = false;
	paths = make_index_paths(root, rel, list_make1(index));
	rel->joininfo = joininfo;
	rel->has_eclass_joins = has_eclass_joins;
	rel->consider_parallel = consider_parallel;
	index->predOK = predicate_ok;
	index->amhasgetbitmap = has_bitmap;
	return linitial_node(IndexPath, paths);
}

/*
 * Before version 17, a B-tree scan with "= ANY" on any column but the first
 * returns its rows out of order.  This leaves such clauses out, and the scan
 * then tests them as a filter.
 */
static List *
clauses_that_keep_order(List *clauses)
{
	List *kept = NIL;
	ListCell *cell;

	foreach (cell, clauses)
	{
		IndexClause *clause = lfirst(cell);

		if (HAVE_ORDERED_ARRAY_SCANS || clause->indexcol == 0 ||
			!IsA(clause->rinfo->clause, ScalarArrayOpExpr))
			kept = lappend(kept, clause);
	}
	return kept;
}

static Path *
sorted_path(PlannerInfo *root, IndexPath *plain, List *pathkeys,
			ScanDirection direction, bool is_partial)
{
	List *clauses = clauses_that_keep_order(plain->indexclauses);

	/*
	 * The order does not change a scan's cost, so core's path can be reused if
	 * it has the same index conditions.
	 */
	if (!is_partial &&
		list_length(clauses) == list_length(plain->indexclauses))
	{
		plain->path.pathkeys = pathkeys;
		plain->indexscandir = direction;
		return (Path *) plain;
	}
	return (Path *) create_index_path(
		root, plain->indexinfo, clauses, NIL, NIL, pathkeys, direction,
		plain->path.pathtype == T_IndexOnlyScan,
		plain->path.parent->lateral_relids, 1.0, is_partial);
}

/*
 * Adds paths for one direction of the scan.  It adds none if the pathkeys that
 * core found, which are "known", already give all the order that the query can
 * use.
 */
static void
add_direction(PlannerInfo *root, IndexOptInfo *index, List *pathkeys,
			  List *known, ScanDirection direction)
{
	RelOptInfo *rel = index->rel;
	IndexPath *plain;

	pathkeys = truncate_useless_pathkeys(root, rel, pathkeys);
	if (pathkeys_contained_in(pathkeys, known))
		return;

	plain = plain_path(root, index);
	if (index->amcanparallel && rel->partial_pathlist != NIL)
	{
		Path *partial = sorted_path(root, plain, pathkeys, direction, true);

		if (partial->parallel_workers > 0)
			add_partial_path(rel, partial);
	}
	add_path(rel, sorted_path(root, plain, pathkeys, direction, false));
}

static void
add_both_directions(PlannerInfo *root, IndexOptInfo *index, int column,
					const IdReference *time)
{
	List *known = build_index_pathkeys(root, index, ForwardScanDirection);
	List *pathkeys = list_concat_unique_ptr(
		pathkeys_up_to_time(root, index, column, time), known);

	add_direction(root, index, pathkeys, known, ForwardScanDirection);
	add_direction(root, index, reversed(root, pathkeys), reversed(root, known),
				  BackwardScanDirection);
}

void
add_ordered_paths(PlannerInfo *root, RelOptInfo *rel, List *times)
{
	ListCell *each_time;
	ListCell *each_index;

	foreach (each_time, times)
	{
		const IdReference *time = lfirst(each_time);

		foreach (each_index, rel->indexlist)
		{
			IndexOptInfo *index = lfirst(each_index);
			int column = id_column(time, index);

			/* Another operator family may sort ids in any way. */
			if (column < 0 || index->sortopfamily == NULL ||
				index->sortopfamily[column] != time->comparisons->family ||
				(index->indpred != NIL && !index->predOK))
				continue;
			add_both_directions(root, index, column, time);
		}
	}
}
