/*
 * sort_key.h
 *	  Abbreviates ULIDs to one word for sorting.
 *
 * A ULID's first word would do for ids spread over time, but a monotonic burst
 * shares that word and differs only in its last bits.  So the first id seen of
 * a millisecond becomes its pivot, and the key's low 16 bits are the sum of
 *
 *	- the id's first 15 random bits, and
 *	- its last 15 bits if all the others are the pivot's; else 0 if it is below
 *	  the pivot, and 2^15 if it is above.
 *
 * Neither term falls as the id rises, so a smaller key means a smaller id.
 * That holds only between keys from one SortKeys, and only because a slot
 * never changes once claimed.  A millisecond that finds its slot taken by
 * another has no pivot, and no second term.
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

/* The pivots are left alone, since most sorts are small. */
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
