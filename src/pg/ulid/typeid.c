/*
 * typeid.c
 *	  The SQL functions for prefixed ids.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "utils/builtins.h"

#include "core/typeid.h"
#include "pg/parse_error.h"
#include "pg/ulid/ulid_datum.h"

SQL_FUNCTION(ulid_to_typeid);
SQL_FUNCTION(ulid_from_typeid);

static int
errhint_for_case(const char *input, const ParseError *error)
{
	bool at_character = error->fault == PARSE_BAD_CHARACTER ||
						error->fault == PARSE_BAD_PREFIX;

	if (at_character && is_ascii_upper(input[error->offset]))
		return errhint("A TypeID has no upper case; apply lower() first.");
	return 0;
}

static void
check_prefix(const char *prefix, size_t length)
{
	ParseError error;

	if (!typeid_check_prefix(prefix, length, &error))
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid TypeID prefix: \"%s\"",
				   clip_input(prefix, length)),
			errdetail("%s", describe_fault("ulid", prefix, length, &error)),
			errhint_for_case(prefix, &error));
}

Datum
ulid_to_typeid(PG_FUNCTION_ARGS)
{
	text *prefix = PG_GETARG_TEXT_PP(1);
	char output[TYPEID_MAX_LENGTH + 1];

	check_prefix(VARDATA_ANY(prefix), VARSIZE_ANY_EXHDR(prefix));
	typeid_encode(PG_GETARG_ID128(0), VARDATA_ANY(prefix),
				  VARSIZE_ANY_EXHDR(prefix), output);
	PG_RETURN_TEXT_P(cstring_to_text(output));
}

static void
require_prefix(const char *input, size_t found, const text *argument)
{
	const char *prefix = VARDATA_ANY(argument);
	size_t length = VARSIZE_ANY_EXHDR(argument);

	if (found == length && memcmp(input, prefix, length) == 0)
		return;
	check_prefix(prefix, length);
	ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("TypeID has prefix \"%.*s\", expected \"%.*s\"",
				   (int) found, input, (int) length, prefix));
}

/* This is not strict, because "prefix" is NULL by default. */
Datum
ulid_from_typeid(PG_FUNCTION_ARGS)
{
	text *argument;
	const char *input;
	size_t length;
	size_t prefix_length;
	Id128 id;
	ParseError error;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	argument = PG_GETARG_TEXT_PP(0);
	input = VARDATA_ANY(argument);
	length = VARSIZE_ANY_EXHDR(argument);

	if (!typeid_decode(input, length, &id, &prefix_length, &error))
		ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
				errmsg("invalid TypeID: \"%s\"", clip_input(input, length)),
				errdetail("%s", describe_fault("ulid", input, length, &error)),
				errhint_for_case(input, &error));
	if (!PG_ARGISNULL(1))
		require_prefix(input, prefix_length, PG_GETARG_TEXT_PP(1));
	PG_RETURN_ID128(id);
}
