/*
 * time_range.h
 *	  Finds the whole milliseconds that pass a comparison with a time.
 */
#ifndef CORE_TIME_RANGE_H
#define CORE_TIME_RANGE_H

#include <stdbool.h>
#include <stdint.h>

/* The comparison "id op time". */
typedef struct TimeTest
{
	bool after;		/* > or >= */
	bool inclusive; /* <= or >= */
} TimeTest;

/* The milliseconds first..last, inclusive.  It is empty if first > last. */
typedef struct MsRange
{
	int64_t first;
	int64_t last;
} MsRange;

/* Divides towards minus infinity; divisor > 0. */
static inline int64_t
floor_div(int64_t dividend, int64_t divisor)
{
	return dividend / divisor - (dividend % divisor < 0);
}

/*
 * Returns the range of m, within 0..max_ms, for which the millisecond
 * origin_ms + m passes "test" against the microsecond "us".  origin_ms and
 * "us" count from the same epoch, and "us" may be any int64.  Both ends of the
 * result are within 0..max_ms, even if it is empty.
 */
static inline MsRange
ms_range_passing(TimeTest test, int64_t us, int64_t origin_ms, int64_t max_ms)
{
	int64_t at_or_before = floor_div(us, 1000) - origin_ms;
	int64_t at_or_after = at_or_before + (us % 1000 != 0);
	MsRange range = {0, max_ms};

	if (test.after)
		range.first = test.inclusive ? at_or_after : at_or_before + 1;
	else
		range.last = test.inclusive ? at_or_before : at_or_after - 1;

	if (range.first > max_ms || range.last < 0)
		return (MsRange){max_ms, 0};
	if (range.first < 0)
		range.first = 0;
	if (range.last > max_ms)
		range.last = max_ms;
	return range;
}

#endif /* CORE_TIME_RANGE_H */
