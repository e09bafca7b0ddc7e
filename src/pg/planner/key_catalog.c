/*
 * key_catalog.c
 *	  Finds the operators and functions that bounds on an id are built from.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include "pg/planner/key_catalog.h"

typedef struct Entry
{
	uint64 changes; /* function_changes before it was filled */
	Oid schema;
	KeyCatalog catalog;
} Entry;

/* The first is for ulid, and the second for ulid_flake. */
static Entry entries[2];

/*
 * Returns the function named <type><suffix> that takes "operand" and then
 * "flags" booleans, or InvalidOid if there is none or it does not run our
 * code.  The lookup depends on neither search_path nor USAGE on the schema.
 */
static Oid
find_function(Oid schema, const KeyType *type, const char *suffix, Oid operand,
			  int flags)
{
	Oid arguments[] = {operand, BOOLOID, BOOLOID};
	Oid function =
		GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid,
						CStringGetDatum(psprintf("%s%s", type->name, suffix)),
						PointerGetDatum(buildoidvector(arguments, 1 + flags)),
						ObjectIdGetDatum(schema));

	return OidIsValid(function) && known_function(function) != NULL
			   ? function
			   : InvalidOid;
}

static Comparisons
find_comparisons(Oid type)
{
	Comparisons found = {
		.type = type,
		.family =
			lookup_type_cache(type, TYPECACHE_BTREE_OPFAMILY)->btree_opf};

	for (int16 strategy = 1; strategy <= BTMaxStrategyNumber; strategy++)
	{
		found.operators[strategy] =
			get_opfamily_member(found.family, type, type, strategy);
		found.functions[strategy] = get_opcode(found.operators[strategy]);
	}
	return found;
}

static KeyCatalog
find_objects(Oid schema, const KeyType *type)
{
	KeyCatalog found = {
		.timestamptz_bound =
			find_function(schema, type, "_time_bound", TIMESTAMPTZOID, 2),
		.timestamp_bound =
			find_function(schema, type, "_time_bound", TIMESTAMPOID, 2),
		.date_bound = find_function(schema, type, "_time_bound", DATEOID, 2),
		.prefix_bound =
			find_function(schema, type, "_prefix_bound", TEXTOID, 1),
		.uuid = find_comparisons(UUIDOID),
		.time = find_comparisons(TIMESTAMPTZOID)};

	if (OidIsValid(found.timestamptz_bound))
		found.own =
			find_comparisons(get_func_rettype(found.timestamptz_bound));
	return found;
}

const KeyCatalog *
key_catalog(const KeyType *type, Oid sibling)
{
	Entry *entry = &entries[key_is_flake(type)];
	uint64 changes = function_changes;
	Oid schema = function_schema(sibling);

	if (entry->changes != function_changes || entry->schema != schema)
	{
		KeyCatalog found = find_objects(schema, type);

		*entry = (Entry){changes, schema, found};
	}
	return OidIsValid(entry->catalog.own.family) ? &entry->catalog : NULL;
}
