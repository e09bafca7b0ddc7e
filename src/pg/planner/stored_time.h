/*
 * stored_time.h
 *	  Finds what a table has stored on an expression like ulid_timestamp(id).
 */
#ifndef PG_PLANNER_STORED_TIME_H
#define PG_PLANNER_STORED_TIME_H

#include "pg/planner/id_test.h"

/*
 * Could an index, a partition key or statistics serve the test as it is
 * written?  "column" is its id, and may be a UNION ALL's.  True if unsure.
 */
extern bool time_is_stored(PlannerInfo *root, const IdTest *test,
						   const Var *column);

#endif /* PG_PLANNER_STORED_TIME_H */
