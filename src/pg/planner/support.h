/*
 * support.h
 *	  The functions through which core calls us before any hook is set.
 */
#ifndef PG_PLANNER_SUPPORT_H
#define PG_PLANNER_SUPPORT_H

#include "nodes/pathnodes.h"

/*
 * Simplifies the conflict target of an INSERT in the way that the relcache has
 * simplified the indexes, so that core can match the two.
 */
extern void simplify_conflict_target(OnConflictExpr *conflict);

#endif /* PG_PLANNER_SUPPORT_H */
