/*
 * id_test.h
 *	  Recognises the clauses that bounds on an id follow from.
 */
#ifndef PG_PLANNER_ID_TEST_H
#define PG_PLANNER_ID_TEST_H

#include "pg/planner/id_time.h"

/* In these, "time" is any spelling of the time of the id. */
typedef enum TestForm
{
	ID_OP_TIME,		/* id >= operand, where that is a timestamptz */
	ID_STARTS_WITH, /* ulid_starts_with(id, operand) */
	CAST_OP_ID,		/* id::ulid >= operand, where the id is a uuid */
	TIME_OP_TIME,	/* time >= operand, or time = operand */
	TIME_IN_LIST,	/* time = ANY (operand) */
	TIME_IN_ROW,	/* (time, ...) >= (operand, ...) */
	TIME_IS_NULL,
	TIME_IS_NOT_NULL
} TestForm;

/* A test of an id, turned so that the id is on the left. */
typedef struct IdTest
{
	TestForm form;
	IdReference reference;
	Oid function; /* that of the test's operator, if the executor calls one */
	StrategyNumber strategy;
	Expr *operand;	  /* NULL in a test for NULL */
	Expr *tiebreaker; /* x in (time, id) >= (operand, x), and otherwise NULL */
} IdTest;

/* If "root" is NULL, the clause must be a FuncExpr. */
extern bool recognize_id_test(PlannerInfo *root, Node *clause, IdTest *test);

#endif /* PG_PLANNER_ID_TEST_H */
