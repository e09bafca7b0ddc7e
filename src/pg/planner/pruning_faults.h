/*
 * pruning_faults.h
 *	  Tells where a bound could make core or TimescaleDB skip the wrong rows.
 */
#ifndef PG_PLANNER_PRUNING_FAULTS_H
#define PG_PLANNER_PRUNING_FAULTS_H

#include "nodes/pathnodes.h"

/*
 * Returns whether this query level may be given bounds early enough for them
 * to prune partitions or chunks.  If "root" is NULL, returns whether that is
 * so for every query in this database.  "has_16_bytes" says whether any of the
 * bounds is on a ulid or a uuid.
 *
 * This may walk the level's whole range table, so call it only once there are
 * bounds to add.
 */
extern bool is_pruning_safe(const PlannerInfo *root, bool has_16_bytes);

#endif /* PG_PLANNER_PRUNING_FAULTS_H */
