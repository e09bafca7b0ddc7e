/*
 * partitions.c
 *	  Plans order and joins by time on a table that is partitioned by an id.
 *
 * By this step, each partition has paths in order of time, and core has
 * combined them with a MergeAppend.  Core does not know that the partitions
 * themselves are in order of time.  An Append can read them one after the
 * other, and stop as soon as the query has enough rows.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "partitioning/partbounds.h"

#include "pg/planner/eclasses.h"
#include "pg/planner/pairs.h"
#include "pg/planner/partitions.h"
#include "pg/planner/pruning_faults.h"

static Expr *
first_partition_key(const RelOptInfo *rel)
{
	return linitial(rel->partexprs[0]);
}

/* Returns the partitions that may have rows, in the order of their bounds. */
static List *
live_children(const RelOptInfo *rel)
{
	List *children = NIL;

	for (int i = 0; i < rel->nparts; i++)
	{
		if (rel->part_rels[i] != NULL && !IS_DUMMY_REL(rel->part_rels[i]))
			children = lappend(children, rel->part_rels[i]);
	}
	return children;
}

/*
 * Returns whether the pathkey sorts by the time of the partition key, with the
 * default operators for both the times and the ids.
 */
static bool
is_time_of_key(PlannerInfo *root, const RelOptInfo *rel, const PathKey *key)
{
	const IdReference *time = time_in_eclass(root, rel, key->pk_eclass);

	return time != NULL && equal(time->id, first_partition_key(rel)) &&
		   time->comparisons->family == rel->part_scheme->partopfamily[0] &&
		   time->catalog->time.family == key->pk_opfamily;
}

/*
 * Returns the direction in which to read the partitions to get this order, or
 * NoMovementScanDirection if neither does.
 *
 * One millisecond's rows may lie in two partitions.  So any pathkeys after the
 * time must agree with the order of the partitions too, by the test that core
 * itself uses.
 */
static ScanDirection
partition_direction(PlannerInfo *root, RelOptInfo *rel, List *pathkeys)
{
	const PathKey *first = linitial(pathkeys);
	bool descends = pathkey_strategy(first) == BTGreaterStrategyNumber;
	ScanDirection direction =
		descends ? BackwardScanDirection : ForwardScanDirection;
	List *rest;
	List *known;
	bool is_partial;

	if (first->pk_nulls_first != descends ||
		!partitions_are_ordered(rel->boundinfo, live_partitions(rel)) ||
		!is_time_of_key(root, rel, first))
		return NoMovementScanDirection;

	rest = list_copy_tail(pathkeys, 1);
	known = build_partition_pathkeys(root, rel, direction, &is_partial);
	return pathkeys_contained_in(rest, known) ||
				   (!is_partial && pathkeys_contained_in(known, rest))
			   ? direction
			   : NoMovementScanDirection;
}

/*
 * Returns a partition's cheapest path in this order, or NULL.  Like core, this
 * assumes that all the rows that a LIMIT asks for come from that partition.
 */
static Path *
cheapest_in_order(PlannerInfo *root, const RelOptInfo *child, List *pathkeys)
{
	double fraction = root->tuple_fraction;

	if (fraction >= 1)
		fraction /= child->cheapest_total_path->rows;
	return get_cheapest_fractional_path_for_pathkeys(child->pathlist, pathkeys,
													 NULL, fraction);
}

/*
 * If the path is a MergeAppend that an Append can replace, returns that
 * Append.  Otherwise returns the path itself.
 */
static Path *
append_in_order(PlannerInfo *root, Path *path)
{
	RelOptInfo *rel = path->parent;
	List *subpaths = NIL;
	ScanDirection direction;
	ListCell *cell;
	Path *append;

	if (!IsA(path, MergeAppendPath) || !IS_SIMPLE_REL(rel) ||
		rel->part_scheme == NULL)
		return path;
	direction = partition_direction(root, rel, path->pathkeys);
	if (direction == NoMovementScanDirection)
		return path;

	foreach (cell, live_children(rel))
	{
		const RelOptInfo *child = lfirst(cell);
		Path *subpath = cheapest_in_order(root, child, path->pathkeys);

		/* The Append sorts a partition that has no such path. */
		subpath = subpath != NULL ? append_in_order(root, subpath)
								  : child->cheapest_total_path;
		subpaths = direction == ForwardScanDirection
					   ? lappend(subpaths, subpath)
					   : lcons(subpath, subpaths);
	}

	append = (Path *) create_append_path(root, rel, APPEND_INPUT(subpaths),
										 path->pathkeys, NULL, 0, false, -1);
	append->pathtarget = path->pathtarget;
	return append;
}

/*
 * Adds the bounds of an Append's join clauses to its ParamPathInfo, so that it
 * prunes by them at run time.  An Append never evaluates those clauses, so the
 * bounds cost nothing.  Their only other effect is that core puts no Memoize
 * node above the Append.
 */
static void
prune_by_joins(PlannerInfo *root, const RelOptInfo *rel, ParamPathInfo *info)
{
	List *bounds = NIL;
	ListCell *cell;

	foreach (cell, info->ppi_clauses)
	{
		const Pair *pair = pair_join_clause(root, lfirst(cell), rel->relid);

		if (pair != NULL && !has_other_forms(pair->qual) &&
			equal(pair->test.reference.id, first_partition_key(rel)))
			bounds = list_concat(bounds, pair->bounds);
	}
	if (bounds != NIL && is_pruning_safe(root, false))
		info->ppi_clauses = list_concat(info->ppi_clauses, bounds);
}

void
add_partition_paths(PlannerInfo *root, RelOptInfo *rel)
{
	List *appends = NIL;
	ListCell *cell;

	foreach (cell, rel->ppilist)
		prune_by_joins(root, rel, lfirst(cell));

	/* add_path() changes the list, so it must wait until that has been read. */
	foreach (cell, rel->pathlist)
	{
		Path *append = append_in_order(root, lfirst(cell));

		if (append != lfirst(cell))
			appends = lappend(appends, append);
	}
	foreach (cell, appends)
		add_path(rel, lfirst(cell));
}

/*
 * Returns the address of a path's only input, or NULL if the path is not of a
 * kind that can benefit from sorted input.
 */
static Path **
input_of(Path *path)
{
	switch (nodeTag(path))
	{
		case T_AggPath:
			return &((AggPath *) path)->subpath;
		case T_GroupPath:
			return &((GroupPath *) path)->subpath;
		case T_IncrementalSortPath:
		case T_SortPath:
			return &((SortPath *) path)->subpath;
		case T_LimitPath:
			return &((LimitPath *) path)->subpath;
		case T_LockRowsPath:
			return &((LockRowsPath *) path)->subpath;
		case T_ProjectionPath:
			return &((ProjectionPath *) path)->subpath;
		case T_UpperUniquePath:
			return &((UpperUniquePath *) path)->subpath;
		case T_WindowAggPath:
			return &((WindowAggPath *) path)->subpath;
		default:
			return NULL;
	}
}

/*
 * If a partitioned table is a query's only relation,
 * apply_scanjoin_target_to_paths() discards its paths and makes new
 * MergeAppends.  No hook runs before core builds the upper paths on those.  So
 * this looks below each final path, and replaces the MergeAppend there.
 */
void
restore_ordered_appends(PlannerInfo *root, RelOptInfo *final)
{
	ListCell *cell;

	foreach (cell, final->pathlist)
	{
		Path **place = (Path **) &lfirst(cell);

		while (input_of(*place) != NULL)
			place = input_of(*place);
		*place = append_in_order(root, *place);
	}
}
