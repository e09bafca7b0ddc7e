/*
 * ulid_v7.h
 *	  ULIDs that are also version 7 UUIDs (RFC 9562, section 6.2, method 3).
 *
 * After the 48 bits of milliseconds come the version, 12 bits of the
 * millisecond's fraction, the variant and 62 random bits.
 */
#ifndef CORE_ULID_V7_H
#define CORE_ULID_V7_H

#include "core/entropy.h"
#include "core/ulid.h"
#include "core/uuid_version.h"

#define V7_VERSION 0x7000
#define V7_VERSION_MASK UINT64_C(0xF000)
#define V7_FRACTIONS 4096
#define V7_VARIANT (UINT64_C(1) << 63)
#define V7_RANDOM_MASK LOW_BITS(62)

static inline bool
uuid_is_v7(Id128 uuid)
{
	return uuid_has_rfc_variant(uuid) && uuid_version(uuid) == 7;
}

/* Overwrites the six bits of version and variant, and keeps all the others. */
static inline Id128
v7_from_ulid(Id128 id)
{
	return (Id128){(id.hi & ~V7_VERSION_MASK) | V7_VERSION,
				   (id.lo & V7_RANDOM_MASK) | V7_VARIANT};
}

/* Returns the high word for microsecond "us", 0 to 999, of a millisecond. */
static inline uint64_t
v7_time_word(int64_t ms, uint32_t us)
{
	return ulid_make(ms, (uint16_t) (V7_VERSION | us * V7_FRACTIONS / 1000), 0)
		.hi;
}

static inline GenStatus
v7_fresh(int64_t ms, uint32_t us, Entropy *pool, Id128 *id)
{
	uint64_t bits;

	if (!entropy_take(pool, &bits, sizeof(bits)))
		return GEN_NO_ENTROPY;
	*id = (Id128){v7_time_word(ms, us), V7_VARIANT | (bits & V7_RANDOM_MASK)};
	return GEN_OK;
}

/*
 * Sets *last, which starts as all zeros, to a greater id.  If the given time
 * is later than that of *last, the new id has fresh random bits.  Otherwise it
 * is *last plus a random step of up to 32 bits.
 *
 * One step in two billion overflows the random bits, and carries into the
 * fraction.  A microsecond spans four values of the fraction, so the id is
 * still not ahead of the clock.  A carry into the millisecond is GEN_OVERFLOW.
 */
static inline GenStatus
v7_advance(Id128 *last, int64_t ms, uint32_t us, Entropy *pool)
{
	uint32_t step;
	uint64_t sum;

	if (v7_time_word(ms, us) > last->hi)
		return v7_fresh(ms, us, pool, last);
	if (!entropy_step(pool, UINT32_MAX, &step))
		return GEN_NO_ENTROPY;

	sum = (last->lo & V7_RANDOM_MASK) + step;
	if (sum > V7_RANDOM_MASK)
	{
		if (last->hi % V7_FRACTIONS == V7_FRACTIONS - 1)
			return GEN_OVERFLOW;
		last->hi++;
	}
	last->lo = V7_VARIANT | (sum & V7_RANDOM_MASK);
	return GEN_OK;
}

#endif /* CORE_ULID_V7_H */
