/*
 * ulid_parts.c
 *	  Takes a ULID apart, and builds one from its parts.
 */
#include "postgres.h"

#include "core/ulid_v7.h"
#include "pg/ulid/ulid_datum.h"

#define RANDOM_OFFSET (ID128_BYTES - ULID_RANDOM_BYTES)

SQL_FUNCTION(ulid_timestamp);
SQL_FUNCTION(ulid_partition_time);
SQL_FUNCTION(ulid_unix_ms);
SQL_FUNCTION(ulid_randomness);
SQL_FUNCTION(ulid_uuid_is_v7);
SQL_FUNCTION(ulid_from_parts);
SQL_FUNCTION(ulid_v7_from_parts);
SQL_FUNCTION(ulid_lower_bound);
SQL_FUNCTION(ulid_upper_bound);
SQL_FUNCTION(ulid_increment);

/* This also serves the casts.  A timestamp in UTC has the same value. */
Datum
ulid_timestamp(PG_FUNCTION_ARGS)
{
	PG_RETURN_TIMESTAMPTZ(ulid_time(PG_GETARG_ID128(0)));
}

/*
 * Returns the middle of the id's millisecond, for partitioning in TimescaleDB.
 *
 * TimescaleDB turns "id > x" into "f(id) > f(x)", and likewise for "<".  That
 * is wrong for the other ids of x's own millisecond, and it loses their rows
 * if f(x) is on the edge of a chunk.  No edge is in the middle of a
 * millisecond.
 */
Datum
ulid_partition_time(PG_FUNCTION_ARGS)
{
	PG_RETURN_TIMESTAMPTZ(ulid_time(PG_GETARG_ID128(0)) + 500);
}

Datum
ulid_unix_ms(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT64(ulid_ms(PG_GETARG_ID128(0)));
}

Datum
ulid_randomness(PG_FUNCTION_ARGS)
{
	const uint8 *bytes = (const uint8 *) PG_GETARG_POINTER(0);

	PG_RETURN_BYTEA_P(
		bytea_from_bytes(bytes + RANDOM_OFFSET, ULID_RANDOM_BYTES));
}

Datum
ulid_uuid_is_v7(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(uuid_is_v7(PG_GETARG_ID128(0)));
}

Datum
ulid_from_parts(PG_FUNCTION_ARGS)
{
	int64 ms = ulid_ms_at(PG_GETARG_TIMESTAMPTZ(0), NULL);
	const uint8 *randomness = bytea_exactly(
		PG_GETARG_BYTEA_PP(1), ULID_RANDOM_BYTES, "ulid randomness");
	Datum result = Id128GetDatum(ulid_first_of(ms));

	memcpy((uint8 *) DatumGetPointer(result) + RANDOM_OFFSET, randomness,
		   ULID_RANDOM_BYTES);
	return result;
}

Datum
ulid_v7_from_parts(PG_FUNCTION_ARGS)
{
	PG_RETURN_ID128(v7_from_ulid(DatumGetId128(ulid_from_parts(fcinfo))));
}

/* This is also the cast from timestamptz, and from timestamp. */
Datum
ulid_lower_bound(PG_FUNCTION_ARGS)
{
	PG_RETURN_ID128(
		ulid_first_of(ulid_ms_at(PG_GETARG_TIMESTAMPTZ(0), fcinfo->context)));
}

Datum
ulid_upper_bound(PG_FUNCTION_ARGS)
{
	PG_RETURN_ID128(ulid_last_of(ulid_ms_at(PG_GETARG_TIMESTAMPTZ(0), NULL)));
}

Datum
ulid_increment(PG_FUNCTION_ARGS)
{
	Id128 id = PG_GETARG_ID128(0);

	if (!ulid_add(&id, 1))
		report_generator_failure("ulid", GEN_OVERFLOW);
	PG_RETURN_ID128(id);
}
