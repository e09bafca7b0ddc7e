/*
 * restrictions.h
 *	  Chooses between a table's restrictions and their bounds.
 */
#ifndef PG_PLANNER_RESTRICTIONS_H
#define PG_PLANNER_RESTRICTIONS_H

#include "nodes/pathnodes.h"

/*
 * Gives every restriction its bounds, adds the paths that core could not see,
 * and leaves each scan only one form of each qual to test.
 */
extern void choose_restrictions(PlannerInfo *root, RelOptInfo *rel);

#endif /* PG_PLANNER_RESTRICTIONS_H */
