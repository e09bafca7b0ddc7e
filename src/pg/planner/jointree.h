/*
 * jointree.h
 *	  Adds bounds to a query's quals before core distributes them.
 */
#ifndef PG_PLANNER_JOINTREE_H
#define PG_PLANNER_JOINTREE_H

#include "nodes/pathnodes.h"

/* Call this for each table that core sets up. */
extern void add_early_bounds(PlannerInfo *root, const RelOptInfo *rel,
							 RangeTblEntry *rte);

#endif /* PG_PLANNER_JOINTREE_H */
