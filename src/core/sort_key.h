/*
 * sort_key.h
 *	  Abbreviates ULIDs to one word for sorting.
 *
 * A ULID's first word would be a good key for ids that are spread over time.
 * But the ids of a monotonic burst share that word, and differ only in their
 * last bits.  So we remember the first id seen in each millisecond, and call
 * it that millisecond's pivot.  A key is the 48 bits of the millisecond, and
 * then 16 bits that hold the sum of two terms:
 *
 *	- The id's first 15 random bits.
 *	- The id's last 15 bits, if all its other bits equal the pivot's.  If not,
 *	  this term is 0 for an id below the pivot, and 2^15 for one above it.
 *
 * Neither term falls as the id rises, so a smaller key means a smaller id.
 * That holds only between keys from one SortKeys, and only because a pivot is
 * never replaced.  Pivots are kept in a fixed table of slots.  A millisecond
 * whose slot was claimed by another has no pivot, and no second term.
 */
#ifndef CORE_SORT_KEY_H
#define CORE_SORT_KEY_H

#include "core/ulid.h"

#define SORT_KEY_SLOTS 4096
#define SORT_KEY_WINDOW_BITS 15

typedef struct SortKeys
{
	uint8_t claimed[SORT_KEY_SLOTS / 8]; /* a bit for each slot */
	Id128 pivots[SORT_KEY_SLOTS];		 /* without their last 15 bits */
} SortKeys;

/* Clears only the bitmap.  Most sorts are too small to pay for more. */
static inline void
sort_keys_init(SortKeys *keys)
{
	memset(keys->claimed, 0, sizeof(keys->claimed));
}

static inline uint64_t
sort_key(SortKeys *keys, Id128 id)
{
	size_t slot = (size_t) ulid_ms(id) % SORT_KEY_SLOTS;
	Id128 *pivot = &keys->pivots[slot];
	Id128 window = {id.hi, id.lo >> SORT_KEY_WINDOW_BITS};
	uint64_t key = ulid_make(ulid_ms(id), (uint16_t) id.hi >> 1, 0).hi;
	int side;

	if ((keys->claimed[slot / 8] >> slot % 8 & 1) == 0)
	{
		keys->claimed[slot / 8] |= (uint8_t) (1 << slot % 8);
		*pivot = window;
	}
	else if (ulid_ms(*pivot) != ulid_ms(id))
		return key;

	side = id128_compare(window, *pivot);
	if (side == 0)
		return key + (id.lo & LOW_BITS(SORT_KEY_WINDOW_BITS));
	return key + ((uint64_t) (side > 0) << SORT_KEY_WINDOW_BITS);
}

#endif /* CORE_SORT_KEY_H */
