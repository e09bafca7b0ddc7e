/*
 * unix_time.h
 *	  Converts between timestamps and Unix milliseconds, using only integers.
 */
#ifndef PG_UNIX_TIME_H
#define PG_UNIX_TIME_H

#include "utils/timestamp.h"

#include "core/time_range.h"

/* 2000-01-01, from which timestamps count, in Unix milliseconds. */
#define POSTGRES_EPOCH_MS \
	((POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE) * (USECS_PER_DAY / 1000))

/* The last finite timestamp, in Unix milliseconds. */
#define LAST_TIMESTAMP_MS (END_TIMESTAMP / 1000 - 1 + POSTGRES_EPOCH_MS)

/* Rounds down.  An infinite time gives a result outside every id's range. */
static inline int64
timestamp_to_unix_ms(TimestampTz at)
{
	return floor_div(at, 1000) + POSTGRES_EPOCH_MS;
}

static inline TimestampTz
unix_ms_to_timestamp(int64 ms)
{
	return (ms - POSTGRES_EPOCH_MS) * 1000;
}

#endif /* PG_UNIX_TIME_H */
