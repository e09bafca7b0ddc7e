/*
 * ulid_strings.c
 *	  The cast from an array of strings to ulid_string[].
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "parser/parse_coerce.h"
#include "parser/parse_collate.h"
#include "utils/array.h"
#include "utils/lsyscache.h"

#include "core/id128.h"

SQL_FUNCTION(ulid_strings_from_text);
SQL_FUNCTION(ulid_strings_support);

extern PGDLLEXPORT Datum ulid_from_text(PG_FUNCTION_ARGS);

/* The argument is a text[] or a varchar[], whose elements are stored alike. */
Datum
ulid_strings_from_text(PG_FUNCTION_ARGS)
{
	ArrayType *input = PG_GETARG_ARRAYTYPE_P(0);
	Oid element = get_element_type(get_func_rettype(fcinfo->flinfo->fn_oid));
	LOCAL_FCINFO(call, 1);
	Datum *values;
	bool *nulls;
	int count;

	InitFunctionCallInfoData(*call, NULL, 1, InvalidOid, fcinfo->context,
							 NULL);
	deconstruct_array(input, ARR_ELEMTYPE(input), -1, false, TYPALIGN_INT,
					  &values, &nulls, &count);
	for (int i = 0; i < count; i++)
	{
		if (nulls[i])
			continue;
		call->args[0] = (NullableDatum){.value = values[i]};
		values[i] = ulid_from_text(call);

		/* There is no id if the caller asked for a soft error, and got one. */
		if (DatumGetPointer(values[i]) == NULL)
			return (Datum) 0;
	}
	PG_RETURN_ARRAYTYPE_P(construct_md_array(
		values, nulls, ARR_NDIM(input), ARR_DIMS(input), ARR_LBOUND(input),
		element, ID128_BYTES, false, TYPALIGN_CHAR));
}

/*
 * Where the array comes from a table's row, this replaces the call with core's
 * own cast of each element.  An index that version 2.0 created holds that form
 * in its predicate, and ON CONFLICT must still match it.  Either form counts as
 * a possible leak there, so nothing is lost.
 */
Datum
ulid_strings_support(PG_FUNCTION_ARGS)
{
	const SupportRequestSimplify *request =
		(SupportRequestSimplify *) PG_GETARG_POINTER(0);
	ArrayCoerceExpr *cast;
	CaseTestExpr *element;

	if (!IsA(request, SupportRequestSimplify) ||
		!contain_var_clause((Node *) request->fcall->args))
		PG_RETURN_POINTER(NULL);

	cast = makeNode(ArrayCoerceExpr);
	cast->arg = linitial(request->fcall->args);
	cast->resulttype = request->fcall->funcresulttype;
	cast->resulttypmod = -1;
	cast->coerceformat = COERCE_IMPLICIT_CAST;
	cast->location = -1;

	element = makeNode(CaseTestExpr);
	element->typeId = get_base_element_type(exprType((Node *) cast->arg));
	element->typeMod = exprTypmod((Node *) cast->arg);
	cast->elemexpr =
		(Expr *) coerce_type(NULL, (Node *) element, element->typeId,
							 get_element_type(cast->resulttype), -1,
							 COERCION_IMPLICIT, COERCE_IMPLICIT_CAST, -1);
	assign_expr_collations(NULL, (Node *) cast->elemexpr);
	PG_RETURN_POINTER(cast);
}
