/*
 * functions.h
 *	  Tells our functions from all others, and who may call them.
 */
#ifndef PG_PLANNER_FUNCTIONS_H
#define PG_PLANNER_FUNCTIONS_H

#include "access/stratnum.h"
#include "access/transam.h"
#include "nodes/pathnodes.h"

#include "pg/key_type.h"

typedef enum FunctionRole
{
	COMPARES_IDS,	   /* id op id; either may be a uuid or a bigint */
	COMPARES_TIME,	   /* id op timestamptz */
	COMPARES_PREFIX,   /* ulid_starts_with() */
	TESTS_VERSION_7,   /* uuid_is_v7() */
	GIVES_TIME,		   /* the time of an id */
	GIVES_TIME_BOUND,  /* a bound for a timestamptz, as time_bound() does */
	GIVES_LOCAL_BOUND, /* a bound for a timestamp or a date */
	GIVES_PREFIX_BOUND
} FunctionRole;

typedef struct KnownFunction
{
	PGFunction code;
	const KeyType *type;
	FunctionRole role;
	StrategyNumber strategy; /* if it is a comparison */
} KnownFunction;

static inline TimeTest
strategy_test(StrategyNumber strategy)
{
	return (TimeTest){.after = strategy > BTEqualStrategyNumber,
					  .inclusive = strategy != BTLessStrategyNumber &&
								   strategy != BTGreaterStrategyNumber};
}

/*
 * Returns whether an object is one of core's.  This does not compare with
 * FirstNormalObjectId, since objects that are created in single-user mode get
 * OIDs below that too.
 */
static inline bool
is_built_in(Oid object)
{
	return object < FirstGenbkiObjectId;
}

/*
 * This rises whenever pg_proc changes.  Creating, updating or dropping the
 * extension changes it.
 */
extern uint64 function_changes;

/* Call this once, before the rest. */
extern void watch_functions(void);

/* Returns the C code that a function runs.  This may load a library. */
extern PGFunction code_of(Oid function);

/* Returns NULL unless we know the function's code.  This may load a library. */
extern const KnownFunction *known_function(Oid function);

/*
 * The same, but for a function with no planner support function, this returns
 * NULL at once and loads nothing.
 */
extern const KnownFunction *supported_function(Oid function);

extern Oid function_schema(Oid function);

/*
 * Returns whether the current user may execute the function.  If not everyone
 * may, the plan is marked as depending on the role.
 */
extern bool may_execute(PlannerInfo *root, Oid function);

#endif /* PG_PLANNER_FUNCTIONS_H */
