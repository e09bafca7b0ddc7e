/*
 * ulid_string.c
 *	  Plans a comparison of an id with a string as one of two ids.
 *
 * The operators of ulid_string would give the right rows by themselves.  But
 * only a comparison of two ulids matches an index on "text_column::ulid", or a
 * predicate that was written with a cast.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "parser/parse_coerce.h"

#include "pg/planner/functions.h"

SQL_FUNCTION(ulid_string_support);

extern PGDLLEXPORT Datum ulid_from_text(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_eq(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_ne(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_lt(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_le(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_gt(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_ge(PG_FUNCTION_ARGS);

static const struct
{
	PGFunction code;
	const char *name;
} operators[] = {{ulid_eq, "="},  {ulid_ne, "<>"}, {ulid_lt, "<"},
				 {ulid_le, "<="}, {ulid_gt, ">"},  {ulid_ge, ">="}};

/* Returns the operator between two ulids that runs the same code. */
static Oid
operator_like(Oid function, Oid ulid)
{
	PGFunction code = code_of(function);

	for (size_t i = 0; i < lengthof(operators); i++)
	{
		if (operators[i].code == code)
			return OpernameGetOprid(
				list_make2(makeString("pg_catalog"),
						   makeString(pstrdup(operators[i].name))),
				ulid, ulid);
	}
	elog(ERROR, "function %u does not compare ids", function);
}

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
	Node *left;
	Node *right;
	Oid ulid;
	Expr *comparison;

	if (!IsA(request, SupportRequestSimplify))
		PG_RETURN_POINTER(NULL);

	left = linitial(request->fcall->args);
	right = lsecond(request->fcall->args);
	ulid = exprType(TypeCategory(exprType(left)) == TYPCATEGORY_STRING ? right
																	   : left);
	comparison = make_opclause(operator_like(request->fcall->funcid, ulid),
							   BOOLOID, false, as_ulid(left, ulid),
							   as_ulid(right, ulid), InvalidOid, InvalidOid);
	set_opfuncid((OpExpr *) comparison);
	PG_RETURN_POINTER(comparison);
}
