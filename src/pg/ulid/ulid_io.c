/*
 * ulid_io.c
 *	  The ulid type to and from text and bytes.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "core/ulid_text.h"
#include "core/uuid_hex.h"
#include "core/uuid_text.h"
#include "pg/parse_error.h"
#include "pg/receive.h"
#include "pg/ulid/ulid_datum.h"

SQL_FUNCTION(ulid_in);
SQL_FUNCTION(ulid_out);
SQL_FUNCTION(ulid_recv);
SQL_FUNCTION(ulid_from_text);
SQL_FUNCTION(ulid_is_valid);
SQL_FUNCTION(ulid_repair);
SQL_FUNCTION(ulid_from_bytea);
SQL_FUNCTION(ulid_to_bytea);
SQL_FUNCTION(ulid_copy);

/* Is this 16 bytes in hexadecimal, after "0x", "0X" or "\X"? */
static bool
is_foreign_hex(Span span)
{
	const char *start = span.input + span.start;
	Id128 id;
	ParseError error;

	return span_length(span) >= 2 && (start[0] == '0' || start[0] == '\\') &&
		   (start[1] == 'x' || start[1] == 'X') &&
		   uuid_hex_decode_bare((Span){span.input, span.start + 2, span.end},
								&id, &error);
}

/* Returns a hint on how else to read text that is not a ULID, or NULL. */
static const char *
hint_for_ulid(const char *input, size_t length)
{
	Span span = span_trimmed(input, length);
	Id128 id;
	ParseError error;

	if (ulid_decode_lenient(input, length, &id, &error))
		return "ulid_repair() reads I and L as 1 and O as 0, and drops "
			   "hyphens.";
	if (uuid_decode(input, length, &id, &error))
		return "uuid_parse() reads this style of UUID.";
	if (is_foreign_hex(span))
		return "Write \\x, with a lower-case x, before bytes in hexadecimal.";
	if (span_length(span) > ULID_TEXT_LENGTH + 1 &&
		input[span.end - ULID_TEXT_LENGTH - 1] == '_')
		return "ulid_from_typeid() reads an id with a prefix.";
	return hint_for_date(clip_trimmed_input(input, length));
}

static inline Datum
parse_ulid(const char *input, size_t length, Node *escontext)
{
	Id128 id;
	ParseError error;

	if (likely(ulid_decode(input, length, &id, &error)))
		return Id128GetDatum(id);
	report_parse_error("ulid", input, length, &error,
					   hint_for_ulid(input, length), escontext);
	return (Datum) 0;
}

Datum
ulid_in(PG_FUNCTION_ARGS)
{
	const char *input = PG_GETARG_CSTRING(0);

	return parse_ulid(input, strlen(input), fcinfo->context);
}

Datum
ulid_out(PG_FUNCTION_ARGS)
{
	char *output = palloc(ULID_TEXT_LENGTH + 1);

	ulid_encode(PG_GETARG_ID128(0), output);
	PG_RETURN_CSTRING(output);
}

Datum
ulid_recv(PG_FUNCTION_ARGS)
{
	StringInfo buffer = (StringInfo) PG_GETARG_POINTER(0);
	const char *input = receive_text(buffer, ULID_TEXT_LENGTH);

	if (input != NULL)
		return parse_ulid(input, ULID_TEXT_LENGTH, NULL);
	check_byte_count("type ulid", buffer->len - buffer->cursor, ID128_BYTES,
					 NULL);
	PG_RETURN_ID128(
		id128_load((const uint8 *) pq_getmsgbytes(buffer, ID128_BYTES)));
}

Datum
ulid_from_text(PG_FUNCTION_ARGS)
{
	text *input = PG_GETARG_TEXT_PP(0);

	return parse_ulid(VARDATA_ANY(input), VARSIZE_ANY_EXHDR(input),
					  fcinfo->context);
}

Datum
ulid_is_valid(PG_FUNCTION_ARGS)
{
	text *input = PG_GETARG_TEXT_PP(0);
	Id128 id;
	ParseError error;

	PG_RETURN_BOOL(ulid_decode(VARDATA_ANY(input), VARSIZE_ANY_EXHDR(input),
							   &id, &error));
}

Datum
ulid_repair(PG_FUNCTION_ARGS)
{
	text *argument = PG_GETARG_TEXT_PP(0);
	const char *input = VARDATA_ANY(argument);
	size_t length = VARSIZE_ANY_EXHDR(argument);
	Id128 id;
	ParseError error;

	if (!ulid_decode_lenient(input, length, &id, &error))
		report_parse_error("ulid", input, length, &error,
						   hint_for_ulid(input, length), NULL);
	PG_RETURN_ID128(id);
}

Datum
ulid_from_bytea(PG_FUNCTION_ARGS)
{
	bytea *bytes = PG_GETARG_BYTEA_PP(0);

	if (!check_byte_count("type ulid", VARSIZE_ANY_EXHDR(bytes), ID128_BYTES,
						  fcinfo->context))
		return (Datum) 0;
	PG_RETURN_ID128(id128_load((const uint8 *) VARDATA_ANY(bytes)));
}

Datum
ulid_to_bytea(PG_FUNCTION_ARGS)
{
	PG_RETURN_BYTEA_P(bytea_from_bytes(PG_GETARG_POINTER(0), ID128_BYTES));
}

/* Serves ulid_from_uuid() and ulid_to_uuid(). */
Datum
ulid_copy(PG_FUNCTION_ARGS)
{
	PG_RETURN_ID128(PG_GETARG_ID128(0));
}
