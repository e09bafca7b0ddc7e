/*
 * flake_gen.h
 *	  The flake generator, with time and entropy passed in.
 *
 * Its state is one word, laid out like a flake but with 44 bits of Unix
 * milliseconds, so that callers with different epochs can share it.
 */
#ifndef CORE_FLAKE_GEN_H
#define CORE_FLAKE_GEN_H

#include "core/entropy.h"
#include "core/flake.h"

/* The last millisecond that the state can hold, in the year 2527. */
#define FLAKE_STATE_MAX_MS ((int64_t) LOW_BITS(64 - FLAKE_TAIL_BITS))

/*
 * Records which millisecond a waiting caller last found full, and what the
 * clock said then.  Initialize it to FLAKE_NO_WAIT.
 */
typedef struct FlakeWait
{
	int64_t full_ms;
	int64_t clock_ms;
} FlakeWait;

#define FLAKE_NO_WAIT ((FlakeWait){-1, 0})

/*
 * Computes a state greater than "last", in the layout that "node" selects,
 * whatever the layout of "last".  now_ms must have been read after "last", and
 * be within 0..FLAKE_STATE_MAX_MS.  max_step must be within
 * 1..flake_max_randomness().
 *
 * If the millisecond of "last" is full, this returns GEN_OVERFLOW.  The caller
 * should wait for the clock's next tick, and call again with the same "wait".
 *
 * A clock that was set back may need an hour to reach the next free
 * millisecond.  So a caller may move on to that millisecond as soon as the
 * clock has ticked once since it found this one full.  Each further
 * millisecond takes a further tick.  The state therefore rises no faster than
 * the clock, however many callers there are, and they all resume together, as
 * they do when the clock is right.
 */
extern GenStatus flake_advance(uint64_t last, int64_t now_ms, int node,
							   uint32_t max_step, Entropy *pool,
							   FlakeWait *wait, uint64_t *next);

#endif /* CORE_FLAKE_GEN_H */
