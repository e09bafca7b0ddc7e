/*
 * id_time.h
 *	  Recognises the expressions that give the time of an id.
 */
#ifndef PG_PLANNER_ID_TIME_H
#define PG_PLANNER_ID_TIME_H

#include "catalog/pg_type.h"

#include "pg/planner/column_calls.h"
#include "pg/planner/key_catalog.h"

/* An id, and an expression by which a query refers to it or to its time. */
typedef struct IdReference
{
	Expr *written;	  /* the expression as the query has it */
	Oid called;		  /* the function that "written" calls, if any */
	FuncExpr *stored; /* the call whose result "written" holds, or NULL */
	Expr *id;		  /* without relabeling; a Var if "written" is a time */
	const KeyType *type;
	const KeyCatalog *catalog;
	const Comparisons *comparisons; /* of the type that the id is stored as */
} IdReference;

/*
 * Fills in the last four fields of *reference, and returns whether "id" is of
 * this type or is a uuid.  "sibling" is any function of ours, and tells in
 * which schema the extension is.
 */
extern bool describe_id(Expr *id, const KeyType *type, Oid sibling,
						IdReference *reference);

static inline IdReference *
copy_reference(const IdReference *reference)
{
	return memcpy(palloc(sizeof(IdReference)), reference, sizeof(IdReference));
}

/* Returns whether the expression always equals the time of an id column. */
extern bool recognize_time(PlannerInfo *root, Expr *expression,
						   IdReference *reference);

/*
 * Returns the table that a column belongs to, or NULL if it is not a table's.
 * Self-join elimination can leave a Var that has no range table entry at all.
 */
static inline const RangeTblEntry *
table_of(const PlannerInfo *root, const Var *column)
{
	const RangeTblEntry *rte = root->simple_rte_array[column->varno];

	return rte != NULL && rte->rtekind == RTE_RELATION ? rte : NULL;
}

/*
 * Returns false if recognize_time() certainly would.  This takes only a few
 * instructions.
 */
static inline bool
may_be_time(const PlannerInfo *root, const Expr *expression)
{
	const Var *column = (Var *) expression;
	const FuncExpr *call = (FuncExpr *) expression;
	const RangeTblEntry *rte;

	if (!IsA(expression, Var))
		return IsA(expression, FuncExpr)
				   ? call->funcresulttype == TIMESTAMPTZOID &&
						 call->args != NIL
				   : IsA(expression, PlaceHolderVar);
	return column->vartype == TIMESTAMPTZOID &&
		   (rte = table_of(root, column)) != NULL &&
		   has_stored_calls(rte->relid);
}

/* Returns the index's first key column that holds the id, or -1. */
extern int id_column(const IdReference *reference, IndexOptInfo *index);

/*
 * Returns whether reference->written is one of the first "columns" columns of
 * the index.
 */
extern bool has_written(IndexOptInfo *index, const IdReference *reference,
						int columns);

#endif /* PG_PLANNER_ID_TIME_H */
