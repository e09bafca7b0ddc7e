/*
 * hypertables.c
 *	  What TimescaleDB needs of us.
 *
 * A compressed chunk may have bloom filters on its columns.  For "column =
 * value", TimescaleDB strips one RelabelType from the value, and then hashes it
 * as the type that it finds below.  It has hash functions of its own for uuid
 * and bigint.  So a uuid that is cast to ulid, or an id that is cast to uuid or
 * bigint, gets another hash than the column's values did, and matches no row.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/restrictinfo.h"

#include "pg/planner/functions.h"
#include "pg/planner/hypertables.h"

/* Doubles the RelabelType of each such value, so that one of them remains. */
static bool
double_casts(Node *node, void *context)
{
	RelabelType *cast = (RelabelType *) node;

	if (node == NULL)
		return false;
	if (!IsA(cast, RelabelType) || contain_var_clause(node) ||
		(is_built_in(cast->resulttype) &&
		 is_built_in(exprType((Node *) cast->arg))))
		return expression_tree_walker(node, double_casts, context);

	cast->arg = (Expr *) makeRelabelType(
		cast->arg, cast->resulttype, cast->resulttypmod, cast->resultcollid,
		COERCE_IMPLICIT_CAST);
	return false;
}

void
protect_bloom_filters(const RelOptInfo *chunk)
{
	double_casts(
		(Node *) extract_actual_clauses(chunk->baserestrictinfo, false), NULL);
}
