/*
 * hypertables.h
 *	  What TimescaleDB needs of us.
 */
#ifndef PG_PLANNER_HYPERTABLES_H
#define PG_PLANNER_HYPERTABLES_H

#include "nodes/pathnodes.h"

/*
 * Returns whether a table's children will be scanned.  Until TimescaleDB has
 * found a hypertable's chunks, it clears rte->inh, and marks the table by
 * setting rte->ctename.
 */
static inline bool
has_children(const RangeTblEntry *rte)
{
	return rte->inh || rte->ctename != NULL;
}

/*
 * Returns whether another extension will make paths of its own for this table,
 * as TimescaleDB does for a chunk.  It keeps its state in fdw_private, which
 * core uses only for foreign tables.
 */
static inline bool
is_claimed(const RelOptInfo *rel)
{
	return rel->fdw_private != NULL;
}

/* Keeps a chunk's bloom filters from being probed with the wrong hash. */
extern void protect_bloom_filters(const RelOptInfo *chunk);

#endif /* PG_PLANNER_HYPERTABLES_H */
