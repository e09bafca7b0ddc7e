/*
 * uuid_hex.c
 *	  UUIDs in hexadecimal.
 */
#include "core/uuid_hex.h"

#include "core/base32.h"

#define UUID_HEX_DIGITS 32

/* The longest valid text has braces and all seven hyphens. */
#define UUID_HEX_MAX_LENGTH (UUID_HEX_DIGITS + 9)

/* Text that is off by at most this many characters is a damaged UUID. */
#define NEAR_MISS 2

/* The first 16 digits of base32 are those of hexadecimal. */
static int
hex_value(char c)
{
	int value = (int) base32_digit(&c, 0, 0);

	return value < 16 ? value : -1;
}

char *
uuid_hex_encode(Id128 id, bool hyphens, char *text)
{
	for (int i = 0; i < UUID_HEX_DIGITS; i++)
	{
		uint64_t word = i < 16 ? id.hi : id.lo;

		if (hyphens && (i == 8 || i == 12 || i == 16 || i == 20))
			*text++ = '-';
		*text++ = "0123456789abcdef"[word >> (60 - 4 * (i % 16)) & 15];
	}
	return text;
}

bool
uuid_hex_decode(Span span, Id128 *id, ParseError *error)
{
	const char *input = span.input;
	bool opened = span_length(span) > 0 && input[span.start] == '{';
	bool closed = opened && input[span.end - 1] == '}';
	bool hyphen_allowed = false;
	size_t digits = 0;
	Id128 bits = {0, 0};

	if (!parse_begin(error, span, PARSE_HEX, UUID_HEX_DIGITS))
		return false;

	for (size_t i = span.start + opened; i < span.end - closed; i++)
	{
		int value = hex_value(input[i]);

		if (value >= 0)
		{
			bits.hi = bits.hi << 4 | bits.lo >> 60;
			bits.lo = bits.lo << 4 | (uint64_t) value;
			digits++;
			hyphen_allowed = digits % 4 == 0 && digits < UUID_HEX_DIGITS;
		}
		else if (input[i] == '-' && hyphen_allowed)
			hyphen_allowed = false;
		else
			return parse_fail_at(error, PARSE_BAD_CHARACTER, i);
	}

	if (!parse_check_length(error, digits))
		return false;
	if (opened && !closed)
		return parse_fail_at(error, PARSE_UNCLOSED_BRACE, span.start);
	*id = bits;
	return true;
}

bool
uuid_hex_decode_bare(Span span, Id128 *id, ParseError *error)
{
	if (!parse_begin(error, span, PARSE_HEX, UUID_HEX_DIGITS))
		return false;

	for (size_t i = span.start; i < span.end; i++)
	{
		if (hex_value(span.input[i]) < 0)
			return parse_fail_at(error, PARSE_BAD_CHARACTER, i);
	}
	return uuid_hex_decode(span, id, error);
}

bool
uuid_hex_is_likely(Span span)
{
	size_t digits = 0;

	if (span_length(span) > UUID_HEX_MAX_LENGTH + NEAR_MISS)
		return false;
	for (size_t i = span.start; i < span.end; i++)
		digits += hex_value(span.input[i]) >= 0;
	return digits >= UUID_HEX_DIGITS - NEAR_MISS;
}
