/*
 * ulid_gen.c
 *	  Tests of the ULID generators.
 */
#include "core/ulid_gen.h"

#include "check.h"

static Entropy pool;

static void
adding_carries_but_never_into_the_time(void)
{
	Id128 id = ulid_make(7, 1, UINT64_MAX - 1);

	CHECK(ulid_add(&id, 1) && same_id(id, ulid_make(7, 1, UINT64_MAX)));
	CHECK(ulid_add(&id, 3) && same_id(id, ulid_make(7, 2, 2)));

	id = ulid_make(7, UINT16_MAX, UINT64_MAX - 5);
	CHECK(!ulid_add(&id, 6));
	CHECK(ulid_add(&id, 5) && same_id(id, ulid_last_of(7)));
	CHECK(!ulid_add(&id, 1) && same_id(id, ulid_last_of(7)));
}

static void
all_80_bits_come_from_the_source(void)
{
	Id128 id = {0, 0};

	entropy_init(&pool, source_ones);
	for (int i = 0; i < ENTROPY_POOL_BYTES; i++)
		CHECK(ulid_fresh(0, &pool, &id) == GEN_OK &&
			  same_id(id, (Id128){0xFFFF, UINT64_MAX}));
}

/* The clock goes forward, stands still and goes back, at random. */
static void
a_sequence_rises_whatever_the_clock_does(void)
{
	UlidSequence sequence = {0};
	int64_t clock = 1000000;
	int64_t latest = clock;

	entropy_init(&pool, source_random);
	CHECK(ulid_advance(&sequence, clock, 1, &pool) == GEN_OK);
	for (int trial = 0; trial < TRIALS; trial++)
	{
		uint32_t max_step = (uint32_t) edgy_word() | 1;
		Id128 before = sequence.last;
		uint64_t step;

		clock += (int64_t) (random_word() % 6) - 2;
		CHECK(ulid_advance(&sequence, clock, max_step, &pool) == GEN_OK);
		CHECK(id128_compare(sequence.last, before) > 0);

		step = sequence.last.lo - before.lo;
		if (clock > latest)
		{
			latest = clock;
			CHECK(step > UINT32_MAX);
		}
		else
			CHECK(step >= 1 && step <= max_step);
		CHECK(ulid_ms(sequence.last) == latest);
	}
}

static void
the_first_id_is_fresh_even_at_time_zero(void)
{
	UlidSequence live = {0};
	UlidSequence backfill = {0};

	entropy_init(&pool, source_ones);
	CHECK(ulid_advance(&live, 0, 1, &pool) == GEN_OK);
	CHECK(ulid_advance_at(&backfill, 0, &pool) == GEN_OK);
	CHECK(same_id(live.last, ulid_last_of(0)));
	CHECK(same_id(backfill.last, ulid_last_of(0)));
}

static void
a_failure_leaves_the_sequence_alone(void)
{
	UlidSequence sequence = {0};

	entropy_init(&pool, source_ones);
	CHECK(ulid_advance(&sequence, 5, 1, &pool) == GEN_OK);
	CHECK(ulid_advance(&sequence, 5, 1, &pool) == GEN_OVERFLOW);
	CHECK(ulid_advance(&sequence, 4, 9, &pool) == GEN_OVERFLOW);
	CHECK(ulid_advance_at(&sequence, 5, &pool) == GEN_OVERFLOW);

	entropy_init(&pool, source_broken);
	CHECK(ulid_advance(&sequence, 6, 1, &pool) == GEN_NO_ENTROPY);
	CHECK(ulid_advance(&sequence, 5, 9, &pool) == GEN_NO_ENTROPY);
	CHECK(ulid_advance_at(&sequence, 4, &pool) == GEN_NO_ENTROPY);
	CHECK(same_id(sequence.last, ulid_last_of(5)));

	entropy_init(&pool, source_random);
	CHECK(ulid_advance(&sequence, 6, 1, &pool) == GEN_OK);
}

static void
a_backfill_keeps_to_its_millisecond(void)
{
	UlidSequence sequence = {0};

	entropy_init(&pool, source_random);
	for (int trial = 0; trial < TRIALS; trial++)
	{
		int64_t ms = 1 + (int64_t) (random_word() % 3);
		Id128 before = sequence.last;

		CHECK(ulid_advance_at(&sequence, ms, &pool) == GEN_OK);
		CHECK(ulid_ms(sequence.last) == ms);
		CHECK((sequence.last.lo == before.lo + 1) == (ms == ulid_ms(before)));
	}
}

void
run_ulid_gen_tests(void)
{
	RUN(adding_carries_but_never_into_the_time);
	RUN(all_80_bits_come_from_the_source);
	RUN(a_sequence_rises_whatever_the_clock_does);
	RUN(the_first_id_is_fresh_even_at_time_zero);
	RUN(a_failure_leaves_the_sequence_alone);
	RUN(a_backfill_keeps_to_its_millisecond);
}
