/*
 * entropy.c
 *	  Tests of the entropy pool.
 */
#include "check.h"

static Entropy pool;
static int fills;

/* Numbers its 16-bit words, so that a repeat shows. */
static bool
source_numbered(void *buffer, size_t length)
{
	for (size_t i = 0; i < length / 2; i++)
	{
		uint16_t number = (uint16_t) (fills * (length / 2) + i + 1);

		memcpy((char *) buffer + 2 * i, &number, 2);
	}
	fills++;
	return true;
}

static void
bytes_come_lazily_once_and_are_wiped(void)
{
	static bool seen[UINT16_MAX + 1];

	entropy_init(&pool, source_numbered);
	CHECK(fills == 0);
	for (int i = 0; i < 3 * ENTROPY_POOL_BYTES / 2; i++)
	{
		uint16_t number = 0;

		CHECK(entropy_take(&pool, &number, sizeof(number)));
		CHECK(number != 0 && !seen[number]);
		CHECK(pool.bytes[pool.left] == 0 && pool.bytes[pool.left + 1] == 0);
		seen[number] = true;
	}
	CHECK(fills == 3);
}

static void
nothing_comes_from_a_failed_fill(void)
{
	uint8_t out[ENTROPY_POOL_BYTES];
	uint32_t step;

	entropy_init(&pool, source_ones);
	CHECK(entropy_take(&pool, out, ENTROPY_POOL_BYTES - 4));
	pool.source = source_broken;
	CHECK(!entropy_take(&pool, out, 8));
	CHECK(!entropy_take(&pool, out, 1));
	CHECK(!entropy_step(&pool, 2, &step));
}

/*
 * Without rejection, a maximum of 3 * 2^30 would give one residue modulo 3
 * half of the time.  The tolerance is over six standard deviations.
 */
static void
steps_are_uniform(void)
{
	static const uint32_t maxima[] = {3, 255, UINT32_C(3) << 30, UINT32_MAX};

	entropy_init(&pool, source_random);
	for (int m = 0; m < 4; m++)
	{
		int residues[3] = {0};
		int thirds[3] = {0};

		for (int trial = 0; trial < TRIALS; trial++)
		{
			uint32_t step = 0;

			CHECK(entropy_step(&pool, maxima[m], &step));
			CHECK(step >= 1 && step <= maxima[m]);
			residues[step % 3]++;
			thirds[(step - 1) / (maxima[m] / 3) % 3]++;
		}
		for (int i = 0; i < 3; i++)
		{
			CHECK(residues[i] > TRIALS / 3 - 1000);
			CHECK(thirds[i] > TRIALS / 3 - 1000);
		}
	}
}

void
run_entropy_tests(void)
{
	RUN(bytes_come_lazily_once_and_are_wiped);
	RUN(nothing_comes_from_a_failed_fill);
	RUN(steps_are_uniform);
}
