/*
 * flake_parts.c
 *	  Takes a flake apart, and builds one from its parts.
 */
#include "postgres.h"

#include "pg/flake/flake_datum.h"

SQL_FUNCTION(ulid_flake_timestamp);
SQL_FUNCTION(ulid_flake_to_timestamptz);
SQL_FUNCTION(ulid_flake_from_timestamptz);
SQL_FUNCTION(ulid_flake_randomness);
SQL_FUNCTION(ulid_flake_node);
SQL_FUNCTION(ulid_flake_from_parts);
SQL_FUNCTION(ulid_flake_lower_bound);
SQL_FUNCTION(ulid_flake_upper_bound);

static Datum
flake_at(TimestampTz at, TimestampTz epoch, uint32 tail)
{
	return FlakeGetDatum(
		flake_make(flake_ms_at(at, flake_epoch_ms(epoch), NULL), tail));
}

Datum
ulid_flake_timestamp(PG_FUNCTION_ARGS)
{
	uint64 flake = PG_GETARG_FLAKE(0);
	int64 epoch_ms = flake_epoch_ms(PG_GETARG_TIMESTAMPTZ(1));

	if (epoch_ms + flake_ms(flake) > LAST_TIMESTAMP_MS)
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("timestamp out of range"),
				errdetail("With this epoch, the flake is later than the last "
						  "timestamp."));
	PG_RETURN_TIMESTAMPTZ(flake_time(flake, epoch_ms));
}

Datum
ulid_flake_to_timestamptz(PG_FUNCTION_ARGS)
{
	PG_RETURN_TIMESTAMPTZ(
		flake_time(PG_GETARG_FLAKE(0), FLAKE_DEFAULT_EPOCH_MS));
}

Datum
ulid_flake_from_timestamptz(PG_FUNCTION_ARGS)
{
	int64 ms = flake_ms_at(PG_GETARG_TIMESTAMPTZ(0), FLAKE_DEFAULT_EPOCH_MS,
						   fcinfo->context);

	PG_RETURN_FLAKE(flake_make(ms, 0));
}

Datum
ulid_flake_randomness(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(
		(int32) flake_randomness(PG_GETARG_FLAKE(0), PG_GETARG_BOOL(1)));
}

Datum
ulid_flake_node(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(flake_node(PG_GETARG_FLAKE(0)));
}

/* This is not strict, because a NULL node selects the plain layout. */
Datum
ulid_flake_from_parts(PG_FUNCTION_ARGS)
{
	bool scalable = !PG_ARGISNULL(2);
	int node = scalable ? PG_GETARG_INT32(2) : FLAKE_NO_NODE;
	int32 randomness;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(3))
		PG_RETURN_NULL();

	randomness = PG_GETARG_INT32(1);
	check_argument("randomness", randomness, 0,
				   flake_max_randomness(scalable));
	if (scalable)
		check_argument("node", node, 0, FLAKE_MAX_NODE);
	return flake_at(PG_GETARG_TIMESTAMPTZ(0), PG_GETARG_TIMESTAMPTZ(3),
					flake_make_tail(randomness, node));
}

Datum
ulid_flake_lower_bound(PG_FUNCTION_ARGS)
{
	return flake_at(PG_GETARG_TIMESTAMPTZ(0), PG_GETARG_TIMESTAMPTZ(1), 0);
}

Datum
ulid_flake_upper_bound(PG_FUNCTION_ARGS)
{
	return flake_at(PG_GETARG_TIMESTAMPTZ(0), PG_GETARG_TIMESTAMPTZ(1),
					FLAKE_MAX_TAIL);
}
