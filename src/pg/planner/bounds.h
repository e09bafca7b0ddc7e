/*
 * bounds.h
 *	  Builds the bounds on an id that follow from one test of it.
 */
#ifndef PG_PLANNER_BOUNDS_H
#define PG_PLANNER_BOUNDS_H

#include "pg/planner/clause_forms.h"

/*
 * Returns clauses on the id, with the operators in "comparisons", that are all
 * true wherever the test is.  If they may be true elsewhere too, this sets
 * *is_lossy.  Returns NIL if there are none that the user may run.
 *
 * A bound may be NULL where the test is false.  Only an inequality with a
 * constant timestamptz gives a single clause that equals the test everywhere.
 *
 * "root" may be NULL.
 */
extern List *bounds_for(PlannerInfo *root, const IdTest *test,
						const Comparisons *comparisons, bool *is_lossy);

#endif /* PG_PLANNER_BOUNDS_H */
