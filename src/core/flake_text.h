/*
 * flake_text.h
 *	  Flakes to and from text.
 */
#ifndef CORE_FLAKE_TEXT_H
#define CORE_FLAKE_TEXT_H

#include <stdint.h>

#include "core/parse.h"

#define FLAKE_TEXT_LENGTH 13

/* Writes FLAKE_TEXT_LENGTH characters and a terminator. */
extern void flake_encode(uint64_t flake, char *text);

/*
 * Reads a flake from FLAKE_TEXT_LENGTH characters of base32, or from its number
 * if that has more digits and so cannot be base32.  The result never has its
 * sign bit set.
 */
extern bool flake_decode(const char *input, size_t length, uint64_t *flake,
						 ParseError *error);

#endif /* CORE_FLAKE_TEXT_H */
