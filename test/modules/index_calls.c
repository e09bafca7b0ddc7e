/*
 * index_calls.c
 *	  Calls GiST and GIN support functions directly, which SQL cannot do.
 *
 * The first argument of each function here is the support function to call.
 */
#include "postgres.h"

#include "access/gin.h"
#include "access/gist.h"
#include "fmgr.h"
#include "utils/memutils.h"

PG_MODULE_MAGIC;

PG_FUNCTION_INFO_V1(call_penalty);
PG_FUNCTION_INFO_V1(call_picksplit);
PG_FUNCTION_INFO_V1(call_compare_partial);
PG_FUNCTION_INFO_V1(call_triconsistent);

/* Returns the penalty for adding the second key to the first. */
Datum
call_penalty(PG_FUNCTION_ARGS)
{
	GISTENTRY original = {.key = PG_GETARG_DATUM(1)};
	GISTENTRY added = {.key = PG_GETARG_DATUM(2)};
	float penalty = -1;

	OidFunctionCall3(PG_GETARG_OID(0), PointerGetDatum(&original),
					 PointerGetDatum(&added), PointerGetDatum(&penalty));
	PG_RETURN_FLOAT4(penalty);
}

/* Splits copies of a key, and returns how many offsets both sides can hold. */
Datum
call_picksplit(PG_FUNCTION_ARGS)
{
	int count = FirstOffsetNumber + PG_GETARG_INT32(2);
	GistEntryVector *entries = palloc0(GEVHDRSZ + count * sizeof(GISTENTRY));
	GIST_SPLITVEC split = {0};

	entries->n = count;
	for (int i = FirstOffsetNumber; i < count; i++)
		entries->vector[i].key = PG_GETARG_DATUM(1);
	OidFunctionCall2(PG_GETARG_OID(0), PointerGetDatum(entries),
					 PointerGetDatum(&split));
	PG_RETURN_INT32(Min(GetMemoryChunkSpace(split.spl_left),
						GetMemoryChunkSpace(split.spl_right)) /
					sizeof(OffsetNumber));
}

/* Takes comparePartial, extractQuery, a query, a strategy and a key. */
Datum
call_compare_partial(PG_FUNCTION_ARGS)
{
	Datum strategy = PG_GETARG_DATUM(3);
	int32 count = 0;
	bool *is_partial = NULL;
	Pointer *extra_data = NULL;
	Datum *start = (Datum *) DatumGetPointer(OidFunctionCall5(
		PG_GETARG_OID(1), PG_GETARG_DATUM(2), PointerGetDatum(&count),
		strategy, PointerGetDatum(&is_partial), PointerGetDatum(&extra_data)));

	return OidFunctionCall4(PG_GETARG_OID(0), start[0], PG_GETARG_DATUM(4),
							strategy, PointerGetDatum(extra_data[0]));
}

/* Takes whether a row has the query's key, and returns whether it matches. */
Datum
call_triconsistent(PG_FUNCTION_ARGS)
{
	GinTernaryValue check = (GinTernaryValue) PG_GETARG_INT32(1);

	PG_RETURN_INT32(DatumGetGinTernaryValue(
		OidFunctionCall1(PG_GETARG_OID(0), PointerGetDatum(&check))));
}
