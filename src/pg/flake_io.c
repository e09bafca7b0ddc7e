/*
 * flake_io.c
 *	  The ulid_flake type to and from text and integers.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "core/flake_text.h"
#include "pg/flake_datum.h"
#include "pg/parse_error.h"
#include "pg/receive.h"

SQL_FUNCTION(ulid_flake_in);
SQL_FUNCTION(ulid_flake_out);
SQL_FUNCTION(ulid_flake_recv);
SQL_FUNCTION(ulid_flake_from_text);
SQL_FUNCTION(ulid_flake_is_valid);
SQL_FUNCTION(ulid_flake_from_bigint);
SQL_FUNCTION(ulid_flake_from_integer);

static const char *
hint_for_flake(const char *input, size_t length)
{
	const char *text = clip_trimmed_input(input, length);
	const char *digits = text + (*text == '-' || *text == '+');

	if (*digits != '\0' && digits[strspn(digits, "0123456789")] == '\0')
		return "Decimal text is not accepted; cast it through bigint.";
	return hint_for_date(text);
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
