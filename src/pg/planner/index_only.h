/*
 * index_only.h
 *	  Adds index-only paths that compute a stored time from the id.
 */
#ifndef PG_PLANNER_INDEX_ONLY_H
#define PG_PLANNER_INDEX_ONLY_H

#include "nodes/pathnodes.h"

/* "times" is the result of times_in_eclasses(). */
extern void add_index_only_paths(PlannerInfo *root, RelOptInfo *rel,
								 List *times);

#endif /* PG_PLANNER_INDEX_ONLY_H */
