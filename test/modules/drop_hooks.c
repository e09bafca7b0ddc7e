/*
 * drop_hooks.c
 *	  Discards the planner hooks of the libraries before it, as Citus does, and
 *	  says when its shmem_startup_hook is called.
 */
#include "postgres.h"

#include "../../src/pg/compat.h"

#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"
#include "storage/ipc.h"

PG_MODULE_MAGIC;

static shmem_startup_hook_type previous_startup_hook = NULL;

static void
on_startup(void)
{
	if (previous_startup_hook != NULL)
		previous_startup_hook();
	elog(LOG, "startup hook");
}

void
_PG_init(void)
{
	relation_hook = NULL;
	set_rel_pathlist_hook = NULL;
	previous_startup_hook = shmem_startup_hook;
	shmem_startup_hook = on_startup;
}
