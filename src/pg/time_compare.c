/*
 * time_compare.c
 *	  "id op timestamptz" for both types, and the equivalent bounds on id.
 *
 * Nothing here raises an error, whatever the time, so all of it is leakproof.
 * time_rewrite.c finds these functions by their names.
 */
#include "postgres.h"

#include "pg/flake_datum.h"
#include "pg/ulid_datum.h"

#define TIME_COMPARISON(name, id_time, op) \
	SQL_FUNCTION(name); \
	Datum name(PG_FUNCTION_ARGS) \
	{ \
		PG_RETURN_BOOL((id_time) op PG_GETARG_TIMESTAMPTZ(1)); \
	} \
	extern int no_such_variable

#define ULID_TIME ulid_time(PG_GETARG_ID128(0))
#define FLAKE_TIME flake_time(PG_GETARG_FLAKE(0), FLAKE_DEFAULT_EPOCH_MS)

TIME_COMPARISON(ulid_time_lt, ULID_TIME, <);
TIME_COMPARISON(ulid_time_le, ULID_TIME, <=);
TIME_COMPARISON(ulid_time_gt, ULID_TIME, >);
TIME_COMPARISON(ulid_time_ge, ULID_TIME, >=);
TIME_COMPARISON(ulid_flake_time_lt, FLAKE_TIME, <);
TIME_COMPARISON(ulid_flake_time_le, FLAKE_TIME, <=);
TIME_COMPARISON(ulid_flake_time_gt, FLAKE_TIME, >);
TIME_COMPARISON(ulid_flake_time_ge, FLAKE_TIME, >=);

SQL_FUNCTION(ulid_range_first);
SQL_FUNCTION(ulid_range_last);
SQL_FUNCTION(ulid_flake_range_first);
SQL_FUNCTION(ulid_flake_range_last);

/* The arguments are the time, then the two fields of a TimeTest. */
static MsRange
range_passing(FunctionCallInfo fcinfo, int64 epoch_ms, int64 max_ms)
{
	TimeTest test = {PG_GETARG_BOOL(1), PG_GETARG_BOOL(2)};

	return ms_range_passing(test, PG_GETARG_TIMESTAMPTZ(0),
							epoch_ms - POSTGRES_EPOCH_MS, max_ms);
}

Datum
ulid_range_first(PG_FUNCTION_ARGS)
{
	PG_RETURN_ID128(
		ulid_first_of(range_passing(fcinfo, 0, ULID_MAX_MS).first));
}

Datum
ulid_range_last(PG_FUNCTION_ARGS)
{
	PG_RETURN_ID128(ulid_last_of(range_passing(fcinfo, 0, ULID_MAX_MS).last));
}

Datum
ulid_flake_range_first(PG_FUNCTION_ARGS)
{
	MsRange range =
		range_passing(fcinfo, FLAKE_DEFAULT_EPOCH_MS, FLAKE_MAX_MS);

	PG_RETURN_FLAKE(flake_make(range.first, 0));
}

Datum
ulid_flake_range_last(PG_FUNCTION_ARGS)
{
	MsRange range =
		range_passing(fcinfo, FLAKE_DEFAULT_EPOCH_MS, FLAKE_MAX_MS);

	PG_RETURN_FLAKE(flake_make(range.last, FLAKE_MAX_TAIL));
}
