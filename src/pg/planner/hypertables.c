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

#include "pg/planner/functions.h"
#include "pg/planner/hypertables.h"

/*
 * Doubles each RelabelType that is not between two of core's types, so that one
 * of the two remains.
 */
static bool
double_casts(Node *node, void *context)
{
	RelabelType *cast = (RelabelType *) node;

	if (node == NULL)
		return false;
	if (!IsA(cast, RelabelType) || (is_built_in(cast->resulttype) &&
									is_built_in(exprType((Node *) cast->arg))))
		return expression_tree_walker(node, double_casts, context);

	cast->arg = (Expr *) makeRelabelType(
		cast->arg, cast->resulttype, cast->resulttypmod, cast->resultcollid,
		COERCE_IMPLICIT_CAST);
	return false;
}

/*
 * Does that in each operand that is compared with a column.  Such an operand
 * may be another column.  A column that is compared with a value keeps its form,
 * since an index path may rely on it.
 */
static bool
protect_comparisons(Node *node, void *context)
{
	List *operands;

	if (node == NULL)
		return false;
	if (!IsA(node, OpExpr) && !IsA(node, ScalarArrayOpExpr))
		return expression_tree_walker(node, protect_comparisons, context);

	operands = IsA(node, OpExpr) ? ((OpExpr *) node)->args
								 : ((ScalarArrayOpExpr *) node)->args;
	if (contain_var_clause(linitial(operands)))
		double_casts(llast(operands), NULL);
	if (contain_var_clause(llast(operands)))
		double_casts(linitial(operands), NULL);
	return false;
}

/* Index conditions may share nodes with a clause, so this changes a copy. */
void
protect_bloom_filters(const RelOptInfo *chunk)
{
	ListCell *cell;

	foreach (cell, chunk->baserestrictinfo)
	{
		RestrictInfo *qual = lfirst(cell);

		qual->clause = copyObjectImpl(qual->clause);
		protect_comparisons((Node *) qual->clause, NULL);
	}
}
