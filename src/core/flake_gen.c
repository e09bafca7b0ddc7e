/*
 * flake_gen.c
 *	  The flake generator, with time and entropy passed in.
 */
#include "core/flake_gen.h"

GenStatus
flake_advance(uint64_t last, int64_t now_ms, int node, uint32_t max_step,
			  Entropy *pool, FlakeWait *wait, uint64_t *next)
{
	bool scalable = node != FLAKE_NO_NODE;
	uint32_t limit = flake_max_randomness(scalable);
	int64_t ms = flake_ms(last);
	uint32_t randomness;

	if (now_ms > ms)
		ms = now_ms;
	else
	{
		uint32_t step;

		if (!entropy_step(pool, max_step, &step))
			return GEN_NO_ENTROPY;
		randomness = flake_randomness(last, scalable) + step;
		if (randomness <= limit)
		{
			*next = flake_make(ms, flake_make_tail(randomness, node));
			return GEN_OK;
		}
		if (wait->full_ms != ms || now_ms <= wait->clock_ms || now_ms == ms ||
			ms == FLAKE_STATE_MAX_MS)
		{
			*wait = (FlakeWait){ms, now_ms};
			return GEN_OVERFLOW;
		}
		ms++;
	}

	if (!entropy_take(pool, &randomness, sizeof(randomness)))
		return GEN_NO_ENTROPY;
	*next = flake_make(ms, flake_make_tail(randomness & limit, node));
	return GEN_OK;
}
