/*
 * key_type.h
 *	  Describes ulid and ulid_flake, so that one piece of code can serve both.
 *
 * A value's "position" is an Id128 that sorts as the value does.  Values of
 * uuid and bigint, which we call the peer types, have positions too.
 */
#ifndef PG_KEY_TYPE_H
#define PG_KEY_TYPE_H

#include "pg/flake/flake_datum.h"
#include "pg/ulid/ulid_datum.h"

typedef struct KeyType
{
	const char *name;
	size_t length;	/* of a stored value */
	int tail_bits;	/* below the milliseconds, in a position's high word */
	int64 epoch_ms; /* what the casts and operators assume */
	int64 max_ms;
} KeyType;

static const KeyType ulid_key = {"ulid", ID128_BYTES, 16, 0, ULID_MAX_MS};
static const KeyType flake_key = {"ulid_flake", sizeof(int64), FLAKE_TAIL_BITS,
								  FLAKE_DEFAULT_EPOCH_MS, FLAKE_MAX_MS};

/* Flipping this bit puts a negative bigint below every flake. */
#define POSITION_SIGN (UINT64_C(1) << 63)

static inline bool
key_is_flake(const KeyType *type)
{
	return type->length == sizeof(int64);
}

static inline Id128
key_position(const KeyType *type, Datum value)
{
	if (key_is_flake(type))
		return (Id128){(uint64) DatumGetInt64(value) ^ POSITION_SIGN, 0};
	return DatumGetId128(value);
}

static inline Datum
key_at(const KeyType *type, Id128 position)
{
	if (key_is_flake(type))
		return FlakeGetDatum(position.hi ^ POSITION_SIGN);
	return Id128GetDatum(position);
}

/* The time of an id, or of any value of its peer type. */
static inline TimestampTz
key_time(const KeyType *type, Datum value)
{
	return unix_ms_to_timestamp(
		key_is_flake(type) ? type->epoch_ms + floor_div(DatumGetInt64(value),
														FLAKE_MAX_TAIL + 1)
						   : ulid_ms(DatumGetId128(value)));
}

/* The first or the last id of a millisecond. */
static inline Datum
key_end_of_ms(const KeyType *type, int64 ms, bool last)
{
	if (key_is_flake(type))
		return FlakeGetDatum(flake_make(ms, last ? FLAKE_MAX_TAIL : 0));
	return Id128GetDatum(last ? ulid_last_of(ms) : ulid_first_of(ms));
}

#endif /* PG_KEY_TYPE_H */
