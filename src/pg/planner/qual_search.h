/*
 * qual_search.h
 *	  Finds the qual that an estimator was called for.
 */
#ifndef PG_PLANNER_QUAL_SEARCH_H
#define PG_PLANNER_QUAL_SEARCH_H

#include "nodes/nodeFuncs.h"
#include "nodes/pathnodes.h"

/*
 * Returns the qual with these very operands, one of which is "column", and sets
 * *quals to the list that it is in or below.  Returns NULL for a clause that
 * has no RestrictInfo, as below NOT and in HAVING.
 */
extern RestrictInfo *find_qual(PlannerInfo *root, Node *column, List *operands,
							   List **quals);

/* Returns a qual's clause if that is an operator with two operands, or NULL. */
static inline OpExpr *
binary_operation(const RestrictInfo *qual)
{
	OpExpr *clause = (OpExpr *) qual->clause;

	return is_opclause(clause) && list_length(clause->args) == 2 ? clause
																 : NULL;
}

/* Returns the arms of an OR, which hold RestrictInfos, or else NIL. */
static inline List *
or_arms(const RestrictInfo *qual)
{
	return qual->orclause != NULL ? ((BoolExpr *) qual->orclause)->args : NIL;
}

#endif /* PG_PLANNER_QUAL_SEARCH_H */
