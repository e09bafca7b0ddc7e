/*
 * other_types.c
 *	  Plans a comparison of an id with a string, a uuid or a number as one of
 *	  two ids.
 *
 * The operators for those types would give the right rows by themselves.  But
 * only a comparison of two ids matches an index on "text_column::ulid", or a
 * predicate that was written with a cast.  And the operators with a uuid or a
 * number cannot use a hash index or prune hash partitions, since they are not
 * in the id's default hash family.
 *
 * postgres_fdw leaves every implicit cast out of the SQL that it sends.  So
 * each cast here is marked explicit if the remote server needs it, and
 * implicit if the remote server must not run it.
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
SQL_FUNCTION(ulid_flake_comparison_support);

extern PGDLLEXPORT Datum ulid_from_text(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum ulid_ne(PG_FUNCTION_ARGS);

/* Builds what "operand::ulid" would be, after it has been simplified. */
static Node *
as_ulid(Node *operand, Oid ulid)
{
	const FuncExpr *cast = (FuncExpr *) operand;
	Node *result;

	if (exprType(operand) == ulid)
		return operand;
	if (!IsA(cast, FuncExpr) || code_of(cast->funcid) != ulid_from_text)
		return applyRelabelType(operand, ulid, -1, InvalidOid,
								COERCE_EXPLICIT_CAST, -1, false);

	result = coerce_type(NULL, linitial(cast->args), TEXTOID, ulid, -1,
						 COERCION_ASSIGNMENT, COERCE_EXPLICIT_CAST, -1);
	exprSetInputCollation(result, cast->inputcollid);
	return result;
}

/*
 * Relabels a single number as a flake.  Any other operand keeps its type.
 *
 * A negative number is no flake, and the real cast would raise an error for it.
 * Relabeled, it equals no flake, which is the right answer.  But it must never
 * be printed as a flake for another server.  So a constant is relabeled only if
 * it is valid, and an expression only if it will be a parameter of the plan.
 */
static Node *
as_flake(Node *operand, Oid flake)
{
	const FuncExpr *cast = (FuncExpr *) operand;
	bool is_cast =
		IsA(cast, FuncExpr) && (cast->funcformat == COERCE_EXPLICIT_CAST ||
								cast->funcformat == COERCE_IMPLICIT_CAST);
	const Node *source =
		strip_implicit_coercions(is_cast ? linitial(cast->args) : operand);

	if (IsA(operand, Const)
			? DatumGetInt64(((Const *) operand)->constvalue) >= 0
			: IsA(source, Param) || IsA(source, SubLink) ||
				  (IsA(source, Var) && ((Var *) source)->varlevelsup > 0))
		return applyRelabelType(operand, flake, -1, InvalidOid,
								COERCE_IMPLICIT_CAST, -1, false);

	/* To sort an integer by our operator, a remote server needs its cast. */
	if (is_cast)
	{
		operand = copyObjectImpl(operand);
		((FuncExpr *) operand)->funcformat = COERCE_EXPLICIT_CAST;
	}
	return operand;
}

/*
 * Answers a request to simplify a comparison with an id of this type, by
 * passing both operands through "convert".  Returns NULL to leave the
 * comparison alone.
 */
static Expr *
simplify(const SupportRequestSimplify *request, const KeyType *type,
		 Node *(*convert)(Node *operand, Oid id_type))
{
	const KeyCatalog *catalog;
	const KnownFunction *known;
	const Comparisons *own;
	Node *left;
	Node *right;
	Oid operator_id;
	Expr *comparison;

	if (!IsA(request, SupportRequestSimplify) ||
		(catalog = key_catalog(type, request->fcall->funcid)) == NULL)
		return NULL;

	/*
	 * Of the comparisons, only <> is not a known function.  But after ALTER
	 * FUNCTION ... SET, we cannot tell what any of them does.
	 */
	known = known_function(request->fcall->funcid);
	if (known == NULL && code_of(request->fcall->funcid) != ulid_ne)
		return NULL;

	own = &catalog->own;
	left = convert(linitial(request->fcall->args), own->type);
	right = convert(lsecond(request->fcall->args), own->type);
	if (known == NULL)
		operator_id = get_negator(own->operators[BTEqualStrategyNumber]);
	else if (exprType(left) == exprType(right))
		operator_id = own->operators[known->strategy];
	else
		operator_id =
			get_opfamily_member(own->family, exprType(left), exprType(right),
								(int16) known->strategy);
	comparison = make_opclause(operator_id, BOOLOID, false, (Expr *) left,
							   (Expr *) right, InvalidOid, InvalidOid);
	set_opfuncid((OpExpr *) comparison);
	return comparison;
}

/* In SQL, this is ulid_comparison_support().  It handles uuids too. */
Datum
ulid_string_support(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(
		simplify((void *) PG_GETARG_POINTER(0), &ulid_key, as_ulid));
}

Datum
ulid_flake_comparison_support(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(
		simplify((void *) PG_GETARG_POINTER(0), &flake_key, as_flake));
}
