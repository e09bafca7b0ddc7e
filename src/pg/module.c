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

void
_PG_init(void)
{
	DefineCustomIntVariable(
		"ulid.flake_node",
		"Sets this server's node number in scalable flakes.",
		"-1 means that gen_ulid_flake_scalable() must be given one.",
		&flake_node_setting, FLAKE_NO_NODE, FLAKE_NO_NODE, FLAKE_MAX_NODE,
		PGC_SUSET, 0, NULL, NULL, NULL);
	MarkGUCPrefixReserved("ulid");
	install_planner_hooks();
}
