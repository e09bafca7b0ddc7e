/*
 * typeid.c
 *	  TypeIDs to and from ULIDs.
 */
#include "core/typeid.h"

#include "core/base32.h"

bool
typeid_check_prefix(const char *prefix, size_t length, ParseError *error)
{
	*error = (ParseError){.fault = PARSE_LONG_PREFIX,
						  .alphabet = PARSE_TYPEID,
						  .expected = TYPEID_MAX_PREFIX,
						  .found = length};
	if (length > TYPEID_MAX_PREFIX)
		return false;

	for (size_t i = 0; i < length; i++)
	{
		bool inside = i > 0 && i < length - 1;

		if ((prefix[i] < 'a' || prefix[i] > 'z') &&
			(prefix[i] != '_' || !inside))
			return parse_fail_at(error, PARSE_BAD_PREFIX, i);
	}
	return true;
}

void
typeid_encode(Id128 id, const char *prefix, size_t length, char *text)
{
	memcpy(text, prefix, length);
	text += length;
	if (length > 0)
		*text++ = '_';

	/* Convert to lower case.  The digits 0 to 9 already have this bit set. */
	ulid_encode(id, text);
	for (int i = 0; i < ULID_TEXT_LENGTH; i++)
		text[i] |= 'a' - 'A';
}

static bool
check_suffix(Span suffix, ParseError *error)
{
	if (!parse_begin(error, suffix, PARSE_TYPEID, ULID_TEXT_LENGTH))
		return false;

	for (size_t i = suffix.start; i < suffix.end; i++)
	{
		if (is_ascii_upper(suffix.input[i]) ||
			base32_digit(suffix.input + i, 0, 0) < 0)
			return parse_fail_at(error, PARSE_BAD_CHARACTER, i);
	}
	return parse_check_length(error, span_length(suffix));
}

bool
typeid_decode(const char *input, size_t length, Id128 *id,
			  size_t *prefix_length, ParseError *error)
{
	Span suffix = {input, length, length};

	while (suffix.start > 0 && input[suffix.start - 1] != '_')
		suffix.start--;

	/*
	 * The prefix ends before the last underscore.  If that is the first
	 * character, count it as the prefix, so that the check refuses it.
	 */
	*prefix_length = suffix.start - (suffix.start > 1);

	return typeid_check_prefix(input, *prefix_length, error) &&
		   check_suffix(suffix, error) &&
		   ulid_decode(input + suffix.start, ULID_TEXT_LENGTH, id, error);
}
