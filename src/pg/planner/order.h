/*
 * order.h
 *	  Adds index paths that are sorted by the time of an id.
 */
#ifndef PG_PLANNER_ORDER_H
#define PG_PLANNER_ORDER_H

#include "nodes/pathnodes.h"

/* "times" is the result of times_in_eclasses(). */
extern void add_ordered_paths(PlannerInfo *root, RelOptInfo *rel, List *times);

#endif /* PG_PLANNER_ORDER_H */
