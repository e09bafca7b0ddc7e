/*
 * flake_io.c
 *	  The ulid_flake type to and from text and integers.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "core/flake_text.h"
#include "pg/flake/flake_datum.h"
#include "pg/parse_error.h"
#include "pg/receive.h"

SQL_FUNCTION(ulid_flake_in);
SQL_FUNCTION(ulid_flake_out);
SQL_FUNCTION(ulid_flake_recv);
SQL_FUNCTION(ulid_flake_from_text);
SQL_FUNCTION(ulid_flake_is_valid);
SQL_FUNCTION(ulid_flake_from_bigint);
SQL_FUNCTION(ulid_flake_from_integer);
SQL_FUNCTION(ulid_flake_from_smallint);

#define DIGITS "0123456789"

/*
 * Recognizes 1.42468E+16, 1,42468E+16 and 1e+16.  With neither a fraction nor a
 * sign, the text could as well be base32 of the wrong length.
 */
static bool
is_scientific(const char *text)
{
	const char *mark = text + strspn(text, DIGITS ".,");
	const char *exponent;

	if (!is_ascii_digit(*text) || (*mark != 'E' && *mark != 'e'))
		return false;
	exponent = mark + 1 + (mark[1] == '+');
	return strpbrk(text, ".,+") != NULL && *exponent != '\0' &&
		   exponent[strspn(exponent, DIGITS)] == '\0';
}

static const char *
hint_for_flake(const char *input, size_t length)
{
	const char *text = clip_trimmed_input(input, length);
	size_t digits = strspn(text, DIGITS);

	if (is_scientific(text))
		return "This is a number that a spreadsheet has rounded, so the id is "
			   "lost. Take it from its source again, and keep it as text.";
	if ((*text == '-' || *text == '+') && is_ascii_digit(text[1]))
		return "A flake has no sign, and cannot be negative.";
	if (digits == 0 || text[digits] != '\0')
		return hint_for_date(text);

	/* Padding and casting give different ids, so we must suggest neither. */
	if (digits < FLAKE_TEXT_LENGTH)
		return "This may be a flake that has lost its leading zeros, or the "
			   "number of another. Take the id from its source again, as 13 "
			   "characters.";
	if (digits == FLAKE_TEXT_LENGTH)
		return "Thirteen digits are read as base32, not as a number.";
	return NULL;
}

static inline Datum
parse_flake(const char *input, size_t length, Node *escontext)
{
	uint64_t flake;
	ParseError error;

	if (likely(flake_decode(input, length, &flake, &error)))
		return FlakeGetDatum(flake);
	report_parse_error("ulid_flake", input, length, &error,
					   hint_for_flake(input, length), escontext);
	return (Datum) 0;
}

static Datum
flake_from_int64(int64 value, Node *escontext)
{
	if (unlikely(value < 0))
		errsave(escontext, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
				errmsg("value %lld is out of range for type ulid_flake",
					   (long long) value),
				errdetail("A flake cannot be negative."));
	return FlakeGetDatum(value);
}

Datum
ulid_flake_in(PG_FUNCTION_ARGS)
{
	const char *input = PG_GETARG_CSTRING(0);

	return parse_flake(input, strlen(input), fcinfo->context);
}

Datum
ulid_flake_out(PG_FUNCTION_ARGS)
{
	char *output = palloc(FLAKE_TEXT_LENGTH + 1);

	flake_encode(PG_GETARG_FLAKE(0), output);
	PG_RETURN_CSTRING(output);
}

Datum
ulid_flake_recv(PG_FUNCTION_ARGS)
{
	StringInfo buffer = (StringInfo) PG_GETARG_POINTER(0);
	const char *input = receive_text(buffer, FLAKE_TEXT_LENGTH);

	if (input != NULL)
		return parse_flake(input, FLAKE_TEXT_LENGTH, NULL);
	check_byte_count("type ulid_flake", buffer->len - buffer->cursor,
					 sizeof(int64), NULL);
	return flake_from_int64(pq_getmsgint64(buffer), NULL);
}

Datum
ulid_flake_from_text(PG_FUNCTION_ARGS)
{
	text *input = PG_GETARG_TEXT_PP(0);

	return parse_flake(VARDATA_ANY(input), VARSIZE_ANY_EXHDR(input),
					   fcinfo->context);
}

Datum
ulid_flake_is_valid(PG_FUNCTION_ARGS)
{
	text *input = PG_GETARG_TEXT_PP(0);
	uint64_t flake;
	ParseError error;

	PG_RETURN_BOOL(flake_decode(VARDATA_ANY(input), VARSIZE_ANY_EXHDR(input),
								&flake, &error));
}

Datum
ulid_flake_from_bigint(PG_FUNCTION_ARGS)
{
	return flake_from_int64(PG_GETARG_INT64(0), fcinfo->context);
}

Datum
ulid_flake_from_integer(PG_FUNCTION_ARGS)
{
	return flake_from_int64(PG_GETARG_INT32(0), fcinfo->context);
}

Datum
ulid_flake_from_smallint(PG_FUNCTION_ARGS)
{
	return flake_from_int64(PG_GETARG_INT16(0), fcinfo->context);
}
