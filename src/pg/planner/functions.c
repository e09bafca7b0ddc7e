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
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/inval.h"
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

/*
 * What pg_proc says of a function.  Looking it up is a tenth of a short plan.
 */
typedef struct Facts
{
	Oid function;
	bool is_complete;
	bool is_public; /* anyone may execute it */
	const KnownFunction *known;
} Facts;

static Facts remembered[64];

static void
forget_facts(Datum unused, SysCacheId cache, uint32 hash)
{
	memset(remembered, 0, sizeof(remembered));
}

void
watch_functions(void)
{
	CacheRegisterSyscacheCallback(PROCOID, forget_facts, (Datum) 0);
}

static const KnownFunction *
identify(Oid function)
{
	FmgrInfo info;

	fmgr_info(function, &info);
	for (size_t i = 0; i < lengthof(known_functions); i++)
	{
		if (known_functions[i].code == info.fn_addr)
			return &known_functions[i];
	}
	return NULL;
}

static Facts
facts_of(Oid function)
{
	Facts *slot = &remembered[function % lengthof(remembered)];
	Facts facts = {.function = function};

	if (slot->function == function && slot->is_complete)
		return *slot;

	/* If pg_proc changes during the lookups, this claim is wiped. */
	*slot = facts;
	facts.known = identify(function);
	facts.is_public =
		pg_proc_aclcheck(function, ACL_ID_PUBLIC, ACL_EXECUTE) == ACLCHECK_OK;
	facts.is_complete = true;
	if (slot->function == function)
		*slot = facts;
	return facts;
}

const KnownFunction *
known_function(Oid function)
{
	return function < FirstNormalObjectId ? NULL : facts_of(function).known;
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
	if (facts_of(function).is_public)
		return true;

	if (root != NULL && root->glob != NULL)
		root->glob->dependsOnRole = true;
	return pg_proc_aclcheck(function, GetUserId(), ACL_EXECUTE) == ACLCHECK_OK;
}
