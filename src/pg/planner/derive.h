/*
 * derive.h
 *	  Derives bounds from a whole qual.
 */
#ifndef PG_PLANNER_DERIVE_H
#define PG_PLANNER_DERIVE_H

#include "pg/planner/clause_forms.h"

/* Which tests in a qual get bounds. */
typedef enum Scope
{
	TIME_OPERATORS, /* only "id op time" */
	RESTRICTIONS,	/* all whose operand has no Vars */
	JOIN_CLAUSES	/* all whose operand has none of the id's table */
} Scope;

/* The options and the results of one call of derive_bounds(). */
typedef struct Derivation
{
	PlannerInfo *root;
	Scope scope;
	Index relid;		  /* the table whose ids count, or 0 for any */
	bool as_our_type;	  /* compare a uuid column as a ulid */
	bool is_for_estimate; /* the bounds will only be looked for, and not run */

	/* These are results, and are valid if there are any bounds. */
	IdTest first;	 /* the first test that got bounds */
	List *others;	 /* an IdReference for each later test of another time */
	bool is_lossy;	 /* the bounds let some rows pass that the qual does not */
	bool has_uuid;	 /* some test is of a uuid column */
	bool has_stored; /* some test is of a column that stores the time */
	bool has_16_bytes;	  /* some test is of a ulid or a uuid */
	bool has_hashed_list; /* core looks up some IN list in a hash table */

	/* These are private. */
	bool has_bounds;
	int listed_times;
} Derivation;

/*
 * Returns the qual with its tests replaced by their bounds, as a list of
 * conjuncts, or NIL if it has no such tests.  The qual is not changed, but
 * shares nodes with the result.
 */
extern List *derive_bounds(Derivation *derivation, Node *qual);

/*
 * Returns whether it is safe to evaluate both a qual and its bounds, which
 * repeat parts of it.  That is not so if it has a subplan or a volatile
 * function.
 */
extern bool is_repeatable(Node *qual);

#endif /* PG_PLANNER_DERIVE_H */
