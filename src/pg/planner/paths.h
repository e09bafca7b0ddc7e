/*
 * paths.h
 *	  The steps that follow core's own paths for a table.
 */
#ifndef PG_PLANNER_PATHS_H
#define PG_PLANNER_PATHS_H

#include "pg/planner/id_time.h"

/*
 * In restrictions.c.  Gives every restriction its bounds, adds the paths that
 * core could not see, and leaves each scan one form of each qual to test.
 */
extern void serve_restrictions(PlannerInfo *root, RelOptInfo *rel);

/*
 * In eclasses.c.  Returns an IdReference for each of the relation's members of
 * an equivalence class that is the time of an id.
 */
extern List *times_in_eclasses(PlannerInfo *root, const RelOptInfo *rel);

/* The same for one class, and NULL if it has no such member. */
extern IdReference *time_in_eclass(PlannerInfo *root, const RelOptInfo *rel,
								   const EquivalenceClass *eclass);

/* In joins.c.  Adds parameterized paths for join clauses on an id's time. */
extern void add_join_paths(PlannerInfo *root, RelOptInfo *rel, List *times);

/* In order.c.  Adds index paths that are sorted by one of these times. */
extern void add_ordered_paths(PlannerInfo *root, RelOptInfo *rel, List *times);

/* In index_only.c.  Adds paths that compute a stored time from an index. */
extern void add_index_only_paths(PlannerInfo *root, RelOptInfo *rel,
								 List *times);

/* In partitions.c.  Serves order and joins on a table partitioned by an id. */
extern void add_partition_paths(PlannerInfo *root, RelOptInfo *rel);

/* Repeats that for order in the final paths, where core has undone it. */
extern void restore_ordered_appends(PlannerInfo *root, RelOptInfo *final);

/* In index_paths.c.  Runs create_index_paths() on some indexes alone. */
extern void add_index_paths(PlannerInfo *root, RelOptInfo *rel, List *indexes);

/* The same, but it returns the paths that are not partial, and adds none. */
extern List *make_index_paths(PlannerInfo *root, RelOptInfo *rel,
							  List *indexes);

#endif /* PG_PLANNER_PATHS_H */
