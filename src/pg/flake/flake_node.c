/*
 * flake_node.c
 *	  Which node a server may put in its flakes.
 *
 * Two servers with one node make the same flakes.  So a node must not come from
 * anything that is copied between servers that both write.  Citus copies the
 * settings of databases and roles to its workers, and runs each query's
 * arguments and SET LOCALs on all of them.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/genam.h"
#include "access/table.h"
#include "catalog/pg_namespace.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "core/flake.h"
#include "pg/flake/flake_node.h"

#define SETTING "ulid.flake_node"
#define ANUM_GROUPID 1 /* in pg_dist_local_group */

static int node_setting = FLAKE_NO_NODE;

/* Whether this connection began with a node from its database or its role. */
static bool ignored_stored_node = false;

/*
 * Core tests a value with PGC_S_TEST before it stores it in a catalog.  We
 * cannot object if the library is not loaded then, and we must not stop
 * pg_upgrade or a restore, which turns check_function_bodies off.  So a stored
 * value may still reach us.  It then stands for no node, because the server's
 * own value was lost if it overrode a placeholder.
 */
static bool
check_node_source(int *node, void **extra, GucSource source)
{
	if (source == PGC_S_TEST && check_function_bodies && !IsBinaryUpgrade)
	{
		GUC_check_errmsg("%s cannot be set for a database, role or function",
						 SETTING);
		GUC_check_errdetail("Other servers would copy it, and could make the "
							"same flakes.");
		GUC_check_errhint("Use ALTER SYSTEM on each server.");
		return false;
	}
	if (source == PGC_S_GLOBAL || source == PGC_S_DATABASE ||
		source == PGC_S_USER || source == PGC_S_DATABASE_USER)
	{
		*node = FLAKE_NO_NODE;
		ignored_stored_node = true;
	}
	return true;
}

void
define_flake_node(void)
{
	DefineCustomIntVariable(
		SETTING, "Sets this server's node number in scalable flakes.",
		"-1 means that gen_ulid_flake_scalable() must be given one.",
		&node_setting, FLAKE_NO_NODE, FLAKE_NO_NODE, FLAKE_MAX_NODE, PGC_SUSET,
		GUC_ALLOW_IN_PARALLEL, check_node_source, NULL, NULL);
}

static int
errhint_node(const char *usual_hint)
{
	if (ignored_stored_node)
		return errhint(
			"A node from ALTER DATABASE or ALTER ROLE is not used. Reset "
			"%s there, set it with ALTER SYSTEM, and reconnect.",
			SETTING);
	return errhint("%s", usual_hint);
}

int
configured_node(void)
{
	if (unlikely(node_setting == FLAKE_NO_NODE))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("no node number for a scalable flake"),
				errhint_node("Give each server its own " SETTING
							 " with ALTER SYSTEM."));
	return node_setting;
}

/*
 * Citus keeps one row in pg_dist_local_group, and a coordinator's group is 0.
 *
 * The row is not read with heap_getattr(), because that function is inline.  In
 * newer minor releases it calls a function that older servers do not have.
 */
static bool
is_citus_worker(void)
{
	Oid relid = get_relname_relid("pg_dist_local_group", PG_CATALOG_NAMESPACE);
	Relation table;
	SysScanDesc scan;
	HeapTuple row;
	bool isnull;
	bool is_worker;

	if (!OidIsValid(relid))
		return false;

	table = table_open(relid, AccessShareLock);
	scan = systable_beginscan(table, InvalidOid, false, NULL, 0, NULL);
	row = systable_getnext(scan);
	is_worker = HeapTupleIsValid(row) &&
				DatumGetInt32(SPI_getbinval(row, RelationGetDescr(table),
											ANUM_GROUPID, &isnull)) != 0;
	systable_endscan(scan);
	table_close(table, AccessShareLock);
	return is_worker;
}

void
check_worker_node(FmgrInfo *caller, int node)
{
	bool *is_worker = caller->fn_extra;

	if (unlikely(is_worker == NULL))
	{
		is_worker = MemoryContextAlloc(caller->fn_mcxt, sizeof(bool));
		*is_worker = is_citus_worker();
		caller->fn_extra = is_worker;
	}

	/* The worker's own node is the one that RESET would restore. */
	if (*is_worker &&
		(node == FLAKE_NO_NODE ||
		 node != pg_strtoint32(GetConfigOptionResetString(SETTING))))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("a Citus worker makes flakes only with its own node"),
				errdetail("Other workers could make the same flakes."),
				errhint_node("Give each server its own " SETTING
							 " with ALTER SYSTEM, and call "
							 "gen_ulid_flake_scalable() without a node."));
}
