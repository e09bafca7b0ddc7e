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

/* The low "bits" bits set; bits < 64. */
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

static inline Id128
id128_load(const uint8_t *bytes)
{
	Id128 id;

	memcpy(&id.hi, bytes, sizeof(id.hi));
	memcpy(&id.lo, bytes + sizeof(id.hi), sizeof(id.lo));
	id.hi = big_endian64(id.hi);
	id.lo = big_endian64(id.lo);
	return id;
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

#endif /* CORE_ID128_H */
