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

#if PG_VERSION_NUM < 180000
#define PG_MODULE_MAGIC_EXT(...) PG_MODULE_MAGIC
#endif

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

/*
 * Does an outer join null a PlaceHolderVar only where it nulls this Var in it?
 * From version 16 on, the Var would have to say so itself.
 */
#if PG_VERSION_NUM >= 160000
#define placeholder_is_null_with(holder, var) \
	bms_is_empty((holder)->phnullingrels)
#else
#define placeholder_is_null_with(holder, var) \
	bms_is_member((int) (var)->varno, (holder)->phrels)
#endif

#endif /* PG_COMPAT_H */
