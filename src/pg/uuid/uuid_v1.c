/*
 * uuid_v1.c
 *	  The SQL functions for version 1 UUIDs.
 */
#include "postgres.h"

#include "core/ulid_text.h"
#include "core/uuid_text.h"
#include "pg/state/backend_state.h"
#include "pg/ulid/ulid_datum.h"
#include "pg/uuid/uuid_ticks.h"

/*
 * Give up waiting for the next microsecond after this many readings, so that a
 * stopped clock cannot hang us.
 */
#define MAX_CLOCK_READINGS 200

SQL_FUNCTION(ulid_gen_uuid_v1);
SQL_FUNCTION(ulid_uuid_v1_timestamp);
SQL_FUNCTION(ulid_from_uuid_v1);
SQL_FUNCTION(ulid_to_uuid_v1);

static int64
clock_ticks(const UuidV1Sequence *sequence)
{
	int64 now;
	int readings = 0;

	do
		now = timestamp_to_ticks(GetCurrentTimestamp());
	while (uuid_v1_is_early(sequence, now) && ++readings < MAX_CLOCK_READINGS);
	return now;
}

Datum
ulid_gen_uuid_v1(PG_FUNCTION_ARGS)
{
	BackendState *state = backend_state();
	int64 now = clock_ticks(&state->uuid_v1);
	Id128 uuid;

	check_generator(
		"uuid", uuid_v1_advance(&state->uuid_v1, now, &state->entropy, &uuid));
	PG_RETURN_ID128(uuid);
}

Datum
ulid_uuid_v1_timestamp(PG_FUNCTION_ARGS)
{
	Id128 uuid = PG_GETARG_ID128(0);

	if (!uuid_is_v1(uuid))
		PG_RETURN_NULL();
	PG_RETURN_TIMESTAMPTZ(ticks_to_timestamp(uuid_v1_ticks(uuid)));
}

static const char *
describe_status(UuidV1Status status, Id128 id)
{
	switch (status)
	{
		case UUID_V1_BAD_VARIANT:
			return "Its variant is not that of RFC 9562.";
		case UUID_V1_BAD_VERSION:
			return psprintf("It is of version %d.", uuid_version(id));
		case UUID_V1_BAD_PADDING:
			return "Its last four bits are not zero.";
		case UUID_V1_BAD_TICKS:
			return "It counts more ticks than a millisecond has.";
		case UUID_V1_TOO_LATE:
			return "It is later than any version 1 uuid.";
		case UUID_V1_BEFORE_1970:
			return "Its time is before 1970, when ulids begin.";
		case UUID_V1_OK:
			break;
	}
	elog(ERROR, "unexpected status: %d", (int) status);
}

static int
errcode_for_status(UuidV1Status status)
{
	return errcode(status == UUID_V1_BEFORE_1970 || status == UUID_V1_TOO_LATE
					   ? ERRCODE_DATETIME_VALUE_OUT_OF_RANGE
					   : ERRCODE_INVALID_PARAMETER_VALUE);
}

Datum
ulid_from_uuid_v1(PG_FUNCTION_ARGS)
{
	Id128 uuid = PG_GETARG_ID128(0);
	Id128 ulid;
	UuidV1Status status = uuid_v1_to_ulid(uuid, &ulid);

	if (status != UUID_V1_OK)
	{
		char shown[UUID_TEXT_MAX_LENGTH + 1];

		uuid_encode(uuid, UUID_STYLE_CANONICAL, shown);
		ereport(ERROR, errcode_for_status(status),
				errmsg("cannot convert \"%s\" as a version 1 uuid", shown),
				errdetail("%s", describe_status(status, uuid)),
				errhint("A cast to ulid keeps the bits of any uuid."));
	}
	PG_RETURN_ID128(ulid);
}

Datum
ulid_to_uuid_v1(PG_FUNCTION_ARGS)
{
	Id128 ulid = PG_GETARG_ID128(0);
	Id128 uuid;
	UuidV1Status status = uuid_v1_from_ulid(ulid, &uuid);

	if (status != UUID_V1_OK)
	{
		char shown[ULID_TEXT_LENGTH + 1];

		ulid_encode(ulid, shown);
		ereport(
			ERROR, errcode_for_status(status),
			errmsg("ulid \"%s\" was not made from a version 1 uuid", shown),
			errdetail("%s", describe_status(status, ulid)),
			errhint("A cast to uuid keeps the bits of any ulid."));
	}
	PG_RETURN_ID128(uuid);
}
