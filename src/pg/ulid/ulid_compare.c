/*
 * ulid_compare.c
 *	  Comparisons of ULIDs.  Either side may be a uuid instead.
 */
#include "postgres.h"

#include "pg/ulid/ulid_datum.h"

SQL_FUNCTION(ulid_cmp);
SQL_FUNCTION(ulid_eq);
SQL_FUNCTION(ulid_ne);
SQL_FUNCTION(ulid_lt);
SQL_FUNCTION(ulid_le);
SQL_FUNCTION(ulid_gt);
SQL_FUNCTION(ulid_ge);
SQL_FUNCTION(ulid_smaller);
SQL_FUNCTION(ulid_larger);

static inline int
compare_arguments(FunctionCallInfo fcinfo)
{
	return id128_compare(PG_GETARG_ID128(0), PG_GETARG_ID128(1));
}

Datum
ulid_cmp(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(compare_arguments(fcinfo));
}

Datum
ulid_eq(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(compare_arguments(fcinfo) == 0);
}

Datum
ulid_ne(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(compare_arguments(fcinfo) != 0);
}

Datum
ulid_lt(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(compare_arguments(fcinfo) < 0);
}

Datum
ulid_le(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(compare_arguments(fcinfo) <= 0);
}

Datum
ulid_gt(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(compare_arguments(fcinfo) > 0);
}

Datum
ulid_ge(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(compare_arguments(fcinfo) >= 0);
}

Datum
ulid_smaller(PG_FUNCTION_ARGS)
{
	return PG_GETARG_DATUM(compare_arguments(fcinfo) < 0 ? 0 : 1);
}

Datum
ulid_larger(PG_FUNCTION_ARGS)
{
	return PG_GETARG_DATUM(compare_arguments(fcinfo) > 0 ? 0 : 1);
}
