/*
 * initplans.h
 *	  Keeps core from losing the parameters of an InitPlan.
 */
#ifndef PG_PLANNER_INITPLANS_H
#define PG_PLANNER_INITPLANS_H

#include "nodes/pathnodes.h"

/* Call this for each query level, once its final paths are all made. */
extern void protect_initplans(PlannerInfo *root, RelOptInfo *final);

#endif /* PG_PLANNER_INITPLANS_H */
