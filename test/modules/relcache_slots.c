/*
 * relcache_slots.c
 *	  Counts the free slots for relcache callbacks, and so ends the connection.
 */
#include "postgres.h"

#include "fmgr.h"
#include "utils/inval.h"

PG_MODULE_MAGIC;

static void
ignore(Datum unused, Oid table)
{
}

PG_FUNCTION_INFO_V1(take_all_slots);

/* Registering one too many is fatal. */
Datum
take_all_slots(PG_FUNCTION_ARGS)
{
	for (int taken = 0; taken < 1000; taken++)
	{
		CacheRegisterRelcacheCallback(ignore, (Datum) 0);
		elog(NOTICE, "took a slot");
	}
	PG_RETURN_VOID();
}
