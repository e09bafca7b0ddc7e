/*
 * ulid_v7.c
 *	  Tests of the version 7 layout and generator.
 */
#include "core/ulid_v7.h"

#include "check.h"

static Entropy pool;

/*
 * RFC 9562 works out 0.4567 ms as the fraction 1870; 456 and 457 us flank it.
 */
static void
the_layout_is_the_rfcs(void)
{
	Id128 id = {0, 0};

	entropy_init(&pool, source_ones);
	CHECK(v7_fresh(0x017F22E279B0, 500, &pool, &id) == GEN_OK);
	CHECK(same_id(id, (Id128){0x017F22E279B07800, 0xBFFFFFFFFFFFFFFF}));
	CHECK(v7_time_word(0, 456) < 0x7000 + 1870);
	CHECK(v7_time_word(0, 457) > 0x7000 + 1870);
	CHECK(v7_time_word(ULID_MAX_MS, 999) == 0xFFFFFFFFFFFF7FFB);
}

static void
steps_are_random_and_fresh_bits_come_with_the_clock(void)
{
	Id128 last = {0, 0};
	uint64_t steps = 0;

	entropy_init(&pool, source_random);
	for (uint32_t us = 0; us < 1000; us++)
	{
		Id128 before = last;

		CHECK(v7_advance(&last, 0, us, &pool) == GEN_OK);
		CHECK(last.hi > before.hi && last.lo - before.lo > UINT32_MAX);
		CHECK(uuid_version(last) == 7 && uuid_has_rfc_variant(last));

		before = last;
		CHECK(v7_advance(&last, 0, us, &pool) == GEN_OK);
		CHECK(last.hi == before.hi && last.lo > before.lo);
		CHECK(last.lo - before.lo <= UINT32_MAX);
		steps |= last.lo - before.lo;
	}
	CHECK(steps == UINT32_MAX);
}

static void
a_carry_stays_within_its_microsecond(void)
{
	Id128 last = {0, 0};

	entropy_init(&pool, source_ones);
	CHECK(v7_advance(&last, 5, 0, &pool) == GEN_OK);
	CHECK(v7_advance(&last, 5, 0, &pool) == GEN_OK);
	CHECK(last.hi == v7_time_word(5, 0) + 1 && last.hi < v7_time_word(5, 1));
	CHECK(uuid_has_rfc_variant(last));
}

/* All ones make the largest step, which is 2^32 - 1. */
static void
only_a_step_past_the_random_bits_carries(void)
{
	const uint64_t top = 0xBFFFFFFFFFFFFFFF;
	Id128 last = ulid_make(5, 0x7FFE, top - UINT32_MAX);

	entropy_init(&pool, source_ones);
	CHECK(v7_advance(&last, 5, 0, &pool) == GEN_OK);
	CHECK(same_id(last, ulid_make(5, 0x7FFE, top)));

	last.lo = top - UINT32_MAX + 1;
	CHECK(v7_advance(&last, 5, 0, &pool) == GEN_OK);
	CHECK(same_id(last, ulid_make(5, 0x7FFF, 0x8000000000000000)));
}

static void
a_failure_leaves_the_last_id_alone(void)
{
	const Id128 full = ulid_make(5, 0x7FFF, 0xBFFFFFFFFFFFFFFF);
	Id128 last = full;

	entropy_init(&pool, source_random);
	CHECK(v7_advance(&last, 5, 999, &pool) == GEN_OVERFLOW);
	entropy_init(&pool, source_broken);
	CHECK(v7_advance(&last, 5, 999, &pool) == GEN_NO_ENTROPY);
	CHECK(v7_advance(&last, 6, 0, &pool) == GEN_NO_ENTROPY);
	CHECK(same_id(last, full));
}

void
run_v7_tests(void)
{
	RUN(the_layout_is_the_rfcs);
	RUN(steps_are_random_and_fresh_bits_come_with_the_clock);
	RUN(a_carry_stays_within_its_microsecond);
	RUN(only_a_step_past_the_random_bits_carries);
	RUN(a_failure_leaves_the_last_id_alone);
}
