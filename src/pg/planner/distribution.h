/*
 * distribution.h
 *	  Reads shares of a column's rows out of its statistics.
 */
#ifndef PG_PLANNER_DISTRIBUTION_H
#define PG_PLANNER_DISTRIBUTION_H

#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "pg/key_type.h"

typedef struct Distribution
{
	PlannerInfo *root;
	VariableStatData *column;
	const KeyType *type;
	Oid comparison; /* the function that the statistics are read for */
	double null_share;
	double distinct;
	AttStatsSlot common; /* empty if there is none, as is the next */
	AttStatsSlot histogram;
} Distribution;

extern void open_distribution(Distribution *distribution, PlannerInfo *root,
							  VariableStatData *column, const KeyType *type,
							  Oid comparison);
extern void close_distribution(Distribution *distribution);

/*
 * Returns the share of the rows for which "column op value" holds.  The column
 * must have statistics.
 */
extern Selectivity share_passing(const Distribution *distribution, TimeTest op,
								 Datum value);

/*
 * Returns the share of the rows that an average millisecond has, not counting
 * milliseconds that have none.
 */
extern Selectivity share_of_millisecond(const Distribution *distribution);

#endif /* PG_PLANNER_DISTRIBUTION_H */
