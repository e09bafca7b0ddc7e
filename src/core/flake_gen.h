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
 * Gives a state above "last", in the layout that "node" selects, whichever
 * layout "last" had.  now_ms is within 0..FLAKE_STATE_MAX_MS, and max_step
 * within 1..flake_max_randomness().
 *
 * Using up the clock's own millisecond is GEN_OVERFLOW.  If the clock is
 * behind "last", the wait for it could be long, so the next millisecond is
 * taken instead.
 */
extern GenStatus flake_advance(uint64_t last, int64_t now_ms, int node,
							   uint32_t max_step, Entropy *pool,
							   uint64_t *next);

#endif /* CORE_FLAKE_GEN_H */
