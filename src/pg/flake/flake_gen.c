/*
 * flake_gen.c
 *	  The SQL functions that make flakes, from one sequence for the server.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/wait_event.h"

#include "core/flake_gen.h"
#include "pg/state/backend_state.h"
#include "pg/flake/flake_datum.h"
#include "pg/flake/flake_node.h"
#include "pg/state/shared_state.h"

SQL_FUNCTION(gen_ulid_flake);
SQL_FUNCTION(gen_ulid_flake_scalable);

/*
 * Converts a clock reading to milliseconds.  Unlike the ULID generators, we do
 * not hide a step back, because flake_advance() needs to see it.
 */
static int64
clock_ms(TimestampTz now)
{
	int64 ms = timestamp_to_unix_ms(now);

	if (unlikely(ms < 0 || ms > FLAKE_STATE_MAX_MS))
		report_time_range("ulid_flake", now, unix_ms_to_timestamp(0),
						  unix_ms_to_timestamp(FLAKE_STATE_MAX_MS),
						  "Check the system clock.", NULL);
	return ms;
}

/*
 * Sleeps until the next millisecond.  A latch's shortest timeout is a whole
 * millisecond, which would overshoot.
 */
static void
wait_for_next_ms(TimestampTz now)
{
	pgstat_report_wait_start(PG_WAIT_EXTENSION);
	pg_usleep((long) (unix_ms_to_timestamp(clock_ms(now) + 1) - now));
	pgstat_report_wait_end();
	CHECK_FOR_INTERRUPTS();
}

static Datum
next_flake(int node, int32 max_step, TimestampTz epoch)
{
	pg_atomic_uint64 *sequence = &shared_state()->flake;
	Entropy *entropy = &backend_state()->entropy;
	int64 epoch_ms = flake_epoch_ms(epoch);
	FlakeWait wait = FLAKE_NO_WAIT;

	check_argument("max_step", max_step, 1,
				   flake_max_randomness(node != FLAKE_NO_NODE));

	for (;;)
	{
		uint64 last = pg_atomic_read_u64(sequence);
		uint64_t next = 0;
		TimestampTz now;
		GenStatus status;
		int64 ms;

		/*
		 * Read the clock after the state.  An earlier reading could be behind
		 * another backend's id, and would look like a clock that went back.
		 */
		pg_read_barrier();
		now = GetCurrentTimestamp();

		status = flake_advance(last, clock_ms(now), node, max_step, entropy,
							   &wait, &next);
		if (status == GEN_OVERFLOW)
		{
			wait_for_next_ms(now);
			continue;
		}
		check_generator("ulid_flake", status);

		ms = flake_ms_at(unix_ms_to_timestamp(flake_ms(next)), epoch_ms, NULL);
		if (pg_atomic_compare_exchange_u64(sequence, &last, next))
			return FlakeGetDatum(flake_make(ms, flake_tail(next)));
	}
}

/*
 * A standby has a sequence of its own, but its primary's node, since a base
 * backup copies the configuration.  So it makes no flakes.
 */
Datum
gen_ulid_flake(PG_FUNCTION_ARGS)
{
	PreventCommandDuringRecovery("gen_ulid_flake()");
	check_worker_node(fcinfo->flinfo, FLAKE_NO_NODE);
	return next_flake(FLAKE_NO_NODE, PG_GETARG_INT32(0),
					  PG_GETARG_TIMESTAMPTZ(1));
}

/* This is not strict, because a NULL node means ulid.flake_node. */
Datum
gen_ulid_flake_scalable(PG_FUNCTION_ARGS)
{
	int node;

	if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
		PG_RETURN_NULL();
	PreventCommandDuringRecovery("gen_ulid_flake_scalable()");
	node = PG_ARGISNULL(0) ? configured_node() : PG_GETARG_INT32(0);
	check_argument("node", node, 0, FLAKE_MAX_NODE);
	check_worker_node(fcinfo->flinfo, node);
	return next_flake(node, PG_GETARG_INT32(1), PG_GETARG_TIMESTAMPTZ(2));
}
