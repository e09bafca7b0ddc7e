/*
 * time_bound.c
 *	  The bounds on an id that stand for a comparison with a time.
 *
 * The SQL functions take the time and then the two fields of a TimeTest.  None
 * raises an error, whatever the time.
 */
#include "postgres.h"

#include "utils/date.h"
#include "utils/fmgrprotos.h"

#include "pg/time_bound.h"

/* Days from 2000 beyond which, in either direction, no id has its time. */
#define FAR_PAST_DAYS INT64CONST(-40000)	/* about 1890 */
#define FAR_FUTURE_DAYS INT64CONST(4000000) /* about 12950 */

static MsRange
range_passing(const KeyType *type, TimeTest test, TimestampTz at)
{
	return ms_range_passing(test, at, type->epoch_ms - POSTGRES_EPOCH_MS,
							type->max_ms);
}

bool
time_bound(const KeyType *type, TimeTest test, TimestampTz at, Datum *bound)
{
	MsRange range = range_passing(type, test, at);

	*bound = key_end_of_ms(type, test.after ? range.first : range.last,
						   !test.after);
	return range.first <= range.last;
}

/*
 * Core compares a timestamptz with any date or timestamp, but its casts can
 * overflow.  Far from all ids, the exact time makes no difference.
 */
static TimestampTz
in_session_zone(PGFunction cast, Datum value, int64 days)
{
	if (days < FAR_PAST_DAYS)
		return DT_NOBEGIN;
	if (days > FAR_FUTURE_DAYS)
		return DT_NOEND;
	return DatumGetTimestampTz(DirectFunctionCall1(cast, value));
}

#define TIMESTAMPTZ_ARGUMENT PG_GETARG_TIMESTAMPTZ(0)
#define TIMESTAMP_ARGUMENT \
	in_session_zone(timestamp_timestamptz, PG_GETARG_DATUM(0), \
					PG_GETARG_TIMESTAMP(0) / USECS_PER_DAY)
#define DATE_ARGUMENT \
	in_session_zone(date_timestamptz, PG_GETARG_DATUM(0), PG_GETARG_DATEADT(0))
#define TEST_ARGUMENTS ((TimeTest){PG_GETARG_BOOL(1), PG_GETARG_BOOL(2)})

/* NULL if no id passes. */
#define TIME_BOUND(name, type, at) \
	SQL_FUNCTION(name); \
	Datum name(PG_FUNCTION_ARGS) \
	{ \
		Datum bound; \
\
		fcinfo->isnull = !time_bound(&(type), TEST_ARGUMENTS, at, &bound); \
		return bound; \
	} \
	extern int no_such_variable

TIME_BOUND(ulid_time_bound, ulid_key, TIMESTAMPTZ_ARGUMENT);
TIME_BOUND(ulid_timestamp_bound, ulid_key, TIMESTAMP_ARGUMENT);
TIME_BOUND(ulid_date_bound, ulid_key, DATE_ARGUMENT);
TIME_BOUND(ulid_flake_time_bound, flake_key, TIMESTAMPTZ_ARGUMENT);
TIME_BOUND(ulid_flake_timestamp_bound, flake_key, TIMESTAMP_ARGUMENT);
TIME_BOUND(ulid_flake_date_bound, flake_key, DATE_ARGUMENT);

/*
 * Catalogs before 2.0 have these functions, and pg_upgrade looks each one up.
 * They give the first and the last id that pass.
 */
#define RANGE_END(name, type, end, is_last) \
	SQL_FUNCTION(name); \
	Datum name(PG_FUNCTION_ARGS) \
	{ \
		MsRange range = \
			range_passing(&(type), TEST_ARGUMENTS, TIMESTAMPTZ_ARGUMENT); \
\
		return key_end_of_ms(&(type), range.end, is_last); \
	} \
	extern int no_such_variable

RANGE_END(ulid_range_first, ulid_key, first, false);
RANGE_END(ulid_range_last, ulid_key, last, true);
RANGE_END(ulid_flake_range_first, flake_key, first, false);
RANGE_END(ulid_flake_range_last, flake_key, last, true);
