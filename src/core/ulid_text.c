/*
 * ulid_text.c
 *	  ULIDs to and from text.
 *
 * The 26 digits are coded as runs of 2, 8, 8 and 8: 8 bits, then 40 each.
 */
#include "core/ulid_text.h"

#include "core/base32.h"
#include "core/uuid_hex.h"

void
ulid_encode(Id128 id, char *text)
{
	base32_encode2(id.hi >> 56, text);
	base32_encode8(id.hi >> 16, text + 2);
	base32_encode8(id.hi << 24 | id.lo >> 40, text + 10);
	base32_encode8(id.lo, text + 18);
	text[ULID_TEXT_LENGTH] = '\0';
}

/* Reads ULID_TEXT_LENGTH digits; false if one is bad or they are too large. */
static inline bool
decode_digits(const char *text, Id128 *id)
{
	uint64_t top = (uint64_t) base32_decode2(text);
	int64_t time = base32_decode8(text + 2);
	int64_t upper = base32_decode8(text + 10);
	int64_t lower = base32_decode8(text + 18);

	id->hi = top << 56 | (uint64_t) time << 16 | (uint64_t) upper >> 24;
	id->lo = (uint64_t) upper << 40 | (uint64_t) lower;
	return top <= UINT8_MAX && (time | upper | lower) >= 0;
}

/* Everything but 26 good digits with nothing around them. */
static bool
decode_unusual(Span span, Id128 *id, ParseError *error)
{
	if (uuid_hex_is_likely(span))
		return uuid_hex_decode(span, id, error);
	return base32_validate(span, ULID_TEXT_LENGTH, error) &&
		   decode_digits(span.input + span.start, id);
}

bool
ulid_decode(const char *input, size_t length, Id128 *id, ParseError *error)
{
	if (length == ULID_TEXT_LENGTH && decode_digits(input, id))
		return true;
	return decode_unusual(span_trimmed(input, length), id, error);
}

bool
ulid_decode_lenient(const char *input, size_t length, Id128 *id,
					ParseError *error)
{
	char repaired[ULID_TEXT_LENGTH];

	if (ulid_decode(input, length, id, error))
		return true;
	return base32_repair(span_trimmed(input, length), ULID_TEXT_LENGTH,
						 repaired, error) &&
		   decode_digits(repaired, id);
}
