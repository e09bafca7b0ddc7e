/*
 * ulid.h
 *	  The ULID layout: 48 bits of Unix milliseconds, then 80 random bits.
 */
#ifndef CORE_ULID_H
#define CORE_ULID_H

#include "core/id128.h"

#define ULID_MAX_MS ((int64_t) LOW_BITS(48))
#define ULID_RANDOM_BYTES 10

/* "ms" must be within 0..ULID_MAX_MS, here and wherever a ULID is made. */
static inline Id128
ulid_make(int64_t ms, uint16_t random_hi, uint64_t random_lo)
{
	return (Id128){(uint64_t) ms << 16 | random_hi, random_lo};
}

static inline int64_t
ulid_ms(Id128 id)
{
	return (int64_t) (id.hi >> 16);
}

static inline Id128
ulid_first_of(int64_t ms)
{
	return ulid_make(ms, 0, 0);
}

static inline Id128
ulid_last_of(int64_t ms)
{
	return ulid_make(ms, UINT16_MAX, UINT64_MAX);
}

/*
 * Adds to the random bits.  If they would overflow, this returns false and
 * leaves *id unchanged.
 */
static inline bool
ulid_add(Id128 *id, uint64_t step)
{
	if (id->lo > UINT64_MAX - step)
	{
		if ((uint16_t) id->hi == UINT16_MAX)
			return false;
		id->hi++;
	}
	id->lo += step;
	return true;
}

#endif /* CORE_ULID_H */
