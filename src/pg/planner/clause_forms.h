/*
 * clause_forms.h
 *	  Recognises the clauses that bounds on an id follow from.
 */
#ifndef PG_PLANNER_CLAUSE_FORMS_H
#define PG_PLANNER_CLAUSE_FORMS_H

#include "pg/planner/id_time.h"

/*
 * The forms of clause that we know.  In them, "time" is any spelling of the
 * time of the id.
 */
typedef enum TestForm
{
	ID_OP_TIME,		/* id >= operand, where that is a timestamptz */
	ID_STARTS_WITH, /* ulid_starts_with(id, operand) */
	CAST_OP_ID, /* id::ulid >= operand, or = operand, where the id is a uuid */
	CAST_IN_LIST, /* id::ulid = ANY (operand), likewise */
	TIME_OP_TIME, /* time >= operand, or time = operand */
	TIME_IN_LIST, /* time = ANY (operand) */
	TIME_IN_ROW,  /* (..., time, ...) >= (..., operand, ...) */
	TIME_IS_NULL,
	TIME_IS_NOT_NULL
} TestForm;

/*
 * A clause that tests an id, commuted if need be so that the id is on the
 * left.
 */
typedef struct IdTest
{
	TestForm form;
	IdReference reference;
	Oid function; /* that of the test's operator, if the executor calls one */
	StrategyNumber strategy;
	Expr *operand;	  /* NULL in a test for NULL */
	Expr *tiebreaker; /* x in (time, id) >= (operand, x), and otherwise NULL */
	const RowCompareExpr *row; /* the clause, if the form is TIME_IN_ROW */
	List *leading; /* a in (k, time) >= (a, operand), and otherwise NIL */
} IdTest;

/*
 * Returns whether the clause has one of those forms, and if so fills in *test.
 *
 * A clause may compare the times of two tables' ids.  "relid" then says which
 * table is meant, and 0 means the one on the left.  "root" may be NULL only if
 * the clause is a FuncExpr.
 */
extern bool recognize_id_test(PlannerInfo *root, Node *clause, Index relid,
							  IdTest *test);

/* The part of may_test_id() for any clause but an OpExpr. */
extern bool may_hold_test(const PlannerInfo *root, const Expr *clause);

/*
 * Returns false if the clause certainly has no test of an id in it.  The hooks
 * run in every query, so they start with this, which takes only a few
 * instructions.
 */
static inline bool
may_test_id(const PlannerInfo *root, const Expr *clause)
{
	const OpExpr *operation = (OpExpr *) clause;

	if (!IsA(clause, OpExpr))
		return may_hold_test(root, clause);
	return !is_built_in(operation->opno) ||
		   may_be_time(root, linitial(operation->args)) ||
		   may_be_time(root, llast(operation->args));
}

/* The same for a list of clauses or of RestrictInfos. */
static inline bool
may_test_ids(const PlannerInfo *root, List *quals)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		const RestrictInfo *qual = lfirst(cell);

		if (may_test_id(root,
						IsA(qual, RestrictInfo) ? qual->clause : lfirst(cell)))
			return true;
	}
	return false;
}

#endif /* PG_PLANNER_CLAUSE_FORMS_H */
