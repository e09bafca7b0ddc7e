/*
 * bounds.h
 *	  Builds the bounds on an id that replace a test of it.
 */
#ifndef PG_PLANNER_BOUNDS_H
#define PG_PLANNER_BOUNDS_H

#include "pg/planner/id_test.h"

/*
 * One or two comparisons that are all true just when the test is; NIL if there
 * are none that the user may run.
 *
 * An inequality with a constant timestamptz gives one, which is also false just
 * when the test is.  "root" may be NULL.
 */
extern List *bounds_for(PlannerInfo *root, const IdTest *test);

#endif /* PG_PLANNER_BOUNDS_H */
