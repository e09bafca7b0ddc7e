/*
 * time_lists.h
 *	  Chooses the times of an IN list that a table gets ranges for.
 */
#ifndef PG_PLANNER_TIME_LISTS_H
#define PG_PLANNER_TIME_LISTS_H

#include "pg/planner/id_time.h"

typedef struct TimeList
{
	List *times;  /* expressions, or NIL if the list gets no bounds */
	bool is_span; /* these are only the earliest time and the latest */
} TimeList;

/* Returns the times in an array that the id's table may have rows for. */
extern TimeList times_in_list(PlannerInfo *root, const IdReference *reference,
							  Expr *array);

/* Returns whether a clause has a list that is too long to copy to children. */
extern bool has_long_list(PlannerInfo *root, const RelOptInfo *parent,
						  const Expr *clause);

#endif /* PG_PLANNER_TIME_LISTS_H */
