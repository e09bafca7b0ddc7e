/*
 * column_calls.h
 *	  Finds the calls that a table's CHECKs make on its columns.
 */
#ifndef PG_PLANNER_COLUMN_CALLS_H
#define PG_PLANNER_COLUMN_CALLS_H

#include "nodes/primnodes.h"

/* Strips the casts that change no bits: from a domain, or to or from uuid. */
static inline Expr *
without_relabeling(Expr *expression)
{
	while (IsA(expression, RelabelType))
		expression = ((RelabelType *) expression)->arg;
	return expression;
}

/* Returns the user's column that is a call's first argument, or NULL. */
static inline Var *
first_column(const FuncExpr *call)
{
	Var *column = call->args != NIL
					  ? (Var *) without_relabeling(linitial(call->args))
					  : NULL;

	return column != NULL && IsA(column, Var) && column->varattno > 0 ? column
																	  : NULL;
}

/* This rises whenever any table, column, constraint or partition may change. */
extern uint64 table_changes;

/* Call this once, before the rest. */
extern void watch_tables(void);

/* Returns whether stored_calls() has a result for any column of the table. */
extern bool has_stored_calls(Oid table);

/*
 * Returns a copy of each call that a CHECK guarantees to be equal to this
 * timestamptz column.  Each call has a first_column(), with varno 1.  The
 * caller must have locked the table.
 */
extern List *stored_calls(Oid table, AttrNumber column);

/*
 * Returns the OID of each function f for which a CHECK constraint guarantees
 * that f(column) is not false, in the table and all its descendants.
 */
extern List *checked_functions(Oid table, AttrNumber column);

#endif /* PG_PLANNER_COLUMN_CALLS_H */
