/*
 * rescans.h
 *	  Keeps core from reusing one outer row's results for the next.
 */
#ifndef PG_PLANNER_RESCANS_H
#define PG_PLANNER_RESCANS_H

#include "nodes/pathnodes.h"

/* Call this for each query level, once its final paths are all made. */
extern void protect_initplans(PlannerInfo *root, RelOptInfo *final);

/* Call this for each relation, once its paths are all made. */
extern void avoid_stale_memoize(const PlannerInfo *root,
								const RelOptInfo *rel);

#endif /* PG_PLANNER_RESCANS_H */
