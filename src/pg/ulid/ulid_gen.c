/*
 * ulid_gen.c
 *	  The SQL functions that make ULIDs.
 */
#include "postgres.h"

#include "core/ulid_v7.h"
#include "pg/state/backend_state.h"
#include "pg/state/shared_state.h"
#include "pg/ulid/ulid_datum.h"

SQL_FUNCTION(gen_ulid);
SQL_FUNCTION(gen_ulid_at);
SQL_FUNCTION(gen_ulid_monotonic);
SQL_FUNCTION(gen_ulid_monotonic_at);
SQL_FUNCTION(gen_ulid_monotonic_random);
SQL_FUNCTION(gen_ulid_monotonic_shared);
SQL_FUNCTION(gen_ulid_v7);
SQL_FUNCTION(gen_ulid_v7_at);

/*
 * Returns the millisecond of a clock reading.  If the clock has gone back,
 * this keeps returning the latest millisecond seen until the clock catches up.
 */
static inline int64
held_ms(BackendState *state, TimestampTz now)
{
	if (unlikely(now >= state->next_ms_starts))
	{
		state->clock_ms = ulid_ms_at(now, NULL);
		state->next_ms_starts = unix_ms_to_timestamp(state->clock_ms + 1);
	}
	return state->clock_ms;
}

static inline int64
now_ms(BackendState *state)
{
	return held_ms(state, GetCurrentTimestamp());
}

static inline Datum
fresh_ulid(BackendState *state, int64 ms)
{
	Id128 id = {0, 0};

	check_generator("ulid", ulid_fresh(ms, &state->entropy, &id));
	return Id128GetDatum(id);
}

static inline Datum
next_live_ulid(uint32 max_step)
{
	BackendState *state = backend_state();

	check_generator("ulid", ulid_advance(&state->live, now_ms(state), max_step,
										 &state->entropy));
	return Id128GetDatum(state->live.last);
}

Datum
gen_ulid(PG_FUNCTION_ARGS)
{
	BackendState *state = backend_state();

	return fresh_ulid(state, now_ms(state));
}

Datum
gen_ulid_at(PG_FUNCTION_ARGS)
{
	return fresh_ulid(backend_state(),
					  ulid_ms_at(PG_GETARG_TIMESTAMPTZ(0), NULL));
}

Datum
gen_ulid_monotonic(PG_FUNCTION_ARGS)
{
	return next_live_ulid(1);
}

Datum
gen_ulid_monotonic_random(PG_FUNCTION_ARGS)
{
	int64 max_step = PG_GETARG_INT64(0);

	check_argument("max_step", max_step, 1, PG_UINT32_MAX);
	return next_live_ulid((uint32) max_step);
}

Datum
gen_ulid_monotonic_at(PG_FUNCTION_ARGS)
{
	BackendState *state = backend_state();
	int64 ms = ulid_ms_at(PG_GETARG_TIMESTAMPTZ(0), NULL);

	check_generator("ulid",
					ulid_advance_at(&state->backfill, ms, &state->entropy));
	PG_RETURN_ID128(state->backfill.last);
}

/*
 * This reads the clock directly, not through held_ms().  Otherwise a wrong
 * time could pass between a backend and the server's sequence, even after the
 * clock was corrected.
 */
Datum
gen_ulid_monotonic_shared(PG_FUNCTION_ARGS)
{
	SharedState *shared = shared_state();
	BackendState *state = backend_state();
	int64 ms = ulid_ms_at(GetCurrentTimestamp(), NULL);
	GenStatus status;
	Id128 id;

	/* Nothing may raise an error or refill the pool under the spinlock. */
	if (!entropy_reserve(&state->entropy, ULID_RANDOM_BYTES))
		report_generator_failure("ulid", GEN_NO_ENTROPY);

	SpinLockAcquire(&shared->ulid_lock);
	status = ulid_advance(&shared->ulid, ms, 1, &state->entropy);
	id = shared->ulid.last;
	SpinLockRelease(&shared->ulid_lock);

	check_generator("ulid", status);
	PG_RETURN_ID128(id);
}

Datum
gen_ulid_v7(PG_FUNCTION_ARGS)
{
	BackendState *state = backend_state();
	TimestampTz now = GetCurrentTimestamp();
	int64 ms = held_ms(state, now);
	int64 us = now - unix_ms_to_timestamp(ms);

	check_generator("ulid",
					v7_advance(&state->v7, ms, Max(us, 0), &state->entropy));
	PG_RETURN_ID128(state->v7);
}

Datum
gen_ulid_v7_at(PG_FUNCTION_ARGS)
{
	TimestampTz at = PG_GETARG_TIMESTAMPTZ(0);
	int64 ms = ulid_ms_at(at, NULL);
	Id128 id = {0, 0};

	check_generator("ulid", v7_fresh(ms, at - unix_ms_to_timestamp(ms),
									 &backend_state()->entropy, &id));
	PG_RETURN_ID128(id);
}
