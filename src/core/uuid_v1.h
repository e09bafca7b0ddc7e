/*
 * uuid_v1.h
 *	  Version 1 UUIDs (RFC 9562): their time, their generator, and a lossless
 *	  mapping to ULIDs.
 *
 * A tick is 100 ns.  The UUID counts ticks from 1582-10-15; this interface
 * counts them from 1970, so they may be negative.
 */
#ifndef CORE_UUID_V1_H
#define CORE_UUID_V1_H

#include "core/entropy.h"
#include "core/uuid_version.h"

#define UUID_TICKS_PER_US 10
#define UUID_MIN_TICKS INT64_C(-122192928000000000)
#define UUID_MAX_TICKS (UUID_MIN_TICKS + (int64_t) LOW_BITS(60))

/* A zeroed struct is a sequence that has not started. */
typedef struct UuidV1Sequence
{
	int64_t last_ticks;
	uint64_t identity;	 /* clock sequence and node; never 0 once started */
	int64_t clock_ticks; /* the clock at the last call */
	int made; /* UUIDs made at clock_ticks, up to UUID_TICKS_PER_US */
} UuidV1Sequence;

typedef enum UuidV1Status
{
	UUID_V1_OK,
	UUID_V1_BAD_VARIANT,
	UUID_V1_BAD_VERSION,
	UUID_V1_BEFORE_1970,
	UUID_V1_BAD_PADDING, /* the ULID's last four bits are not zero */
	UUID_V1_BAD_TICKS,	 /* more ticks than a millisecond has */
	UUID_V1_TOO_LATE	 /* past UUID_MAX_TICKS */
} UuidV1Status;

static inline bool
uuid_is_v1(Id128 uuid)
{
	return uuid_has_rfc_variant(uuid) && uuid_version(uuid) == 1;
}

extern int64_t uuid_v1_ticks(Id128 uuid);

/*
 * Has the sequence used all ten ticks of this microsecond, as a tight loop
 * can?  A caller that waits while this is true never gains on the clock, even
 * on one that was set back.
 */
static inline bool
uuid_v1_is_early(const UuidV1Sequence *sequence, int64_t now_ticks)
{
	return now_ticks == sequence->clock_ticks &&
		   sequence->made == UUID_TICKS_PER_US;
}

/*
 * Makes the next UUID.  Its time is now_ticks, or one tick after the last UUID
 * if that is later.  now_ticks must be at least UUID_MIN_TICKS.  A time after
 * UUID_MAX_TICKS is GEN_OVERFLOW.
 */
extern GenStatus uuid_v1_advance(UuidV1Sequence *sequence, int64_t now_ticks,
								 Entropy *pool, Id128 *uuid);

/*
 * The ULID holds 48 bits of Unix milliseconds, 14 of ticks within the
 * millisecond, 14 of clock sequence, 48 of node, and 4 zero bits.
 */
extern UuidV1Status uuid_v1_to_ulid(Id128 uuid, Id128 *ulid);
extern UuidV1Status uuid_v1_from_ulid(Id128 ulid, Id128 *uuid);

#endif /* CORE_UUID_V1_H */
