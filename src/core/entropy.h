/*
 * entropy.h
 *	  A buffer in front of a source of random bytes.
 *
 * A call to a strong source costs about the same for ten bytes as for
 * thousands.  The buffer is filled on first use, and each byte is handed out
 * once and wiped, so the pool keeps no trace of the ids already made.
 */
#ifndef CORE_ENTROPY_H
#define CORE_ENTROPY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define ENTROPY_POOL_BYTES 4096

typedef bool (*EntropySource)(void *buffer, size_t length);

typedef struct Entropy
{
	EntropySource source;
	size_t left; /* bytes[0..left) are unused */
	uint8_t bytes[ENTROPY_POOL_BYTES];
} Entropy;

/* A generator's result.  On failure, the generator's state is unchanged. */
typedef enum GenStatus
{
	GEN_OK,
	GEN_NO_ENTROPY, /* the source failed */
	GEN_OVERFLOW	/* no id is left in this unit of time */
} GenStatus;

static inline void
entropy_init(Entropy *pool, EntropySource source)
{
	memset(pool, 0, sizeof(*pool));
	pool->source = source;
}

/*
 * Fills the pool, discarding its unused bytes.  If the source fails, this
 * returns false and the pool is empty.
 */
extern bool entropy_refill(Entropy *pool);

/* Makes sure that "length" bytes can be taken without calling the source. */
static inline bool
entropy_reserve(Entropy *pool, size_t length)
{
	return pool->left >= length || entropy_refill(pool);
}

/* Moves "length" bytes, at most ENTROPY_POOL_BYTES, out of the pool. */
static inline bool
entropy_take(Entropy *pool, void *out, size_t length)
{
	uint8_t *taken;

	if (!entropy_reserve(pool, length))
		return false;
	pool->left -= length;
	taken = pool->bytes + pool->left;
	memcpy(out, taken, length);
	memset(taken, 0, length);
	return true;
}

/*
 * Draws a step uniformly from 1..max_step.  A step of 1 takes no entropy.
 *
 * This is Lemire's method: the high half of draw * max_step is uniform once
 * the draws whose low half is below 2^32 mod max_step are rejected.
 */
static inline bool
entropy_step(Entropy *pool, uint32_t max_step, uint32_t *step)
{
	uint64_t product = 0;

	while (max_step > 1)
	{
		uint32_t draw;

		if (!entropy_take(pool, &draw, sizeof(draw)))
			return false;
		product = (uint64_t) draw * max_step;
		if ((uint32_t) product >= max_step ||
			(uint32_t) product >= (0 - max_step) % max_step)
			break;
	}
	*step = (uint32_t) (product >> 32) + 1;
	return true;
}

#endif /* CORE_ENTROPY_H */
