/*
 * soft_call.c
 *	  Calls a function as a cast that may fail softly is called.
 */
#include "postgres.h"

#include "fmgr.h"

PG_MODULE_MAGIC;

#if PG_VERSION_NUM >= 160000

#include "nodes/miscnodes.h"
#include "utils/builtins.h"

PG_FUNCTION_INFO_V1(soft_sqlstate);

/* soft_sqlstate(function, argument): the soft error's SQLSTATE, or "00000". */
Datum
soft_sqlstate(PG_FUNCTION_ARGS)
{
	ErrorSaveContext context = {.type = T_ErrorSaveContext,
								.details_wanted = true};
	FmgrInfo function;
	LOCAL_FCINFO(call, 1);

	fmgr_info(PG_GETARG_OID(0), &function);
	InitFunctionCallInfoData(*call, &function, 1, InvalidOid,
							 (Node *) &context, NULL);
	call->args[0] = fcinfo->args[1];
	(void) FunctionCallInvoke(call);
	PG_RETURN_TEXT_P(cstring_to_text(unpack_sql_state(
		context.error_occurred ? context.error_data->sqlerrcode : 0)));
}

#endif
