/*
 * other_types.c
 *	  Plans a comparison of an id with a string as one of two ids.
 *
 * The operators of ulid_string would give the right rows by themselves.  But
 * only a comparison of two ulids matches an index on "text_column::ulid", or a
 * predicate that was written with a cast.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "parser/parse_coerce.h"
#include "utils/lsyscache.h"

#include "pg/planner/key_catalog.h"

SQL_FUNCTION(ulid_string_support);

extern PGDLLEXPORT Datum ulid_from_text(PG_FUNCTION_ARGS);

/* Builds what "operand::ulid" would be, after it has been simplified. */
static Expr *
as_ulid(Node *operand, Oid ulid)
{
	const FuncExpr *cast = (FuncExpr *) operand;
	Node *result;

	if (!IsA(cast, FuncExpr) || exprType(operand) == ulid ||
		code_of(cast->funcid) != ulid_from_text)
		return (Expr *) applyRelabelType(operand, ulid, -1, InvalidOid,
										 COERCE_IMPLICIT_CAST, -1, false);

	result = coerce_type(NULL, linitial(cast->args), TEXTOID, ulid, -1,
						 COERCION_ASSIGNMENT, COERCE_IMPLICIT_CAST, -1);
	exprSetInputCollation(result, cast->inputcollid);
	return (Expr *) result;
}

Datum
ulid_string_support(PG_FUNCTION_ARGS)
{
	const SupportRequestSimplify *request =
		(SupportRequestSimplify *) PG_GETARG_POINTER(0);
	const KeyCatalog *catalog;
	const KnownFunction *known;
	Oid operator_id;
	Oid ulid;
	Expr *comparison;

	if (!IsA(request, SupportRequestSimplify) ||
		(catalog = key_catalog(&ulid_key, request->fcall->funcid)) == NULL)
		PG_RETURN_POINTER(NULL);

	/* The one operator that has no B-tree strategy is <>. */
	known = known_function(request->fcall->funcid);
	operator_id =
		known != NULL
			? catalog->own.operators[known->strategy]
			: get_negator(catalog->own.operators[BTEqualStrategyNumber]);
	ulid = catalog->own.type;
	comparison = make_opclause(operator_id, BOOLOID, false,
							   as_ulid(linitial(request->fcall->args), ulid),
							   as_ulid(lsecond(request->fcall->args), ulid),
							   InvalidOid, InvalidOid);
	set_opfuncid((OpExpr *) comparison);
	PG_RETURN_POINTER(comparison);
}
