/*
 * base32.h
 *	  Crockford's base32, most significant digit first, for ULIDs and flakes.
 *
 * The decoders do not branch.  A character that is not a digit makes the
 * result negative, so a caller ORs its results and tests the sign once.
 */
#ifndef CORE_BASE32_H
#define CORE_BASE32_H

#include <stdint.h>
#include <string.h>

#include "core/parse.h"

/* Both formats leave three bits for their first digit. */
#define BASE32_MAX_FIRST_DIGIT 7

/* Each byte's value as a digit, in either letter case, or -1. */
extern const int8_t base32_values[256];

/* The two digits of each 10-bit value. */
extern const char base32_pairs[2 * 1024 + 1];

/* Writes the low 10 bits as two digits. */
static inline void
base32_encode2(uint64_t bits, char *text)
{
	memcpy(text, &base32_pairs[2 * (bits & 1023)], 2);
}

/* Writes the low 40 bits as eight digits. */
static inline void
base32_encode8(uint64_t bits, char *text)
{
	base32_encode2(bits >> 30, text);
	base32_encode2(bits >> 20, text + 2);
	base32_encode2(bits >> 10, text + 4);
	base32_encode2(bits, text + 6);
}

/* The digit at text[index], times 32 to the power of "place". */
static inline int64_t
base32_digit(const char *text, int index, int place)
{
	return base32_values[(uint8_t) text[index]] * (INT64_C(1) << (5 * place));
}

static inline int64_t
base32_decode2(const char *text)
{
	return base32_digit(text, 0, 1) | base32_digit(text, 1, 0);
}

static inline int64_t
base32_decode8(const char *text)
{
	return base32_digit(text, 0, 7) | base32_digit(text, 1, 6) |
		   base32_digit(text, 2, 5) | base32_digit(text, 3, 4) |
		   base32_digit(text, 4, 3) | base32_digit(text, 5, 2) |
		   base32_digit(text, 6, 1) | base32_digit(text, 7, 0);
}

extern bool base32_validate(Span span, size_t digits, ParseError *error);
extern bool base32_repair(Span span, size_t digits, char *repaired,
						  ParseError *error);

#endif /* CORE_BASE32_H */
