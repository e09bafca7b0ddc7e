/*
 * ulid_gen.h
 *	  The ULID generators, with time and entropy passed in.
 *
 * They are inline because a function call would cost more than their work.
 */
#ifndef CORE_ULID_GEN_H
#define CORE_ULID_GEN_H

#include "core/entropy.h"
#include "core/ulid.h"

/* A zeroed struct is a sequence that has not started. */
typedef struct UlidSequence
{
	Id128 last;
	bool started;
} UlidSequence;

/* Makes an id in millisecond "ms", with 80 fresh random bits. */
static inline GenStatus
ulid_fresh(int64_t ms, Entropy *pool, Id128 *id)
{
	uint8_t bytes[ULID_RANDOM_BYTES];
	uint16_t random_hi;
	uint64_t random_lo;

	if (!entropy_take(pool, bytes, sizeof(bytes)))
		return GEN_NO_ENTROPY;
	memcpy(&random_lo, bytes, sizeof(random_lo));
	memcpy(&random_hi, bytes + sizeof(random_lo), sizeof(random_hi));
	*id = ulid_make(ms, random_hi, random_lo);
	return GEN_OK;
}

static inline GenStatus
ulid_restart(UlidSequence *sequence, int64_t ms, Entropy *pool)
{
	GenStatus status = ulid_fresh(ms, pool, &sequence->last);

	if (status == GEN_OK)
		sequence->started = true;
	return status;
}

/*
 * Sets sequence->last to a greater id.  If "ms" is later than its millisecond,
 * the new id has fresh random bits.  Otherwise it is the last id plus a random
 * step of 1..max_step, so ids still rise when the clock has gone back.
 */
static inline GenStatus
ulid_advance(UlidSequence *sequence, int64_t ms, uint32_t max_step,
			 Entropy *pool)
{
	uint32_t step;

	if (!sequence->started || ms > ulid_ms(sequence->last))
		return ulid_restart(sequence, ms, pool);
	if (!entropy_step(pool, max_step, &step))
		return GEN_NO_ENTROPY;
	return ulid_add(&sequence->last, step) ? GEN_OK : GEN_OVERFLOW;
}

/*
 * Like ulid_advance() with a step of 1, but the new id is always in "ms", even
 * if that is earlier than the last id.
 */
static inline GenStatus
ulid_advance_at(UlidSequence *sequence, int64_t ms, Entropy *pool)
{
	if (ms != ulid_ms(sequence->last))
		return ulid_restart(sequence, ms, pool);
	return ulid_advance(sequence, ms, 1, pool);
}

#endif /* CORE_ULID_GEN_H */
