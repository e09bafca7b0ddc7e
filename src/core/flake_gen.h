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

/* What a call last found full, and when.  It starts as FLAKE_NO_WAIT. */
typedef struct FlakeWait
{
	int64_t full_ms;
	int64_t clock_ms;
} FlakeWait;

#define FLAKE_NO_WAIT ((FlakeWait){-1, 0})

/*
 * Gives a state above "last", in the layout that "node" selects, whichever
 * layout "last" had.  now_ms was read after "last" and is within
 * 0..FLAKE_STATE_MAX_MS, and max_step is within 1..flake_max_randomness().
 *
 * A full millisecond is GEN_OVERFLOW: wait for the clock's next tick, and call
 * again with the same "wait".  A clock that was set back may be an hour from
 * the next free millisecond, so that is taken once the clock has ticked at all.
 * Whoever takes the one after must see a later tick still.  So the state rises
 * no faster than the clock, however many call, and all of them wake together
 * as they do under a healthy clock.
 */
extern GenStatus flake_advance(uint64_t last, int64_t now_ms, int node,
							   uint32_t max_step, Entropy *pool,
							   FlakeWait *wait, uint64_t *next);

#endif /* CORE_FLAKE_GEN_H */
