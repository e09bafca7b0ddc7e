/*
 * qual_search.h
 *	  Finds the clause that an estimator was called for, and its neighbours.
 */
#ifndef PG_PLANNER_QUAL_SEARCH_H
#define PG_PLANNER_QUAL_SEARCH_H

#include "nodes/pathnodes.h"

/* All the fields are NULL if the clause was not found. */
typedef struct QualPlace
{
	Node *conjunct;	 /* the clause, or its RestrictInfo if it has one */
	List *conjuncts; /* the clauses that it is ANDed with, and itself */
	List *quals;	 /* the top-level list that it is in or below */
} QualPlace;

/* Looks for the clause with these very operands, one of which is "column". */
extern QualPlace find_qual(PlannerInfo *root, Node *column, List *operands);

/* Returns the OpExpr of a clause or RestrictInfo with two operands, or NULL. */
extern OpExpr *binary_operation(Node *conjunct);

/* Returns the arms of an OR, which hold RestrictInfos, or else NIL. */
static inline List *
or_arms(const RestrictInfo *qual)
{
	return qual->orclause != NULL ? ((BoolExpr *) qual->orclause)->args : NIL;
}

#endif /* PG_PLANNER_QUAL_SEARCH_H */
