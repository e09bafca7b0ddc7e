/*
 * floor.c
 *	  The least that any generator of time-based ids must do.
 */
#include "postgres.h"

#include "fmgr.h"
#include "utils/timestamp.h"

PG_MODULE_MAGIC;

PG_FUNCTION_INFO_V1(floor_id);

/* Reads the clock and returns 16 bytes. */
Datum
floor_id(PG_FUNCTION_ARGS)
{
	TimestampTz *result = palloc(2 * sizeof(TimestampTz));

	result[0] = GetCurrentTimestamp();
	result[1] = 0;
	PG_RETURN_POINTER(result);
}
