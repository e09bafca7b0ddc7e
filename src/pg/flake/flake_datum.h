/*
 * flake_datum.h
 *	  Flakes as Datums, and their times.  A flake is a nonnegative bigint.
 */
#ifndef PG_FLAKE_DATUM_H
#define PG_FLAKE_DATUM_H

#include "pg/compat.h"

#include "core/flake.h"
#include "pg/errors.h"
#include "pg/unix_time.h"

#define FlakeGetDatum(flake) Int64GetDatum((int64) (flake))
#define PG_GETARG_FLAKE(n) ((uint64) PG_GETARG_INT64(n))
#define PG_RETURN_FLAKE(flake) return FlakeGetDatum(flake)

/* Converts an epoch to Unix milliseconds, rounding down. */
static inline int64
flake_epoch_ms(TimestampTz epoch)
{
	if (unlikely(TIMESTAMP_NOT_FINITE(epoch)))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("epoch must be finite"));
	return timestamp_to_unix_ms(epoch);
}

/*
 * Returns a flake's time.  The caller must check its range if the epoch may be
 * near LAST_TIMESTAMP_MS.
 */
static inline TimestampTz
flake_time(uint64 flake, int64 epoch_ms)
{
	return unix_ms_to_timestamp(epoch_ms + flake_ms(flake));
}

/*
 * Returns the milliseconds from the epoch to "at".  A time that no flake can
 * hold is an error, as in ulid_ms_at().
 */
static inline int64
flake_ms_at(TimestampTz at, int64 epoch_ms, Node *escontext)
{
	int64 last_ms = Min(epoch_ms + FLAKE_MAX_MS, LAST_TIMESTAMP_MS);
	int64 ms = timestamp_to_unix_ms(at);

	if (unlikely(ms < epoch_ms || ms > last_ms))
		report_time_range(
			"ulid_flake", at, unix_ms_to_timestamp(epoch_ms),
			unix_ms_to_timestamp(last_ms),
			"A flake holds the 278 years that start at its epoch.", escontext);
	return ms - epoch_ms;
}

#endif /* PG_FLAKE_DATUM_H */
