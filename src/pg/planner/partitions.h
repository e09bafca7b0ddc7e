/*
 * partitions.h
 *	  Plans order and joins by time on a table that is partitioned by an id.
 */
#ifndef PG_PLANNER_PARTITIONS_H
#define PG_PLANNER_PARTITIONS_H

#include "nodes/pathnodes.h"

/* Adds Appends that are sorted by time, and lets join clauses prune. */
extern void add_partition_paths(PlannerInfo *root, RelOptInfo *rel);

/* Puts such Appends back in the final paths, where core has discarded them. */
extern void restore_ordered_appends(PlannerInfo *root, RelOptInfo *final);

#endif /* PG_PLANNER_PARTITIONS_H */
