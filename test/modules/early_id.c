/*
 * early_id.c
 *	  Makes ids while it is being preloaded, so that the postmaster has a full
 *	  entropy pool and started sequences for every backend to inherit.
 */
#include "postgres.h"

#include "fmgr.h"

PG_MODULE_MAGIC;

extern PGDLLEXPORT void _PG_init(void);

static void
call(const char *name)
{
	DirectFunctionCall1(
		(PGFunction) load_external_function("ulid", name, true, NULL), 0);
}

void
_PG_init(void)
{
	call("gen_ulid_monotonic");
	call("gen_ulid_monotonic_at"); /* its argument is 2000-01-01 */
	call("ulid_gen_uuid_v1");
}
