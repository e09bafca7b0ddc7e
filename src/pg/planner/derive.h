/*
 * derive.h
 *	  Derives bounds from a whole qual, and pairs quals with their bounds.
 */
#ifndef PG_PLANNER_DERIVE_H
#define PG_PLANNER_DERIVE_H

#include "pg/planner/id_test.h"

/* Which tests in a qual get bounds. */
typedef enum Scope
{
	TIME_OPERATORS, /* only "id op time" */
	RESTRICTIONS,	/* all whose operand has no Vars */
	JOIN_CLAUSES	/* all whose operand has none of the id's table */
} Scope;

typedef struct Derivation
{
	PlannerInfo *root;
	Scope scope;
	Index relid;	  /* the table whose ids count, or 0 for any */
	bool as_our_type; /* compare a uuid column as a ulid */

	/* These are results, and are valid if there are any bounds. */
	IdTest first;	 /* the first test that got bounds */
	bool is_lossy;	 /* the bounds let some rows pass that the qual does not */
	bool has_uuid;	 /* some test is of a uuid column */
	bool has_bounds; /* private */
} Derivation;

/*
 * Returns the qual with its tests replaced by their bounds, as a list of
 * conjuncts, or NIL if it has no such tests.  The qual is not changed, but
 * shares nodes with the result.
 */
extern List *derive_bounds(Derivation *derivation, Node *qual);

/* Returns whether evaluating the qual twice is harmless and cheap. */
extern bool is_repeatable(Node *qual);

/* A qual, and the RestrictInfos beside it that are its bounds. */
typedef struct Pair
{
	RestrictInfo *qual;
	List *bounds;
	IdTest test; /* the first in the qual */
	bool is_lossy;
} Pair;

/* Returns a Pair for each restriction in the list whose bounds are there. */
extern List *find_pairs(PlannerInfo *root, List *quals, Index relid);

/*
 * The same for a relation's baserestrictinfo, to which missing bounds are
 * added.  A qual that is not repeatable gets them only if the caller "replaces"
 * it with them.
 */
extern List *complete_pairs(PlannerInfo *root, RelOptInfo *rel, bool replaces);

/* Returns a Pair of a join clause and new bounds on the table's id, or NULL. */
extern Pair *pair_join_clause(PlannerInfo *root, RestrictInfo *clause,
							  Index relid);

#endif /* PG_PLANNER_DERIVE_H */
