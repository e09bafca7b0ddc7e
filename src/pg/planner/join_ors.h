/*
 * join_ors.h
 *	  Gives early bounds to an OR that spans several tables.
 */
#ifndef PG_PLANNER_JOIN_ORS_H
#define PG_PLANNER_JOIN_ORS_H

#include "pg/planner/derive.h"

/*
 * Given an OR that is one of "quals", and its bounds, returns the quals that
 * take its place.  Returns NIL if it should stand beside its bounds, as any
 * other qual does.
 */
extern List *expand_join_or(PlannerInfo *root, List *quals, Node *qual,
							const Derivation *derivation, List *bounds);

#endif /* PG_PLANNER_JOIN_ORS_H */
