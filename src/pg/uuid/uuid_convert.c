/*
 * uuid_convert.c
 *	  UUIDs to and from bytes and text.
 *
 * The C names have a prefix that the SQL names lack, because libuuid, which
 * uuid-ossp loads, exports a uuid_parse() of its own.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/xact.h"
#include "lib/stringinfo.h"
#include "utils/builtins.h"

#include "core/uuid_bytes.h"
#include "core/uuid_text.h"
#include "pg/parse_error.h"
#include "pg/ulid/ulid_datum.h"
#include "pg/uuid/uuid_ticks.h"

SQL_FUNCTION(ulid_uuid_to_bytes);
SQL_FUNCTION(ulid_uuid_from_bytes);
SQL_FUNCTION(ulid_uuid_infer);
SQL_FUNCTION(ulid_uuid_format);
SQL_FUNCTION(ulid_uuid_parse);

static const char *const order_names[] = {[UUID_ORDER_STANDARD] = "standard",
										  [UUID_ORDER_DENSE] = "dense",
										  [UUID_ORDER_GUID] = "guid"};

static const char *const style_names[] = {[UUID_STYLE_CANONICAL] = "canonical",
										  [UUID_STYLE_HEX] = "hex",
										  [UUID_STYLE_BRACED] = "braced",
										  [UUID_STYLE_URN] = "urn",
										  [UUID_STYLE_DENSE] = "dense"};

/*
 * Returns the index of "value" among the names, ignoring case.  Any other
 * value is an error that names "argument".
 */
static int
choose(const char *argument, const text *value, const char *const *names,
	   int count)
{
	const char *input = VARDATA_ANY(value);
	size_t length = VARSIZE_ANY_EXHDR(value);
	StringInfoData valid;

	for (int i = 0; i < count; i++)
	{
		if (length == strlen(names[i]) &&
			pg_strncasecmp(input, names[i], length) == 0)
			return i;
	}

	initStringInfo(&valid);
	for (int i = 0; i < count; i++)
		appendStringInfo(&valid, "%s\"%s\"", i > 0 ? ", " : "", names[i]);
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid value for %s: \"%s\"", argument,
				   clip_input(input, length)),
			errhint("Valid values are %s.", valid.data));
}

static UuidOrder
choose_order(const text *value)
{
	return choose("byte_order", value, order_names, lengthof(order_names));
}

static const uint8 *
uuid_bytes(const bytea *value)
{
	return bytea_exactly(value, ID128_BYTES, "type uuid");
}

Datum
ulid_uuid_to_bytes(PG_FUNCTION_ARGS)
{
	uint8 bytes[ID128_BYTES];

	uuid_store(PG_GETARG_ID128(0), choose_order(PG_GETARG_TEXT_PP(1)), bytes);
	PG_RETURN_BYTEA_P(bytea_from_bytes(bytes, sizeof(bytes)));
}

Datum
ulid_uuid_from_bytes(PG_FUNCTION_ARGS)
{
	UuidOrder order = choose_order(PG_GETARG_TEXT_PP(1));

	PG_RETURN_ID128(uuid_load(uuid_bytes(PG_GETARG_BYTEA_PP(0)), order));
}

static char *
canonical_string(const uint8 *bytes, UuidOrder order)
{
	char *output = palloc(UUID_TEXT_MAX_LENGTH + 1);

	uuid_encode(uuid_load(bytes, order), UUID_STYLE_CANONICAL, output);
	return output;
}

/* This is not strict, because "prefer" is NULL by default. */
Datum
ulid_uuid_infer(PG_FUNCTION_ARGS)
{
	int64 now = timestamp_to_ticks(GetCurrentTransactionStartTimestamp());
	bool has_preference = !PG_ARGISNULL(1);
	UuidOrder order = UUID_ORDER_STANDARD;
	const uint8 *bytes;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (has_preference)
		order = choose("prefer", PG_GETARG_TEXT_PP(1), order_names,
					   UUID_ORDER_DENSE + 1);
	bytes = uuid_bytes(PG_GETARG_BYTEA_PP(0));

	switch (uuid_guess_order(bytes, now))
	{
		case UUID_GUESS_STANDARD:
			order = UUID_ORDER_STANDARD;
			break;
		case UUID_GUESS_DENSE:
			order = UUID_ORDER_DENSE;
			break;
		case UUID_GUESS_AMBIGUOUS:
			if (has_preference)
				break;
			ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
					errmsg("byte order of uuid is ambiguous"),
					errdetail("It is %s in standard order, and %s in dense.",
							  canonical_string(bytes, UUID_ORDER_STANDARD),
							  canonical_string(bytes, UUID_ORDER_DENSE)),
					errhint("Name the order with uuid_from_bytes(), or pass "
							"the argument \"prefer\"."));
			break;
		case UUID_GUESS_NEITHER:
			ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
					errmsg("bytes are not a uuid in standard or dense order"),
					errdetail("Neither %s nor %s has the RFC 9562 variant and "
							  "a version from 1 to 8.",
							  canonical_string(bytes, UUID_ORDER_STANDARD),
							  canonical_string(bytes, UUID_ORDER_DENSE)),
					errhint("Name the order with uuid_from_bytes()."));
			break;
	}
	PG_RETURN_ID128(uuid_load(bytes, order));
}

Datum
ulid_uuid_format(PG_FUNCTION_ARGS)
{
	UuidStyle style = choose("style", PG_GETARG_TEXT_PP(1), style_names,
							 lengthof(style_names));
	char output[UUID_TEXT_MAX_LENGTH + 1];

	uuid_encode(PG_GETARG_ID128(0), style, output);
	PG_RETURN_TEXT_P(cstring_to_text(output));
}

Datum
ulid_uuid_parse(PG_FUNCTION_ARGS)
{
	text *argument = PG_GETARG_TEXT_PP(0);
	const char *input = VARDATA_ANY(argument);
	size_t length = VARSIZE_ANY_EXHDR(argument);
	Id128 uuid;
	ParseError error;

	if (!uuid_decode(input, length, &uuid, &error))
		report_parse_error("uuid", input, length, &error, NULL, NULL);
	PG_RETURN_ID128(uuid);
}
