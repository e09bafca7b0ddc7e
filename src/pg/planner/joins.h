/*
 * joins.h
 *	  Adds parameterized paths for join clauses on the time of an id.
 */
#ifndef PG_PLANNER_JOINS_H
#define PG_PLANNER_JOINS_H

#include "nodes/pathnodes.h"

/* "times" is the result of times_in_eclasses(). */
extern void add_join_paths(PlannerInfo *root, RelOptInfo *rel, List *times);

#endif /* PG_PLANNER_JOINS_H */
