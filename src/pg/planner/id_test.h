/*
 * id_test.h
 *	  Recognises the clauses that bounds on an id can replace.
 */
#ifndef PG_PLANNER_ID_TEST_H
#define PG_PLANNER_ID_TEST_H

#include "pg/planner/functions.h"

/* A test of an id's time or prefix, turned so that the id is on the left. */
typedef struct IdTest
{
	Oid function; /* the one of ours that was written */
	const KnownFunction *known;
	Oid comparison; /* core's function around it if it GIVES_TIME */
	StrategyNumber strategy;
	Expr *id;	 /* a Var if the function GIVES_TIME */
	Oid id_type; /* never a domain */
	Expr *operand;
} IdTest;

extern bool recognize_id_test(Node *clause, IdTest *test);

#endif /* PG_PLANNER_ID_TEST_H */
