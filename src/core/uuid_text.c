/*
 * uuid_text.c
 *	  UUIDs to and from text, in five styles.
 */
#include "core/uuid_text.h"

#include "core/uuid_bytes.h"
#include "core/uuid_hex.h"

#define URN_PREFIX "urn:uuid:"
#define URN_PREFIX_LENGTH (sizeof(URN_PREFIX) - 1)
#define DENSE_PREFIX '@'

/* Dense text has 21 digits of six bits, and one of two bits and four zeros. */
#define DENSE_DIGITS 22

static const char base64_digits[] =
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static int
base64_value(char c)
{
	const char *digit;

	if (c == '-')
		return 62;
	if (c == '_')
		return 63;
	digit = c != '\0' ? strchr(base64_digits, c) : NULL;
	return digit != NULL ? (int) (digit - base64_digits) : -1;
}

static char *
encode_dense(Id128 uuid, char *text)
{
	uint8_t bytes[ID128_BYTES];
	Id128 bits;

	uuid_store(uuid, UUID_ORDER_DENSE, bytes);
	bits = id128_load(bytes);
	for (int i = 0; i < DENSE_DIGITS; i++)
	{
		*text++ = base64_digits[bits.hi >> 58];
		bits = (Id128){bits.hi << 6 | bits.lo >> 58, bits.lo << 6};
	}
	return text;
}

void
uuid_encode(Id128 uuid, UuidStyle style, char *text)
{
	switch (style)
	{
		case UUID_STYLE_CANONICAL:
		case UUID_STYLE_HEX:
			text = uuid_hex_encode(uuid, style == UUID_STYLE_CANONICAL, text);
			break;
		case UUID_STYLE_BRACED:
			*text++ = '{';
			text = uuid_hex_encode(uuid, true, text);
			*text++ = '}';
			break;
		case UUID_STYLE_URN:
			memcpy(text, URN_PREFIX, sizeof(URN_PREFIX));
			text = uuid_hex_encode(uuid, true, text + URN_PREFIX_LENGTH);
			break;
		case UUID_STYLE_DENSE:
			*text++ = DENSE_PREFIX;
			text = encode_dense(uuid, text);
			break;
	}
	*text = '\0';
}

static bool
decode_dense(Span span, Id128 *uuid, ParseError *error)
{
	uint8_t bytes[ID128_BYTES];
	Id128 bits = {0, 0};
	int value = 0;

	if (!parse_begin(error, span, PARSE_BASE64, DENSE_DIGITS))
		return false;
	if (span_length(span) >= 2 &&
		memcmp(span.input + span.end - 2, "==", 2) == 0)
		span.end -= 2;

	for (size_t i = span.start; i < span.end; i++)
	{
		int width = i + 1 < span.end ? 6 : 2;

		value = base64_value(span.input[i]);
		if (value < 0)
			return parse_fail_at(error, PARSE_BAD_CHARACTER, i);
		bits.hi = bits.hi << width | bits.lo >> (64 - width);
		bits.lo = bits.lo << width | (uint64_t) value >> (6 - width);
	}

	if (!parse_check_length(error, span_length(span)))
		return false;
	if ((value & 15) != 0)
		return parse_fail_at(error, PARSE_STRAY_BITS, span.end - 1);
	id128_store(bits, bytes);
	*uuid = uuid_load(bytes, UUID_ORDER_DENSE);
	return true;
}

/* URNs ignore letter case in their prefix (RFC 8141). */
static bool
has_urn_prefix(Span span)
{
	if (span_length(span) < URN_PREFIX_LENGTH)
		return false;
	for (size_t i = 0; i < URN_PREFIX_LENGTH; i++)
	{
		char c = span.input[span.start + i];

		if (c != URN_PREFIX[i] && c != "URN:UUID:"[i])
			return false;
	}
	return true;
}

bool
uuid_decode(const char *input, size_t length, Id128 *uuid, ParseError *error)
{
	Span span = span_trimmed(input, length);

	if (span_length(span) > 0 && input[span.start] == DENSE_PREFIX)
	{
		span.start++;
		return decode_dense(span, uuid, error);
	}
	if (has_urn_prefix(span))
		span.start += URN_PREFIX_LENGTH;
	return uuid_hex_decode(span, uuid, error);
}
