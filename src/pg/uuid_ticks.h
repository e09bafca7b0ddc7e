/*
 * uuid_ticks.h
 *	  Between PostgreSQL's timestamps and the ticks of version 1 UUIDs.
 */
#ifndef PG_UUID_TICKS_H
#define PG_UUID_TICKS_H

#include "core/uuid_v1.h"
#include "pg/errors.h"
#include "pg/unix_time.h"

/* Floors. */
static inline TimestampTz
ticks_to_timestamp(int64 ticks)
{
	return floor_div(ticks, UUID_TICKS_PER_US) - POSTGRES_EPOCH_MS * 1000;
}

/* An error if no version 1 UUID has this time. */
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
