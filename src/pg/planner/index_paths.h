/*
 * index_paths.h
 *	  Asks core for index paths a second time.
 */
#ifndef PG_PLANNER_INDEX_PATHS_H
#define PG_PLANNER_INDEX_PATHS_H

#include "nodes/pathnodes.h"

/* Runs create_index_paths() as if the relation had only these indexes. */
extern void add_index_paths(PlannerInfo *root, RelOptInfo *rel, List *indexes);

/* Returns the paths that the above would add, apart from partial ones. */
extern List *make_index_paths(PlannerInfo *root, RelOptInfo *rel,
							  List *indexes);

#endif /* PG_PLANNER_INDEX_PATHS_H */
