/*
 * functions.c
 *	  Tells our functions from all others, and who may call them.
 *
 * A function is known by the code that it runs.  Anyone who can create in our
 * schema can take a name, but only a superuser can point one at C code.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/htup_details.h"
#include "access/transam.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "optimizer/planmain.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "pg/planner/functions.h"

#define LT BTLessStrategyNumber
#define LE BTLessEqualStrategyNumber
#define EQ BTEqualStrategyNumber
#define GE BTGreaterEqualStrategyNumber
#define GT BTGreaterStrategyNumber

/* clang-format off */
#define OUR_FUNCTIONS(X) \
	X(ulid_lt,                    ulid_key,  COMPARES_IDS, LT) \
	X(ulid_le,                    ulid_key,  COMPARES_IDS, LE) \
	X(ulid_ge,                    ulid_key,  COMPARES_IDS, GE) \
	X(ulid_gt,                    ulid_key,  COMPARES_IDS, GT) \
	X(ulid_time_lt,               ulid_key,  COMPARES_TIME, LT) \
	X(ulid_time_le,               ulid_key,  COMPARES_TIME, LE) \
	X(ulid_time_ge,               ulid_key,  COMPARES_TIME, GE) \
	X(ulid_time_gt,               ulid_key,  COMPARES_TIME, GT) \
	X(ulid_starts_with,           ulid_key,  COMPARES_PREFIX, EQ) \
	X(ulid_timestamp,             ulid_key,  GIVES_TIME, 0) \
	X(ulid_time_bound,            ulid_key,  GIVES_TIME_BOUND, 0) \
	X(ulid_timestamp_bound,       ulid_key,  GIVES_LOCAL_BOUND, 0) \
	X(ulid_date_bound,            ulid_key,  GIVES_LOCAL_BOUND, 0) \
	X(ulid_prefix_bound,          ulid_key,  GIVES_OTHER_BOUND, 0) \
	X(ulid_range_first,           ulid_key,  GIVES_OTHER_BOUND, 0) \
	X(ulid_range_last,            ulid_key,  GIVES_OTHER_BOUND, 0) \
	X(ulid_flake_time_lt,         flake_key, COMPARES_TIME, LT) \
	X(ulid_flake_time_le,         flake_key, COMPARES_TIME, LE) \
	X(ulid_flake_time_ge,         flake_key, COMPARES_TIME, GE) \
	X(ulid_flake_time_gt,         flake_key, COMPARES_TIME, GT) \
	X(ulid_flake_timestamp,       flake_key, GIVES_TIME, 0) \
	X(ulid_flake_to_timestamptz,  flake_key, GIVES_TIME, 0) \
	X(ulid_flake_time_bound,      flake_key, GIVES_TIME_BOUND, 0) \
	X(ulid_flake_timestamp_bound, flake_key, GIVES_LOCAL_BOUND, 0) \
	X(ulid_flake_date_bound,      flake_key, GIVES_LOCAL_BOUND, 0) \
	X(ulid_flake_range_first,     flake_key, GIVES_OTHER_BOUND, 0) \
	X(ulid_flake_range_last,      flake_key, GIVES_OTHER_BOUND, 0)
/* clang-format on */

#define DECLARE(code, ...) extern PGDLLEXPORT Datum code(PG_FUNCTION_ARGS);
#define DESCRIBE(code, type, role, strategy) {code, &(type), role, strategy},

OUR_FUNCTIONS(DECLARE)

/* Flakes compare with bigint's code. */
static const KnownFunction known_functions[] = {
	{int8lt, &flake_key, COMPARES_IDS, LT},
	{int8le, &flake_key, COMPARES_IDS, LE},
	{int8ge, &flake_key, COMPARES_IDS, GE},
	{int8gt, &flake_key, COMPARES_IDS, GT},
	OUR_FUNCTIONS(DESCRIBE)};

const KnownFunction *
known_function(Oid function)
{
	FmgrInfo info;

	if (function < FirstNormalObjectId)
		return NULL;

	fmgr_info(function, &info);
	for (size_t i = 0; i < lengthof(known_functions); i++)
	{
		if (known_functions[i].code == info.fn_addr)
			return &known_functions[i];
	}
	return NULL;
}

const KnownFunction *
supported_function(Oid function)
{
	if (function < FirstNormalObjectId ||
		!OidIsValid(get_func_support(function)))
		return NULL;
	return known_function(function);
}

/* Neither search_path nor USAGE on the schema matters. */
Oid
find_function(Oid sibling, const char *name, const Oid *argument_types,
			  int count)
{
	Oid function = GetSysCacheOid3(
		PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum(name),
		PointerGetDatum(buildoidvector(argument_types, count)),
		ObjectIdGetDatum(get_func_namespace(sibling)));

	return known_function(function) != NULL ? function : InvalidOid;
}

bool
may_execute(PlannerInfo *root, Oid function)
{
	bool has_plan = root != NULL && root->glob != NULL;

	if (has_plan)
		record_plan_function_dependency(root, function);
	if (pg_proc_aclcheck(function, ACL_ID_PUBLIC, ACL_EXECUTE) == ACLCHECK_OK)
		return true;

	if (has_plan)
		root->glob->dependsOnRole = true;
	return pg_proc_aclcheck(function, GetUserId(), ACL_EXECUTE) == ACLCHECK_OK;
}
