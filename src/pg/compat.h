/*
 * compat.h
 *	  What differs between PostgreSQL's versions.  Include it after postgres.h.
 */
#ifndef PG_COMPAT_H
#define PG_COMPAT_H

/*
 * The supported versions.  "make lint" checks that the packages and the README
 * name the same ones.
 */
#define OLDEST_POSTGRES 14
#define NEWEST_POSTGRES 19

#if PG_VERSION_NUM < OLDEST_POSTGRES * 10000
#error "this PostgreSQL is too old for ulid"
#endif

/* The planner hooks rely on internals that any major version may change. */
#if PG_VERSION_NUM >= (NEWEST_POSTGRES + 1) * 10000 && \
	!defined(ULID_UNTESTED_POSTGRES)
#error \
	"this PostgreSQL is newer than any that ulid was tested with; to try anyway, run make COPT=-DULID_UNTESTED_POSTGRES"
#endif

/*
 * The minor releases of August and of November 2026, which mended faults that
 * the planner otherwise has to avoid.  The betas of 19 lack November's fixes,
 * and share their version number with 19.0.
 */
/* clang-format off */
#define AUGUST_2026_MINOR \
	(PG_VERSION_NUM < 150000 ? 140024 : \
	 PG_VERSION_NUM < 160000 ? 150019 : \
	 PG_VERSION_NUM < 170000 ? 160015 : \
	 PG_VERSION_NUM < 180000 ? 170011 : 180005)
#define NOVEMBER_2026_MINOR \
	(PG_VERSION_NUM < 150000 ? 140025 : \
	 PG_VERSION_NUM < 160000 ? 150020 : \
	 PG_VERSION_NUM < 170000 ? 160016 : \
	 PG_VERSION_NUM < 180000 ? 170012 : \
	 PG_VERSION_NUM < 190000 ? 180007 : 190001)
/* clang-format on */

#include "fmgr.h"

#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#else
/* Before version 16 there are no soft errors, so every error is thrown. */
#define errsave(context, ...) \
	do \
	{ \
		(void) (context); \
		ereport(ERROR, __VA_ARGS__); \
	} while (0)

/*
 * The Makefile hides our symbols, as PostgreSQL does from version 16 on, so
 * that another library's cannot take their place.  Export the entry points.
 */
#if defined(__GNUC__) && !defined(WIN32)
#undef PGDLLEXPORT
#define PGDLLEXPORT __attribute__((visibility("default")))
#endif
extern PGDLLEXPORT void _PG_init(void);
#endif

/* Before version 16, PG_FUNCTION_INFO_V1 does not export the function. */
#define SQL_FUNCTION(name) \
	extern PGDLLEXPORT Datum name(PG_FUNCTION_ARGS); \
	PG_FUNCTION_INFO_V1(name)

#if PG_VERSION_NUM < 150000
#define MarkGUCPrefixReserved(prefix) EmitWarningsOnPlaceholders(prefix)
#endif

/*
 * Releases 14.14, 15.9 and 16.5 added this flag, with another value in each
 * major version.  Earlier servers ignore its bit.  A library that is built with
 * earlier headers must still set the bit, since it may run on a later server.
 */
#include "utils/guc.h"
#ifndef GUC_ALLOW_IN_PARALLEL
#if PG_VERSION_NUM < 150000
#define GUC_ALLOW_IN_PARALLEL 0x200000
#elif PG_VERSION_NUM < 160000
#define GUC_ALLOW_IN_PARALLEL 0x400000
#else
#define GUC_ALLOW_IN_PARALLEL 0x008000
#endif
#endif

#if PG_VERSION_NUM < 180000
#define PG_MODULE_MAGIC_EXT(...) PG_MODULE_MAGIC
#endif

/* The running server's version, which need not be that of our headers. */
static inline int
server_version(void)
{
	static int version = 0;

	if (version == 0)
		version = (int) strtol(
			GetConfigOption("server_version_num", false, false), NULL, 10);
	return version;
}

/* Whether there is GetNamedDSMSegment(). */
#define HAVE_DSM_REGISTRY (PG_VERSION_NUM >= 170000)

/*
 * From version 19 on, that function and its callback take one more argument.
 */
#if PG_VERSION_NUM >= 190000
#define DSM_CALLBACK_ARGUMENT(argument) , argument
#else
#define DSM_CALLBACK_ARGUMENT(argument)
#endif

#if PG_VERSION_NUM >= 160000
#define pg_proc_aclcheck(function, role, mode) \
	object_aclcheck(ProcedureRelationId, function, role, mode)
#endif

#if PG_VERSION_NUM >= 190000
#define SysCacheId SysCacheIdentifier
#else
#define SysCacheId int
#endif

/* The planner's hook for a relation that it has just set up. */
#if PG_VERSION_NUM >= 190000
#define relation_hook build_simple_rel_hook
#define RelationHook build_simple_rel_hook_type
#define RELATION_HOOK_PARAMETERS \
	PlannerInfo *root, RelOptInfo *rel, RangeTblEntry *rte
#define RELATION_HOOK_ARGUMENTS root, rel, rte
#else
#define relation_hook get_relation_info_hook
#define RelationHook get_relation_info_hook_type
#define RELATION_HOOK_PARAMETERS \
	PlannerInfo *root, Oid table, bool inherits, RelOptInfo *rel
#define RELATION_HOOK_ARGUMENTS root, table, inherits, rel
#endif

#if PG_VERSION_NUM >= 160000
/* Whether an outer join above a PlaceHolderVar can null it but not its Vars. */
#define placeholder_is_nulled(holder) (!bms_is_empty((holder)->phnullingrels))

/* A RestrictInfo for "clause" that is evaluated where "model" is. */
#define make_restrictinfo_like(root, clause, model) \
	make_restrictinfo(root, clause, (model)->is_pushed_down, \
					  (model)->has_clone, (model)->is_clone, false, \
					  (model)->security_level, (model)->required_relids, \
					  (model)->incompatible_relids, (model)->outer_relids)

/* Makes a join clause pass for a restriction of "rel". */
#define treat_as_restriction(rinfo, rel) \
	((rinfo)->clause_relids = (rel)->relids, (rinfo)->num_base_rels = 1)
#else
#define placeholder_is_nulled(holder) false
#define make_restrictinfo_like(root, clause, model) \
	make_restrictinfo(root, clause, (model)->is_pushed_down, \
					  (model)->outerjoin_delayed, false, \
					  (model)->security_level, (model)->required_relids, \
					  (model)->outer_relids, (model)->nullable_relids)
#define treat_as_restriction(rinfo, rel) \
	((rinfo)->clause_relids = (rel)->relids)
#endif

#if PG_VERSION_NUM >= 150000
#define clear_memoize_operators(rinfo) \
	((rinfo)->left_hasheqoperator = (rinfo)->right_hasheqoperator = InvalidOid)
#else
#define clear_memoize_operators(rinfo) ((rinfo)->hasheqoperator = InvalidOid)
#endif

/* Whether a B-tree scan stays in order with "= ANY" on a later column. */
#define HAVE_ORDERED_ARRAY_SCANS (PG_VERSION_NUM >= 170000)

/* Both fields hold the number of a B-tree strategy. */
#if PG_VERSION_NUM >= 180000
#define row_strategy(row) ((StrategyNumber) (row)->cmptype)
#define set_row_strategy(row, strategy) \
	((row)->cmptype = (CompareType) (strategy))
#define pathkey_strategy(key) ((StrategyNumber) (key)->pk_cmptype)
#else
#define row_strategy(row) ((StrategyNumber) (row)->rctype)
#define set_row_strategy(row, strategy) \
	((row)->rctype = (RowCompareType) (strategy))
#define pathkey_strategy(key) ((StrategyNumber) (key)->pk_strategy)
#endif

/* From version 18 on, a NOT NULL constraint may be NOT VALID. */
#if PG_VERSION_NUM >= 180000
#define column_is_never_null(columns, number) \
	(TupleDescCompactAttr(columns, (number) -1)->attnullability == \
	 ATTNULLABLE_VALID)
#else
#define column_is_never_null(columns, number) \
	(TupleDescAttr(columns, (number) -1)->attnotnull)
#endif

#if PG_VERSION_NUM >= 180000
#define column_is_virtual(columns, number) \
	(TupleDescAttr(columns, (number) -1)->attgenerated == \
	 ATTRIBUTE_GENERATED_VIRTUAL)
#else
#define column_is_virtual(columns, number) false
#endif

/* Version 17 has uuid_extract_timestamp(), but it is NULL for version 7. */
#if PG_VERSION_NUM >= 180000
#define is_uuid_extract_timestamp(function) \
	((function) == F_UUID_EXTRACT_TIMESTAMP)
#else
#define is_uuid_extract_timestamp(function) false
#endif

#if PG_VERSION_NUM >= 150000
#define live_partitions(rel) ((rel)->live_parts)
#else
#define live_partitions(rel) ((rel)->nparts)
#endif

/* The arguments of create_append_path() that name its subpaths. */
#if PG_VERSION_NUM >= 190000
#define APPEND_INPUT(paths) ((AppendPathInput){.subpaths = (paths)})
#define UpperUniquePath UniquePath
#define T_UpperUniquePath T_UniquePath
#else
#define APPEND_INPUT(paths) (paths), NIL
#endif

#endif /* PG_COMPAT_H */
