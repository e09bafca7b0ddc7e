/*
 * ulid_datum.h
 *	  ULIDs and UUIDs as Datums.  Both are pointers to the same 16 bytes.
 */
#ifndef PG_ULID_DATUM_H
#define PG_ULID_DATUM_H

#include "pg/compat.h"

#include "core/ulid.h"
#include "pg/errors.h"
#include "pg/unix_time.h"

static inline Id128
DatumGetId128(Datum datum)
{
	return id128_load((const uint8 *) DatumGetPointer(datum));
}

static inline Datum
Id128GetDatum(Id128 id)
{
	uint8 *bytes = palloc(ID128_BYTES);

	id128_store(id, bytes);
	return PointerGetDatum(bytes);
}

#define PG_GETARG_ID128(n) DatumGetId128(PG_GETARG_DATUM(n))
#define PG_RETURN_ID128(id) return Id128GetDatum(id)

static inline bytea *
bytea_from_bytes(const void *bytes, size_t length)
{
	bytea *result = palloc(VARHDRSZ + length);

	SET_VARSIZE(result, VARHDRSZ + length);
	memcpy(VARDATA(result), bytes, length);
	return result;
}

/* Returns the contents of a bytea.  Any length but "length" is an error. */
static inline const uint8 *
bytea_exactly(const bytea *value, size_t length, const char *what)
{
	check_byte_count(what, VARSIZE_ANY_EXHDR(value), length, NULL);
	return (const uint8 *) VARDATA_ANY(value);
}

static inline TimestampTz
ulid_time(Id128 id)
{
	return unix_ms_to_timestamp(ulid_ms(id));
}

/*
 * Returns the Unix millisecond of "at".  A time that no ULID can hold is an
 * error.  After a soft error, the result is meaningless.
 */
static inline int64
ulid_ms_at(TimestampTz at, Node *escontext)
{
	int64 ms = timestamp_to_unix_ms(at);

	if (unlikely(ms < 0 || ms > ULID_MAX_MS))
		report_time_range("ulid", at, unix_ms_to_timestamp(0),
						  unix_ms_to_timestamp(ULID_MAX_MS), NULL, escontext);
	return ms;
}

#endif /* PG_ULID_DATUM_H */
