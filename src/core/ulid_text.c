/*
 * ulid_text.c
 *	  ULIDs to and from text.
 *
 * The 26 digits are coded as runs of 2, 8, 8 and 8: 8 bits, then 40 each.
 */
#include "core/ulid_text.h"

#include "core/base32.h"
#include "core/base32_avx2.h"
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

/* Joins the runs.  Returns false if one is bad, or the first is too large. */
static inline bool
join_runs(const int64_t runs[4], Id128 *id)
{
	id->hi = (uint64_t) runs[0] << 56 | (uint64_t) runs[1] << 16 |
			 (uint64_t) runs[2] >> 24;
	id->lo = (uint64_t) runs[2] << 40 | (uint64_t) runs[3];
	return runs[0] <= UINT8_MAX &&
		   (runs[0] | runs[1] | runs[2] | runs[3]) >= 0;
}

static bool
decode_digits(const char *text, Id128 *id)
{
	int64_t runs[4] = {base32_decode2(text), base32_decode8(text + 2),
					   base32_decode8(text + 10), base32_decode8(text + 18)};

	return join_runs(runs, id);
}

#ifdef BASE32_AVX2
static TARGET_AVX2 bool
decode_digits_avx2(const char *text, Id128 *id)
{
	int64_t runs[4];

	return base32_avx2_decode26(text, runs) && join_runs(runs, id);
}
#endif

static inline bool
decode_digits_fast(const char *text, Id128 *id)
{
#ifdef BASE32_AVX2
	if (base32_avx2_is_usable())
		return decode_digits_avx2(text, id);
#endif
	return decode_digits(text, id);
}

/* The slow path, for any input other than 26 valid digits alone. */
static bool
decode_unusual(Span span, Id128 *id, ParseError *error)
{
	if (span_length(span) >= 2 &&
		memcmp(span.input + span.start, "\\x", 2) == 0)
		return uuid_hex_decode_bare(
			(Span){span.input, span.start + 2, span.end}, id, error);
	if (uuid_hex_is_likely(span))
		return uuid_hex_decode(span, id, error);
	return base32_validate(span, ULID_TEXT_LENGTH, error) &&
		   decode_digits(span.input + span.start, id);
}

bool
ulid_decode(const char *input, size_t length, Id128 *id, ParseError *error)
{
	if (length == ULID_TEXT_LENGTH && decode_digits_fast(input, id))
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

bool
ulid_prefix_end(const char *prefix, size_t length, bool last, Id128 *id)
{
	char text[ULID_TEXT_LENGTH];

	if (length > ULID_TEXT_LENGTH)
		return false;
	memset(text, last ? 'Z' : '0', sizeof(text));
	text[0] = last ? '0' + BASE32_MAX_FIRST_DIGIT : '0';
	memcpy(text, prefix, length);
	return decode_digits_fast(text, id);
}
