/*
 * selectivity.h
 *	  Estimates the selectivity of bounds on ids.
 */
#ifndef PG_PLANNER_SELECTIVITY_H
#define PG_PLANNER_SELECTIVITY_H

#include "pg/planner/clause_forms.h"

/*
 * Stores the selectivity of every bound in a list of ANDed RestrictInfos.  The
 * quals of the pairs are made not to count, since their bounds do.
 */
extern void estimate_quals(PlannerInfo *root, List *quals, List *pairs);

/* A qual that does not count has a selectivity of 1 and costs nothing. */
extern void set_counted(RestrictInfo *qual, bool counts);
extern bool is_counted(const RestrictInfo *qual);

/*
 * Returns the share of the rows whose time equals some value that is not yet
 * known.
 */
extern Selectivity millisecond_selectivity(PlannerInfo *root,
										   const IdReference *reference);

#endif /* PG_PLANNER_SELECTIVITY_H */
