/*
 * functions.c
 *	  Tells our functions from all others, and who may call them.
 *
 * A function is recognised by the C code that it runs, and never by its name.
 * Anyone who can create objects in our schema can take one of our names, but
 * only a superuser can make a function run our code.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/fmgroids.h"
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
	X(ulid_eq,                    ulid_key,  COMPARES_IDS, EQ) \
	X(ulid_ge,                    ulid_key,  COMPARES_IDS, GE) \
	X(ulid_gt,                    ulid_key,  COMPARES_IDS, GT) \
	X(ulid_time_lt,               ulid_key,  COMPARES_TIME, LT) \
	X(ulid_time_le,               ulid_key,  COMPARES_TIME, LE) \
	X(ulid_time_ge,               ulid_key,  COMPARES_TIME, GE) \
	X(ulid_time_gt,               ulid_key,  COMPARES_TIME, GT) \
	X(ulid_starts_with,           ulid_key,  COMPARES_PREFIX, EQ) \
	X(ulid_uuid_is_v7,            ulid_key,  TESTS_VERSION_7, 0) \
	X(ulid_timestamp,             ulid_key,  GIVES_TIME, 0) \
	X(ulid_time_bound,            ulid_key,  GIVES_TIME_BOUND, 0) \
	X(ulid_timestamp_bound,       ulid_key,  GIVES_LOCAL_BOUND, 0) \
	X(ulid_date_bound,            ulid_key,  GIVES_LOCAL_BOUND, 0) \
	X(ulid_prefix_bound,          ulid_key,  GIVES_PREFIX_BOUND, 0) \
	X(ulid_flake_time_lt,         flake_key, COMPARES_TIME, LT) \
	X(ulid_flake_time_le,         flake_key, COMPARES_TIME, LE) \
	X(ulid_flake_time_ge,         flake_key, COMPARES_TIME, GE) \
	X(ulid_flake_time_gt,         flake_key, COMPARES_TIME, GT) \
	X(ulid_flake_timestamp,       flake_key, GIVES_TIME, 0) \
	X(ulid_flake_to_timestamptz,  flake_key, GIVES_TIME, 0) \
	X(ulid_flake_time_bound,      flake_key, GIVES_TIME_BOUND, 0) \
	X(ulid_flake_timestamp_bound, flake_key, GIVES_LOCAL_BOUND, 0) \
	X(ulid_flake_date_bound,      flake_key, GIVES_LOCAL_BOUND, 0)
/* clang-format on */

#define DECLARE(code, ...) extern PGDLLEXPORT Datum code(PG_FUNCTION_ARGS);
#define DESCRIBE(code, type, role, strategy) {code, &(type), role, strategy},

OUR_FUNCTIONS(DECLARE)

static const KnownFunction our_functions[] = {OUR_FUNCTIONS(DESCRIBE)};

/*
 * Our comparisons of flakes run bigint's code, and a uuid column is compared
 * by uuid's.  These functions of core's are listed by OID and not by address.
 * On Windows, a library sees only import stubs, whose addresses differ from
 * those in the server.
 */
static const struct
{
	Oid function;
	KnownFunction known;
} core_functions[] = {{F_INT8LT, {NULL, &flake_key, COMPARES_IDS, LT}},
					  {F_INT8LE, {NULL, &flake_key, COMPARES_IDS, LE}},
					  {F_INT8EQ, {NULL, &flake_key, COMPARES_IDS, EQ}},
					  {F_INT8GE, {NULL, &flake_key, COMPARES_IDS, GE}},
					  {F_INT8GT, {NULL, &flake_key, COMPARES_IDS, GT}},
					  {F_UUID_LT, {NULL, &ulid_key, COMPARES_IDS, LT}},
					  {F_UUID_LE, {NULL, &ulid_key, COMPARES_IDS, LE}},
					  {F_UUID_GE, {NULL, &ulid_key, COMPARES_IDS, GE}},
					  {F_UUID_GT, {NULL, &ulid_key, COMPARES_IDS, GT}}};

/*
 * What pg_proc says of a function.  This is cached, since the lookups would add
 * a tenth to the planning of a short query.
 */
typedef struct Facts
{
	Oid function;
	Oid schema;
	bool has_support;
	bool is_public; /* anyone may execute it */
	bool is_identified;
	const KnownFunction *known;
} Facts;

static Facts remembered[64];
uint64 function_changes = 1;

static void
forget_facts(Datum unused, SysCacheId cache, uint32 hash)
{
	memset(remembered, 0, sizeof(remembered));
	function_changes++;
}

void
watch_functions(void)
{
	CacheRegisterSyscacheCallback(PROCOID, forget_facts, (Datum) 0);
}

PGFunction
code_of(Oid function)
{
	FmgrInfo info;

	fmgr_info(function, &info);
	return info.fn_addr;
}

static const KnownFunction *
identify(Oid function)
{
	PGFunction code = code_of(function);

	for (size_t i = 0; i < lengthof(our_functions); i++)
	{
		if (our_functions[i].code == code)
			return &our_functions[i];
	}
	for (size_t i = 0; i < lengthof(core_functions); i++)
	{
		if (code_of(core_functions[i].function) == code)
			return &core_functions[i].known;
	}
	return NULL;
}

/*
 * Returns the facts about a function.  Their "known" field is filled in only
 * if "identified" is true, because that loads the function's library.
 */
static Facts
facts_of(Oid function, bool identified)
{
	Facts *slot = &remembered[function % lengthof(remembered)];
	uint64 changes = function_changes;
	Facts facts;

	if (slot->function == function && (slot->is_identified || !identified))
		return *slot;

	facts = (Facts){.function = function,
					.schema = get_func_namespace(function),
					.has_support = OidIsValid(get_func_support(function)),
					.is_public = pg_proc_aclcheck(function, ACL_ID_PUBLIC,
												  ACL_EXECUTE) == ACLCHECK_OK,
					.is_identified = identified,
					.known = identified ? identify(function) : NULL};

	/*
	 * If the lookups processed an invalidation, their results may be out of
	 * date already, so they are not cached.
	 */
	if (changes == function_changes)
		*slot = facts;
	return facts;
}

const KnownFunction *
known_function(Oid function)
{
	return facts_of(function, true).known;
}

const KnownFunction *
supported_function(Oid function)
{
	if (is_built_in(function) || !facts_of(function, false).has_support)
		return NULL;
	return known_function(function);
}

Oid
function_schema(Oid function)
{
	return facts_of(function, false).schema;
}

bool
may_execute(PlannerInfo *root, Oid function)
{
	if (facts_of(function, false).is_public)
		return true;

	if (root != NULL && root->glob != NULL)
		root->glob->dependsOnRole = true;
	return pg_proc_aclcheck(function, GetUserId(), ACL_EXECUTE) == ACLCHECK_OK;
}
