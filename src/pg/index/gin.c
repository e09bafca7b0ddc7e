/*
 * gin.c
 *	  GIN support for ulid and ulid_flake.  Each row has one key: its id.
 *
 * An inequality uses GIN's partial match, which reads upwards from a starting
 * key.  That key is the lowest id for < and <=, and the query's id otherwise.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/gin.h"
#include "access/stratnum.h"

#include "pg/key_type.h"

SQL_FUNCTION(ulid_gin_extract_value);
SQL_FUNCTION(ulid_gin_extract_query);
SQL_FUNCTION(ulid_flake_gin_extract_query);
SQL_FUNCTION(ulid_gin_compare_partial);
SQL_FUNCTION(ulid_gin_consistent);

/* What extractQuery passes to comparePartial, as GIN's "extra data". */
typedef struct Search
{
	const KeyType *type;
	Id128 query;
} Search;

/*
 * Returns an array of one key.  Both extractValue and extractQuery report the
 * number of keys through their second argument.
 */
static Datum
one_key(FunctionCallInfo fcinfo, Datum key)
{
	Datum *keys = palloc(sizeof(Datum));

	keys[0] = key;
	*(int32 *) PG_GETARG_POINTER(1) = 1;
	return PointerGetDatum(keys);
}

Datum
ulid_gin_extract_value(PG_FUNCTION_ARGS)
{
	return one_key(fcinfo, PG_GETARG_DATUM(0));
}

static Datum
extract_query(const KeyType *type, FunctionCallInfo fcinfo)
{
	Datum query = PG_GETARG_DATUM(0);
	StrategyNumber strategy = PG_GETARG_UINT16(2);
	bool *is_partial = palloc(sizeof(bool));
	Pointer *extra_data = palloc(sizeof(Pointer));
	Search *search = palloc(sizeof(Search));

	*search = (Search){type, key_position(type, query)};
	is_partial[0] = strategy != BTEqualStrategyNumber;
	extra_data[0] = (Pointer) search;
	*(bool **) PG_GETARG_POINTER(3) = is_partial;
	*(Pointer **) PG_GETARG_POINTER(4) = extra_data;
	return one_key(fcinfo, strategy < BTEqualStrategyNumber
							   ? key_end_of_ms(type, 0, false)
							   : query);
}

Datum
ulid_gin_extract_query(PG_FUNCTION_ARGS)
{
	return extract_query(&ulid_key, fcinfo);
}

Datum
ulid_flake_gin_extract_query(PG_FUNCTION_ARGS)
{
	return extract_query(&flake_key, fcinfo);
}

/* Returns 0 if the key matches, -1 to skip it, and 1 to end the scan. */
Datum
ulid_gin_compare_partial(PG_FUNCTION_ARGS)
{
	StrategyNumber strategy = PG_GETARG_UINT16(2);
	const Search *search = (Search *) PG_GETARG_POINTER(3);
	int order = id128_compare(key_position(search->type, PG_GETARG_DATUM(1)),
							  search->query);

	switch (strategy)
	{
		case BTLessStrategyNumber:
			PG_RETURN_INT32(order < 0 ? 0 : 1);
		case BTLessEqualStrategyNumber:
			PG_RETURN_INT32(order <= 0 ? 0 : 1);
		case BTGreaterEqualStrategyNumber:
			PG_RETURN_INT32(order >= 0 ? 0 : -1);
		case BTGreaterStrategyNumber:
			PG_RETURN_INT32(order > 0 ? 0 : -1);
		default:
			elog(ERROR, "unrecognized strategy number: %d", strategy);
	}
}

/* A query has only one key, so a row matches exactly if that key does. */
Datum
ulid_gin_consistent(PG_FUNCTION_ARGS)
{
	PG_RETURN_GIN_TERNARY_VALUE(((GinTernaryValue *) PG_GETARG_POINTER(0))[0]);
}
