/*
 * module.c
 *	  The library's entry point.  Preloading is allowed and never needed.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/guc.h"

#include "pg/flake/flake_node.h"
#include "pg/planner/hooks.h"

PG_MODULE_MAGIC_EXT(.name = "ulid", .version = ULID_RELEASE);

static shmem_startup_hook_type previous_startup_hook = NULL;

/*
 * Citus overwrites the planner hooks of any library that is preloaded before
 * it.  So we set ours from this hook, which runs when all have been loaded, and
 * again after each crash.
 */
static void
after_preloading(void)
{
	static bool is_installed = false;

	if (previous_startup_hook != NULL)
		previous_startup_hook();
	if (!is_installed)
		install_planner_hooks();
	is_installed = true;
}

/*
 * A parallel query may be the first to load the library.  Core then discards a
 * setting's configured value, so each of ours has GUC_ALLOW_IN_PARALLEL.
 */
void
_PG_init(void)
{
	define_flake_node();
	DefineCustomBoolVariable(
		"ulid.enable_time_planning",
		"Enables the planner's use of an id's indexes for queries by time.",
		NULL, &enable_time_planning, true, PGC_USERSET,
		GUC_EXPLAIN | GUC_ALLOW_IN_PARALLEL, NULL, NULL, NULL);
	MarkGUCPrefixReserved("ulid");

	if (process_shared_preload_libraries_in_progress)
	{
		previous_startup_hook = shmem_startup_hook;
		shmem_startup_hook = after_preloading;
	}
	else
		install_planner_hooks();
}
