/*
 * eclasses.h
 *	  Finds the times of ids in equivalence classes.
 */
#ifndef PG_PLANNER_ECLASSES_H
#define PG_PLANNER_ECLASSES_H

#include "pg/planner/id_time.h"

/*
 * Returns an IdReference for each time of one of the relation's ids that is a
 * member of an equivalence class.
 */
extern List *times_in_eclasses(PlannerInfo *root, const RelOptInfo *rel);

/* Looks in one class only, and returns NULL if it has no such member. */
extern IdReference *time_in_eclass(PlannerInfo *root, const RelOptInfo *rel,
								   const EquivalenceClass *eclass);

#endif /* PG_PLANNER_ECLASSES_H */
