/*
 * flake.c
 *	  Tests of the flake's layout and generator.
 */
#include "check.h"
#include "core/flake_gen.h"
#include "core/flake_text.h"

static Entropy pool;

/* Computed by ulid-flake-go. */
static void
flake_parts_match_a_peer(void)
{
	uint64_t flake = 0;
	ParseError error;

	CHECK(flake_decode("4J4DAGWM9SF9C", FLAKE_TEXT_LENGTH, &flake, &error));
	CHECK(flake == 5265176936851488044);
	CHECK(flake_ms(flake) == 5021264016009);
	CHECK(flake_randomness(flake, false) == 834860);
	CHECK(flake_randomness(flake, true) == 26089 && flake_node(flake) == 12);
	CHECK(flake_make(5021264016009, flake_make_tail(26089, 12)) == flake);
}

static void
one_sequence_rises_across_layouts_and_clocks(void)
{
	int64_t clock = 1000000;
	uint64_t last = 0;
	FlakeWait wait = FLAKE_NO_WAIT;
	int overflows = 0;

	entropy_init(&pool, source_random);
	for (int trial = 0; trial < TRIALS; trial++)
	{
		int node = (int) (random_word() % 33) - 1;
		bool scalable = node != FLAKE_NO_NODE;
		uint32_t max_step = 1 + random_word() % flake_max_randomness(scalable);
		uint64_t next = 0;
		GenStatus status;

		clock += (int64_t) (random_word() % 7) - 2;
		status =
			flake_advance(last, clock, node, max_step, &pool, &wait, &next);
		if (status == GEN_OVERFLOW)
		{
			CHECK(clock <= flake_ms(last));
			overflows++;
			continue;
		}

		CHECK(status == GEN_OK && next > last);
		CHECK(!scalable || flake_node(next) == node);
		if (clock >= flake_ms(last))
			CHECK(flake_ms(next) == clock);
		else
			CHECK(flake_ms(next) <= flake_ms(last) + 1);
		if (flake_ms(next) == flake_ms(last))
			CHECK(flake_randomness(next, scalable) -
					  flake_randomness(last, scalable) <=
				  max_step);
		last = next;
	}
	CHECK(overflows > 0);
}

static GenStatus
step_once(uint64_t last, int64_t clock, int node, uint64_t *next)
{
	FlakeWait wait = FLAKE_NO_WAIT;

	return flake_advance(last, clock, node, 1, &pool, &wait, next);
}

static void
a_full_millisecond_overflows(void)
{
	uint64_t full = flake_make(9, FLAKE_MAX_TAIL);
	uint64_t next = 0;

	entropy_init(&pool, source_ones);
	CHECK(step_once(full - 1, 9, FLAKE_NO_NODE, &next) == GEN_OK);
	CHECK(next == full);
	CHECK(step_once(full, 9, FLAKE_NO_NODE, &next) == GEN_OVERFLOW);
	CHECK(step_once(full - 31, 9, 31, &next) == GEN_OVERFLOW);
	CHECK(step_once(full, 8, FLAKE_NO_NODE, &next) == GEN_OVERFLOW);
}

static void
a_clock_that_is_behind_need_only_tick(void)
{
	uint64_t full = flake_make(9, FLAKE_MAX_TAIL);
	uint64_t next = 0;
	FlakeWait wait = FLAKE_NO_WAIT;

	entropy_init(&pool, source_ones);
	CHECK(flake_advance(full, 3, 0, 1, &pool, &wait, &next) == GEN_OVERFLOW);
	CHECK(flake_advance(full, 3, 0, 1, &pool, &wait, &next) == GEN_OVERFLOW);
	CHECK(flake_advance(full, 2, 0, 1, &pool, &wait, &next) == GEN_OVERFLOW);
	CHECK(flake_advance(full, 3, 0, 1, &pool, &wait, &next) == GEN_OK);
	CHECK(flake_ms(next) == 10);

	/*
	 * That tick was for millisecond 9, and the state has no more after its
	 * last.
	 */
	CHECK(flake_advance(next, 4, 0, 1, &pool, &wait, &next) == GEN_OVERFLOW);
	for (int64_t clock = 5; clock < 8; clock++)
		CHECK(flake_advance(UINT64_MAX, clock, 0, 1, &pool, &wait, &next) ==
			  GEN_OVERFLOW);
}

static void
no_flake_comes_without_entropy(void)
{
	uint64_t next;
	FlakeWait wait = FLAKE_NO_WAIT;

	entropy_init(&pool, source_broken);
	CHECK(step_once(0, 1, FLAKE_NO_NODE, &next) == GEN_NO_ENTROPY);
	CHECK(flake_advance(0, 0, 3, 2, &pool, &wait, &next) == GEN_NO_ENTROPY);
}

void
run_flake_tests(void)
{
	RUN(flake_parts_match_a_peer);
	RUN(one_sequence_rises_across_layouts_and_clocks);
	RUN(a_full_millisecond_overflows);
	RUN(a_clock_that_is_behind_need_only_tick);
	RUN(no_flake_comes_without_entropy);
}
