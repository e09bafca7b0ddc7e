/*
 * backend_state.h
 *	  All that the generators remember within one process.
 */
#ifndef PG_BACKEND_STATE_H
#define PG_BACKEND_STATE_H

#include "miscadmin.h"

#include "core/ulid_gen.h"
#include "core/uuid_v1.h"

typedef struct BackendState
{
	int pid;					/* the process that this state belongs to */
	int64 clock_ms;				/* the latest millisecond read for a ULID */
	TimestampTz next_ms_starts; /* when clock_ms ends */
	UlidSequence live;			/* gen_ulid_monotonic() and ..._random() */
	UlidSequence backfill;		/* gen_ulid_monotonic(at) */
	Id128 v7;					/* the last id from gen_ulid_v7() */
	UuidV1Sequence uuid_v1;
	Entropy entropy;
} BackendState;

extern BackendState backend_state_data;

extern void reset_backend_state(void);

/*
 * State inherited over fork() is discarded: if a preloaded library made an id
 * in the postmaster, every backend would otherwise draw the same bytes.
 */
static inline BackendState *
backend_state(void)
{
	if (unlikely(backend_state_data.pid != MyProcPid))
		reset_backend_state();
	return &backend_state_data;
}

#endif /* PG_BACKEND_STATE_H */
