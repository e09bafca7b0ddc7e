/*
 * model.c
 *	  Naive codecs, a bit at a time.  They expect the C locale.
 */
#include "model/model.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST 128

static const char base32[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
static const char hex[] = "0123456789ABCDEF";
static const char base64[] =
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void
model_encode(const uint8_t *bytes, size_t count, size_t digits, char *text)
{
	size_t padding = 5 * digits - 8 * count;

	for (size_t i = 0; i < digits; i++)
	{
		int value = 0;

		for (size_t bit = 5 * i; bit < 5 * i + 5; bit++)
		{
			size_t at = bit - padding;

			value *= 2;
			if (bit >= padding)
				value += bytes[at / 8] >> (7 - at % 8) & 1;
		}
		text[i] = base32[value];
	}
	text[digits] = '\0';
}

/*
 * Reads digits of "width" bits into "count" bytes.  The first "padding" bits,
 * and any that are left over, must be zero.
 */
static bool
read_bits(const char *text, const char *alphabet, size_t width, size_t padding,
		  uint8_t *bytes, size_t count)
{
	memset(bytes, 0, count);
	for (size_t bit = 0; bit < width * strlen(text); bit++)
	{
		const char *digit = strchr(alphabet, text[bit / width]);
		size_t at = bit - padding;

		if (digit == NULL)
			return false;
		if (((digit - alphabet) >> (width - 1 - bit % width) & 1) == 0)
			continue;
		if (bit < padding || at >= 8 * count)
			return false;
		bytes[at / 8] |= (uint8_t) (128 >> at % 8);
	}
	return true;
}

/* Copies the text, trimmed and terminated, to LONGEST + 1 bytes. */
static bool
trim(const char *text, size_t length, char *copy)
{
	for (; length > 0 && isspace((unsigned char) text[0]); length--)
		text++;
	while (length > 0 && isspace((unsigned char) text[length - 1]))
		length--;
	if (length == 0 || length > LONGEST || memchr(text, 0, length) != NULL)
		return false;
	memcpy(copy, text, length);
	copy[length] = '\0';
	return true;
}

static char *
upper(char *text)
{
	for (char *c = text; *c != '\0'; c++)
		*c = (char) toupper((unsigned char) *c);
	return text;
}

static bool
read_base32(const char *text, size_t digits, uint8_t *bytes, size_t count)
{
	return strlen(text) == digits &&
		   read_bits(text, base32, 5, 5 * digits - 8 * count, bytes, count);
}

static bool
read_hex(const char *text, uint8_t *bytes)
{
	char digits[33] = "";
	const char *ending = *text == '{' ? "}" : "";

	text += strlen(ending);
	for (size_t group = 0; group < 8; group++)
	{
		if (group > 0 && *text == '-')
			text++;
		if (strlen(text) < 4)
			return false;
		memcpy(digits + 4 * group, text, 4);
		text += 4;
	}
	return strcmp(text, ending) == 0 &&
		   read_bits(digits, hex, 4, 0, bytes, 16);
}

bool
model_ulid(const char *text, size_t length, uint8_t *bytes)
{
	char copy[LONGEST + 1];

	if (!trim(text, length, copy))
		return false;
	if (strncmp(copy, "\\x", 2) == 0)
		return strlen(copy) == 34 &&
			   read_bits(upper(copy + 2), hex, 4, 0, bytes, 16);
	return read_base32(upper(copy), 26, bytes, 16) || read_hex(copy, bytes);
}

bool
model_repair(const char *text, size_t length, uint8_t *bytes)
{
	char copy[LONGEST + 1];
	char mended[LONGEST + 1] = "";
	size_t count = 0;

	if (model_ulid(text, length, bytes))
		return true;
	if (!trim(text, length, copy))
		return false;
	for (const char *c = upper(copy); *c != '\0'; c++)
	{
		if (*c == 'I' || *c == 'L')
			mended[count++] = '1';
		else if (*c == 'O')
			mended[count++] = '0';
		else if (*c != '-')
			mended[count++] = *c;
	}
	return read_base32(mended, 26, bytes, 16);
}

static bool
read_decimal(const char *text, uint8_t *bytes)
{
	size_t length = strlen(text);
	unsigned long long number = strtoull(text, NULL, 10);

	for (int i = 0; i < 8; i++)
		bytes[i] = (uint8_t) (number >> (56 - 8 * i));
	return length >= 14 && length <= 19 &&
		   strspn(text, "0123456789") == length;
}

bool
model_flake(const char *text, size_t length, uint8_t *bytes)
{
	char copy[LONGEST + 1];

	return trim(text, length, copy) &&
		   (read_base32(upper(copy), 13, bytes, 8) ||
			read_decimal(copy, bytes)) &&
		   bytes[0] < 128;
}

static bool
read_dense(char *text, uint8_t *bytes)
{
	uint8_t dense[16];

	if (strlen(text) == 24 && strcmp(text + 22, "==") == 0)
		text[22] = '\0';
	for (char *c = text; *c != '\0'; c++)
	{
		if (*c == '-')
			*c = '+';
		if (*c == '_')
			*c = '/';
	}
	if (strlen(text) != 22 || !read_bits(text, base64, 6, 0, dense, 16))
		return false;
	memcpy(bytes, dense + 4, 4);
	memcpy(bytes + 4, dense + 2, 2);
	memcpy(bytes + 6, dense, 2);
	memcpy(bytes + 8, dense + 8, 8);
	return true;
}

bool
model_uuid(const char *text, size_t length, uint8_t *bytes)
{
	char copy[LONGEST + 1];

	if (!trim(text, length, copy))
		return false;
	if (copy[0] == '@')
		return read_dense(copy + 1, bytes);
	upper(copy);
	return read_hex(strncmp(copy, "URN:UUID:", 9) == 0 ? copy + 9 : copy,
					bytes);
}

/*
 * By the grammar that the specification gives.  Its limit of 63 letters in the
 * prefix is checked apart, since musl's regcomp() loses a bound in a group.
 */
bool
model_typeid(const char *text, size_t length, uint8_t *bytes)
{
	static regex_t grammar;
	static bool compiled = false;
	char copy[LONGEST + 1];

	if (!compiled &&
		regcomp(&grammar,
				"^([a-z]([a-z_]*[a-z])?_)?[0-7][0-9a-hjkmnp-tv-z]{25}$",
				REG_EXTENDED | REG_NOSUB) != 0)
		abort();
	compiled = true;

	return length <= 63 + 1 + 26 && trim(text, length, copy) &&
		   strlen(copy) == length &&
		   regexec(&grammar, copy, 0, NULL, 0) == 0 &&
		   read_base32(upper(copy + length - 26), 26, bytes, 16);
}
