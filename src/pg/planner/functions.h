/*
 * functions.h
 *	  Tells our functions from all others, and who may call them.
 */
#ifndef PG_PLANNER_FUNCTIONS_H
#define PG_PLANNER_FUNCTIONS_H

#include "access/stratnum.h"
#include "nodes/pathnodes.h"

#include "pg/key_type.h"

typedef enum FunctionRole
{
	COMPARES_IDS,	   /* id op id; either may be of the peer type */
	COMPARES_TIME,	   /* id op timestamptz */
	COMPARES_PREFIX,   /* ulid_starts_with() */
	GIVES_TIME,		   /* of an id */
	GIVES_TIME_BOUND,  /* from a timestamptz, as time_bound() does */
	GIVES_LOCAL_BOUND, /* the same from a timestamp or a date */
	GIVES_OTHER_BOUND
} FunctionRole;

typedef struct KnownFunction
{
	PGFunction code;
	const KeyType *type;
	FunctionRole role;
	StrategyNumber strategy; /* of a comparison */
} KnownFunction;

static inline TimeTest
strategy_test(StrategyNumber strategy)
{
	return (TimeTest){.after = strategy > BTEqualStrategyNumber,
					  .inclusive = strategy != BTLessStrategyNumber &&
								   strategy != BTGreaterStrategyNumber};
}

/* Call this once, before the rest. */
extern void watch_functions(void);

/* NULL unless the function runs code of ours.  This may load a library. */
extern const KnownFunction *known_function(Oid function);

/* The same for a function with planner support, and cheap for any other. */
extern const KnownFunction *supported_function(Oid function);

/* Our function of this signature in the schema of "sibling", or InvalidOid. */
extern Oid find_function(Oid sibling, const char *name,
						 const Oid *argument_types, int count);

/* May the current user?  If not everyone may, the plan is tied to the role. */
extern bool may_execute(PlannerInfo *root, Oid function);

#endif /* PG_PLANNER_FUNCTIONS_H */
