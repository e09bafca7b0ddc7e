/*
 * uuid_bytes.c
 *	  The byte orders in which UUIDs are stored, and guessing the order.
 */
#include "core/uuid_bytes.h"

#include "core/uuid_v1.h"

/* Five years of 365.25 days. */
#define PLAUSIBLE_FUTURE_TICKS (INT64_C(157788000) * 10000000)

#define IMPLAUSIBLE INT64_MAX

/* For each order, which byte of the standard order goes in each position. */
static const uint8_t sources[][ID128_BYTES] = {
	/* clang-format off */
	[UUID_ORDER_STANDARD] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	[UUID_ORDER_DENSE]    = {6, 7, 4, 5, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15},
	[UUID_ORDER_GUID]     = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15},
	/* clang-format on */
};

void
uuid_store(Id128 uuid, UuidOrder order, uint8_t *bytes)
{
	uint8_t standard[ID128_BYTES];

	id128_store(uuid, standard);
	for (int i = 0; i < ID128_BYTES; i++)
		bytes[i] = standard[sources[order][i]];
}

Id128
uuid_load(const uint8_t *bytes, UuidOrder order)
{
	uint8_t standard[ID128_BYTES] = {0};

	for (int i = 0; i < ID128_BYTES; i++)
		standard[sources[order][i]] = bytes[i];
	return id128_load(standard);
}

static bool
is_possible(Id128 uuid)
{
	return uuid_has_rfc_variant(uuid) && uuid_version(uuid) >= 1 &&
		   uuid_version(uuid) <= 8;
}

/*
 * Returns the ticks between now and the UUID's time.  The result is
 * IMPLAUSIBLE unless it is a version 1 UUID with a believable time.
 */
static int64_t
distance_from_now(Id128 uuid, int64_t now_ticks)
{
	int64_t ticks = uuid_v1_ticks(uuid);

	if (!uuid_is_v1(uuid) || ticks < 0 ||
		ticks > now_ticks + PLAUSIBLE_FUTURE_TICKS)
		return IMPLAUSIBLE;
	return ticks > now_ticks ? ticks - now_ticks : now_ticks - ticks;
}

UuidGuess
uuid_guess_order(const uint8_t *bytes, int64_t now_ticks)
{
	Id128 standard = uuid_load(bytes, UUID_ORDER_STANDARD);
	Id128 dense = uuid_load(bytes, UUID_ORDER_DENSE);
	int64_t standard_distance = distance_from_now(standard, now_ticks);
	int64_t dense_distance = distance_from_now(dense, now_ticks);

	if (standard.hi == standard.lo &&
		(standard.lo == 0 || standard.lo == UINT64_MAX))
		return UUID_GUESS_STANDARD; /* the Nil and Max UUIDs */
	if (!is_possible(standard))
		return is_possible(dense) ? UUID_GUESS_DENSE : UUID_GUESS_NEITHER;
	if (!is_possible(dense) || id128_compare(standard, dense) == 0)
		return UUID_GUESS_STANDARD;
	if (standard_distance == dense_distance)
		return UUID_GUESS_AMBIGUOUS;
	return standard_distance < dense_distance ? UUID_GUESS_STANDARD
											  : UUID_GUESS_DENSE;
}
