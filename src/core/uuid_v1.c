/*
 * uuid_v1.c
 *	  Version 1 UUIDs: their time, their generator, and the mapping to ULIDs.
 */
#include "core/uuid_v1.h"

#include "core/ulid.h"

#define TICKS_PER_MS 10000
#define VERSION_1 UINT64_C(0x1000)
#define RFC_VARIANT (UINT64_C(1) << 63)

/* Marks a node as random: no network card has a multicast address. */
#define MULTICAST_BIT (UINT64_C(1) << 40)

/* The clock sequence and the node: all of the low word but the variant. */
#define IDENTITY_MASK LOW_BITS(62)

/* The high word holds the time's low 32, middle 16 and high 12 bits. */
static Id128
make_uuid(int64_t ticks, uint64_t identity)
{
	uint64_t time = (uint64_t) (ticks - UUID_MIN_TICKS);

	return (Id128){time << 32 | (time >> 32 & 0xFFFF) << 16 | VERSION_1 |
					   time >> 48,
				   RFC_VARIANT | (identity & IDENTITY_MASK)};
}

int64_t
uuid_v1_ticks(Id128 uuid)
{
	uint64_t time = (uuid.hi & 0x0FFF) << 48 | (uuid.hi >> 16 & 0xFFFF) << 32 |
					uuid.hi >> 32;

	return (int64_t) time + UUID_MIN_TICKS;
}

GenStatus
uuid_v1_advance(UuidV1Sequence *sequence, int64_t now_ticks, Entropy *pool,
				Id128 *uuid)
{
	UuidV1Sequence next = {now_ticks, sequence->identity, now_ticks, 1};

	if (now_ticks == sequence->clock_ticks)
		next.made = sequence->made + (sequence->made < UUID_TICKS_PER_US);

	if (sequence->identity == 0)
	{
		if (!entropy_take(pool, &next.identity, sizeof(next.identity)))
			return GEN_NO_ENTROPY;
		next.identity |= MULTICAST_BIT;
	}
	else if (now_ticks <= sequence->last_ticks)
		next.last_ticks = sequence->last_ticks + 1;

	if (next.last_ticks > UUID_MAX_TICKS)
		return GEN_OVERFLOW;
	*sequence = next;
	*uuid = make_uuid(next.last_ticks, next.identity);
	return GEN_OK;
}

UuidV1Status
uuid_v1_to_ulid(Id128 uuid, Id128 *ulid)
{
	int64_t ticks = uuid_v1_ticks(uuid);
	uint64_t identity = uuid.lo & IDENTITY_MASK;
	uint64_t within_ms;

	if (!uuid_has_rfc_variant(uuid))
		return UUID_V1_BAD_VARIANT;
	if (uuid_version(uuid) != 1)
		return UUID_V1_BAD_VERSION;
	if (ticks < 0)
		return UUID_V1_BEFORE_1970;

	within_ms = (uint64_t) (ticks % TICKS_PER_MS);
	*ulid =
		ulid_make(ticks / TICKS_PER_MS,
				  (uint16_t) (within_ms << 2 | identity >> 60), identity << 4);
	return UUID_V1_OK;
}

UuidV1Status
uuid_v1_from_ulid(Id128 ulid, Id128 *uuid)
{
	int64_t within_ms = (uint16_t) ulid.hi >> 2;
	int64_t ticks = ulid_ms(ulid) * TICKS_PER_MS + within_ms;

	if ((ulid.lo & 15) != 0)
		return UUID_V1_BAD_PADDING;
	if (within_ms >= TICKS_PER_MS)
		return UUID_V1_BAD_TICKS;
	if (ticks > UUID_MAX_TICKS)
		return UUID_V1_TOO_LATE;

	*uuid = make_uuid(ticks, ulid.hi << 60 | ulid.lo >> 4);
	return UUID_V1_OK;
}
