/*
 * union_time.h
 *	  Sees that a column of a UNION ALL is the time of another.
 */
#ifndef PG_PLANNER_UNION_TIME_H
#define PG_PLANNER_UNION_TIME_H

#include "nodes/pathnodes.h"

/*
 * If a comparison has an operand that every arm computes as ulid_timestamp(id)
 * or the like, and "id" is a column too: a copy that says so.  Else the clause.
 */
extern Node *see_through_unions(PlannerInfo *root, Node *clause);

#endif /* PG_PLANNER_UNION_TIME_H */
