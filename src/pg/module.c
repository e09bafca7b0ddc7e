/*
 * module.c
 *	  The library's entry point.  Preloading is allowed and never needed.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "utils/guc.h"

#include "core/flake.h"
#include "pg/flake_datum.h"
#include "pg/planner/hooks.h"

PG_MODULE_MAGIC_EXT(.name = "ulid", .version = ULID_RELEASE);

int flake_node_setting = FLAKE_NO_NODE;

/*
 * A parallel query may be the first to load the library.  Core then discards a
 * setting's configured value, unless it has GUC_ALLOW_IN_PARALLEL.
 */
void
_PG_init(void)
{
	DefineCustomIntVariable(
		"ulid.flake_node",
		"Sets this server's node number in scalable flakes.",
		"-1 means that gen_ulid_flake_scalable() must be given one.",
		&flake_node_setting, FLAKE_NO_NODE, FLAKE_NO_NODE, FLAKE_MAX_NODE,
		PGC_SUSET, GUC_ALLOW_IN_PARALLEL, NULL, NULL, NULL);
	DefineCustomBoolVariable(
		"ulid.enable_time_planning",
		"Enables the planner's use of an id's indexes for queries by time.",
		NULL, &enable_time_planning, true, PGC_USERSET,
		GUC_EXPLAIN | GUC_ALLOW_IN_PARALLEL, NULL, NULL, NULL);
	MarkGUCPrefixReserved("ulid");
	install_planner_hooks();
}
