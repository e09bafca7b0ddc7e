/*
 * flake_text.c
 *	  Flakes to and from text.
 *
 * The 13 digits are coded as two runs of eight, which share three digits.
 */
#include "core/flake_text.h"

#include "core/base32.h"

#define SECOND_RUN 5   /* where it starts */
#define FIRST_SHIFT 25 /* the bits after the first run */

void
flake_encode(uint64_t flake, char *text)
{
	base32_encode8(flake >> FIRST_SHIFT, text);
	base32_encode8(flake, text + SECOND_RUN);
	text[FLAKE_TEXT_LENGTH] = '\0';
}

/*
 * Reads FLAKE_TEXT_LENGTH digits.  Returns false if a character is not a
 * digit, or if the value is too large.
 */
static inline bool
decode_digits(const char *text, uint64_t *flake)
{
	uint64_t first = (uint64_t) base32_decode8(text);
	int64_t second = base32_decode8(text + SECOND_RUN);

	*flake = first << FIRST_SHIFT | (uint64_t) second;
	return first <= INT64_MAX >> FIRST_SHIFT && second >= 0;
}

bool
flake_decode(const char *input, size_t length, uint64_t *flake,
			 ParseError *error)
{
	Span span;

	if (length == FLAKE_TEXT_LENGTH && decode_digits(input, flake))
		return true;
	span = span_trimmed(input, length);
	return base32_validate(span, FLAKE_TEXT_LENGTH, error) &&
		   decode_digits(input + span.start, flake);
}
