/*
 * hashed_lists.h
 *	  Lets core hash a long list of uuids, strings or bigints beside an id.
 */
#ifndef PG_PLANNER_HASHED_LISTS_H
#define PG_PLANNER_HASHED_LISTS_H

#include "nodes/pg_list.h"

/* Changes the quals in place, also below AND, OR and NOT. */
extern void hash_lists(List *quals);

#endif /* PG_PLANNER_HASHED_LISTS_H */
