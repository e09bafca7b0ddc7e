/*
 * uuid_ticks.h
 *	  Converts between timestamps and the ticks of version 1 UUIDs.
 */
#ifndef PG_UUID_TICKS_H
#define PG_UUID_TICKS_H

#include "core/uuid_v1.h"
#include "pg/errors.h"
#include "pg/unix_time.h"

/* Rounds down to the microsecond. */
static inline TimestampTz
ticks_to_timestamp(int64 ticks)
{
	return floor_div(ticks, UUID_TICKS_PER_US) - POSTGRES_EPOCH_MS * 1000;
}

/* A time that no version 1 UUID can hold is an error. */
static inline int64
timestamp_to_ticks(TimestampTz at)
{
	TimestampTz first = ticks_to_timestamp(UUID_MIN_TICKS);
	TimestampTz last = ticks_to_timestamp(UUID_MAX_TICKS);

	if (unlikely(at < first || at > last))
		report_time_range("uuid", at, first, last, NULL, NULL);
	return (at + POSTGRES_EPOCH_MS * 1000) * UUID_TICKS_PER_US;
}

#endif /* PG_UUID_TICKS_H */
