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

/* INT64_MAX has this many digits, and no such number overflows a uint64_t. */
#define MAX_DECIMAL_DIGITS 19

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

static size_t
count_leading_digits(Span span)
{
	size_t at = span.start;

	while (at < span.end && at - span.start < PARSE_MAX_BYTES &&
		   is_ascii_digit(span.input[at]))
		at++;
	return at - span.start;
}

/* Reads a flake's number from a span that starts with "digits" digits. */
static bool
decode_number(Span span, size_t digits, uint64_t *flake, ParseError *error)
{
	if (!parse_begin(error, span, PARSE_DECIMAL, MAX_DECIMAL_DIGITS))
		return false;
	if (digits < span_length(span))
		return parse_fail_at(error, PARSE_BAD_CHARACTER, span.start + digits);
	if (digits > MAX_DECIMAL_DIGITS)
		return parse_check_length(error, digits);

	*flake = 0;
	for (size_t i = span.start; i < span.end; i++)
		*flake = *flake * 10 + (uint64_t) (span.input[i] - '0');
	return *flake <= INT64_MAX ||
		   parse_fail_at(error, PARSE_TOO_LARGE, span.start);
}

bool
flake_decode(const char *input, size_t length, uint64_t *flake,
			 ParseError *error)
{
	Span span;
	size_t digits;

	if (length == FLAKE_TEXT_LENGTH && decode_digits(input, flake))
		return true;
	span = span_trimmed(input, length);
	digits = count_leading_digits(span);
	if (digits > FLAKE_TEXT_LENGTH)
		return decode_number(span, digits, flake, error);
	return base32_validate(span, FLAKE_TEXT_LENGTH, error) &&
		   decode_digits(input + span.start, flake);
}
