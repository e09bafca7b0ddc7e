/*
 * core_faults.h
 *	  Tells where our plans could meet a fault of core or of TimescaleDB.
 */
#ifndef PG_PLANNER_CORE_FAULTS_H
#define PG_PLANNER_CORE_FAULTS_H

#include "nodes/pathnodes.h"

/* Returns whether an Append of one child could give wrong rows here. */
extern bool may_lose_initplan(const PlannerInfo *root);

/* Returns whether our bounds must be kept from pruning, for that or any reason. */
extern bool must_not_prune(const PlannerInfo *root);

/* Returns whether the level's tables must keep the paths that core gave them. */
extern bool must_not_add_paths(const PlannerInfo *root);

/* Returns whether TimescaleDB could misread an early bound on a ulid or a uuid. */
extern bool may_read_hypertable(const PlannerInfo *root);

#endif /* PG_PLANNER_CORE_FAULTS_H */
