/*
 * agree.c
 *	  Checks the real parsers against the model.
 */
#include "core/flake_text.h"
#include "core/typeid.h"
#include "core/ulid_text.h"
#include "core/uuid_text.h"
#include "model/model.h"

typedef bool (*Parser)(const char *, size_t, Id128 *, ParseError *);
typedef bool (*Model)(const char *, size_t, uint8_t *);

/* The glue indexes the input by the offset, and calls offset + 1 a position.
 */
static bool
is_sound(const ParseError *error, const char *text, size_t length)
{
	switch (error->fault)
	{
		case PARSE_TOO_LONG:
			return error->found > PARSE_MAX_BYTES;
		case PARSE_BAD_LENGTH:
			return error->found != error->expected;
		case PARSE_LONG_PREFIX:
			return error->found > error->expected;
		case PARSE_TOO_LARGE:
			return error->alphabet == PARSE_BASE32 ||
				   error->alphabet == PARSE_DECIMAL;
		default:
			for (size_t i = 0; i < error->offset && i < length; i++)
			{
				if ((uint8_t) text[i] > 127)
					return false;
			}
			return error->offset < length;
	}
}

static bool
agrees(Parser parser, Model model, const char *text, size_t length)
{
	uint8_t expected[ID128_BYTES] = {0};
	uint8_t found[ID128_BYTES];
	bool valid = model(text, length, expected);
	Id128 id;
	ParseError error;

	if (!parser(text, length, &id, &error))
		return !valid && is_sound(&error, text, length);
	id128_store(id, found);
	return valid && memcmp(found, expected, sizeof(found)) == 0;
}

static bool
flake_as_id128(const char *text, size_t length, Id128 *id, ParseError *error)
{
	id->lo = 0;
	return flake_decode(text, length, &id->hi, error);
}

bool
agrees_ulid(const char *text, size_t length)
{
	return agrees(ulid_decode, model_ulid, text, length);
}

bool
agrees_repair(const char *text, size_t length)
{
	return agrees(ulid_decode_lenient, model_repair, text, length);
}

bool
agrees_flake(const char *text, size_t length)
{
	return agrees(flake_as_id128, model_flake, text, length);
}

bool
agrees_uuid(const char *text, size_t length)
{
	return agrees(uuid_decode, model_uuid, text, length);
}

/* A TypeID has one spelling, so it must also come back as it was. */
bool
agrees_typeid(const char *text, size_t length)
{
	uint8_t expected[ID128_BYTES] = {0};
	bool valid = model_typeid(text, length, expected);
	char again[TYPEID_MAX_LENGTH + 1];
	size_t prefix_length;
	Id128 id;
	ParseError error;

	if (!typeid_decode(text, length, &id, &prefix_length, &error))
		return !valid && is_sound(&error, text, length);
	typeid_encode(id, text, prefix_length, again);
	return valid && id128_compare(id, id128_load(expected)) == 0 &&
		   strlen(again) == length && memcmp(again, text, length) == 0;
}
