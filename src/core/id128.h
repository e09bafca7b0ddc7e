/*
 * id128.h
 *	  A ULID or UUID as two machine words, and its stored form.
 */
#ifndef CORE_ID128_H
#define CORE_ID128_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The stored form: 16 bytes, most significant first, at any alignment. */
#define ID128_BYTES 16

typedef struct Id128
{
	uint64_t hi;
	uint64_t lo;
} Id128;

/* A mask of the low "bits" bits, where bits < 64. */
#define LOW_BITS(bits) ((UINT64_C(1) << (bits)) - 1)

/* Converts between native and big-endian byte order, in either direction. */
static inline uint64_t
big_endian64(uint64_t word)
{
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	return __builtin_bswap64(word);
#else
	uint8_t bytes[sizeof(word)];

	for (size_t i = 0; i < sizeof(word); i++)
		bytes[i] = (uint8_t) (word >> (56 - 8 * i));
	memcpy(&word, bytes, sizeof(word));
	return word;
#endif
}

static inline uint64_t
id128_load_word(const uint8_t *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	return big_endian64(word);
}

static inline Id128
id128_load(const uint8_t *bytes)
{
	return (Id128){id128_load_word(bytes),
				   id128_load_word(bytes + sizeof(uint64_t))};
}

static inline void
id128_store(Id128 id, uint8_t *bytes)
{
	id.hi = big_endian64(id.hi);
	id.lo = big_endian64(id.lo);
	memcpy(bytes, &id.hi, sizeof(id.hi));
	memcpy(bytes + sizeof(id.hi), &id.lo, sizeof(id.lo));
}

/* Orders ids as memcmp() orders their stored forms. */
static inline int
id128_compare(Id128 a, Id128 b)
{
	if (a.hi != b.hi)
		return a.hi < b.hi ? -1 : 1;
	return (a.lo > b.lo) - (a.lo < b.lo);
}

/*
 * Returns b - a, where a <= b.  The subtraction is done in integers, so that
 * ids which differ only in their last bits do not come out equal.
 */
static inline double
id128_distance(Id128 a, Id128 b)
{
	return (double) (b.hi - a.hi - (b.lo < a.lo)) * 0x1p64 +
		   (double) (b.lo - a.lo);
}

#endif /* CORE_ID128_H */
