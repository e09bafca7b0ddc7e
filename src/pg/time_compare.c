/*
 * time_compare.c
 *	  "id op timestamptz" for both types.
 *
 * Nothing here raises an error, whatever the time, so all of it is leakproof.
 */
#include "postgres.h"

#include "pg/flake/flake_datum.h"
#include "pg/ulid/ulid_datum.h"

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
