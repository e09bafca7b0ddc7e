/*
 * id_time.h
 *	  Recognises the expressions that give the time of an id.
 */
#ifndef PG_PLANNER_ID_TIME_H
#define PG_PLANNER_ID_TIME_H

#include "catalog/pg_type.h"

#include "pg/planner/key_catalog.h"

/* An id, and an expression by which a query refers to it or to its time. */
typedef struct IdReference
{
	Expr *written;
	Oid called; /* the function that "written" calls, if any */
	Expr *id;	/* without relabeling; a Var if "written" is a time */
	const KeyType *type;
	const KeyCatalog *catalog;
	const Comparisons *comparisons; /* of the type that the id is stored as */
} IdReference;

/* Fills in the last four fields.  "sibling" is any function of ours. */
extern bool describe_id(Expr *id, const KeyType *type, Oid sibling,
						IdReference *reference);

extern bool recognize_possible_time(PlannerInfo *root, Expr *expression,
									IdReference *reference);

/* Returns whether the expression always equals the time of an id column. */
static inline bool
recognize_time(PlannerInfo *root, Expr *expression, IdReference *reference)
{
	/* This sees the operands of everyone's quals, so refuse most at once. */
	if (IsA(expression, Var)
			? ((Var *) expression)->vartype != TIMESTAMPTZOID
			: !IsA(expression, FuncExpr) && !IsA(expression, PlaceHolderVar))
		return false;
	return recognize_possible_time(root, expression, reference);
}

/* Returns the index's first key column that holds the id, or -1. */
extern int id_column(const IdReference *reference, IndexOptInfo *index);

#endif /* PG_PLANNER_ID_TIME_H */
