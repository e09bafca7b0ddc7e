/*
 * parse_error.c
 *	  Turns a parser's status into an error message.
 *
 * A message must stay valid in the database's encoding, so input is only ever
 * cut between characters.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"

#include "pg/parse_error.h"

#define ECHO_MAX_BYTES 64

static const char *const digit_names[] = {[PARSE_BASE32] = "base32",
										  [PARSE_DECIMAL] = "decimal",
										  [PARSE_HEX] = "hexadecimal",
										  [PARSE_BASE64] = "base64",
										  [PARSE_TYPEID] =
											  "lower-case base32"};

char *
clip_input(const char *input, size_t length)
{
	int kept;

	if (length <= ECHO_MAX_BYTES)
		return pnstrdup(input, length);

	kept = pg_mbcliplen(input, (int) length, ECHO_MAX_BYTES);

	/* Only the client knows where characters end in SQL_ASCII. */
	while (GetDatabaseEncoding() == PG_SQL_ASCII && kept > 0 &&
		   IS_HIGHBIT_SET(input[kept - 1]))
		kept--;
	return psprintf("%.*s...", kept, input);
}

/*
 * Names the character at "offset".  One that is not printable ASCII may be
 * invisible, so we give its code.
 */
static void
append_character(StringInfo detail, const char *input, size_t input_length,
				 size_t offset)
{
	const char *at = input + offset;
	int encoding = GetDatabaseEncoding();
	int length =
		pg_encoding_verifymbchar(encoding, at, (int) (input_length - offset));
	bool printable = *at >= ' ' && *at <= '~';

	appendStringInfoString(detail, "Character ");
	if (printable)
		appendStringInfo(detail, "\"%c\"", *at);
	else if (!IS_HIGHBIT_SET(*at) || encoding == PG_SQL_ASCII || length < 1)
		appendStringInfo(detail, "0x%02X", (unsigned char) *at);
	else if (encoding == PG_UTF8)
		appendStringInfo(detail, "\"%.*s\" (U+%04X)", length, at,
						 (unsigned int) utf8_to_unicode((const uint8 *) at));
	else
	{
		appendStringInfo(detail, "\"%.*s\" (0x", length, at);
		for (int i = 0; i < length; i++)
			appendStringInfo(detail, "%02X", (unsigned char) at[i]);
		appendStringInfoChar(detail, ')');
	}
	appendStringInfo(detail, " at position %zu", offset + 1);
}

static void
append_length(StringInfo detail, const ParseError *error, size_t found,
			  const char *unit)
{
	if (error->alphabet == PARSE_BASE32)
		appendStringInfo(detail, "Expected %zu characters", error->expected);
	else if (error->alphabet == PARSE_DECIMAL)
		appendStringInfo(detail, "Expected at most %zu decimal digits",
						 error->expected);
	else
		appendStringInfo(detail, "Expected %zu %s digits", error->expected,
						 digit_names[error->alphabet]);
	appendStringInfo(detail, ", found %zu%s.", found, unit);
}

static void
append_bad_character(StringInfo detail, const char *input, size_t length,
					 const ParseError *error)
{
	Span span = span_trimmed(input, length);
	size_t characters =
		pg_mbstrlen_with_len(input + span.start, (int) span_length(span));
	size_t hyphens = 0;

	for (size_t i = span.start; i < span.end; i++)
		hyphens += input[i] == '-';

	append_character(detail, input, length, error->offset);
	appendStringInfo(detail, " is not a %s digit.",
					 digit_names[error->alphabet]);

	/* Mention the length if it is wrong too, even without the hyphens. */
	if (error->alphabet == PARSE_BASE32 && characters != error->expected &&
		characters - hyphens != error->expected)
	{
		appendStringInfoChar(detail, ' ');
		append_length(detail, error, characters, "");
	}
}

static void
append_largest(StringInfo detail, const char *type_name,
			   const ParseError *error)
{
	appendStringInfo(detail, "The value is above the largest %s, ", type_name);
	if (error->alphabet == PARSE_DECIMAL)
		appendStringInfo(detail, INT64_FORMAT, PG_INT64_MAX);
	else
	{
		appendStringInfoChar(detail, '7');
		for (size_t i = 1; i < error->expected; i++)
			appendStringInfoChar(detail, 'Z');
	}
	appendStringInfoChar(detail, '.');
}

char *
describe_fault(const char *type_name, const char *input, size_t length,
			   const ParseError *error)
{
	StringInfoData detail;

	initStringInfo(&detail);
	switch (error->fault)
	{
		case PARSE_TOO_LONG:
			append_length(&detail, error, error->found, " bytes");
			break;
		case PARSE_BAD_LENGTH:
			append_length(&detail, error, error->found, "");
			break;
		case PARSE_BAD_CHARACTER:
			append_bad_character(&detail, input, length, error);
			break;
		case PARSE_TOO_LARGE:
			append_largest(&detail, type_name, error);
			break;
		case PARSE_UNCLOSED_BRACE:
			appendStringInfo(&detail,
							 "The brace at position %zu is never closed.",
							 error->offset + 1);
			break;
		case PARSE_STRAY_BITS:
			appendStringInfo(
				&detail,
				"Character \"%c\" at position %zu sets bits after the 128th.",
				input[error->offset], error->offset + 1);
			break;
		case PARSE_BAD_PREFIX:
			append_character(&detail, input, length, error->offset);
			appendStringInfoString(
				&detail,
				" is not allowed: a prefix has the letters a to z, and "
				"underscores between them.");
			break;
		case PARSE_LONG_PREFIX:
			appendStringInfo(
				&detail,
				"Expected a prefix of at most %zu characters, found %zu bytes.",
				error->expected, error->found);
			break;
	}
	return detail.data;
}

void
report_parse_error(const char *type_name, const char *input, size_t length,
				   const ParseError *error, const char *hint, Node *escontext)
{
	errsave(escontext, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid input syntax for type %s: \"%s\"", type_name,
				   clip_input(input, length)),
			errdetail("%s", describe_fault(type_name, input, length, error)),
			hint != NULL ? errhint("%s", hint) : 0);
}

char *
clip_trimmed_input(const char *input, size_t length)
{
	Span span = span_trimmed(input, length);

	return clip_input(input + span.start, span_length(span));
}

const char *
hint_for_date(const char *text)
{
	/* Look for a year and a month, each followed by the same separator. */
	size_t year = strspn(text, "0123456789");
	size_t month = year == 4 && (text[year] == '-' || text[year] == '/')
					   ? strspn(text + year + 1, "0123456789")
					   : 0;

	if (month < 1 || month > 2 || text[year + 1 + month] != text[year])
		return NULL;
	return psprintf("To compare with a time, write timestamptz '%s'.", text);
}
