/*
 * clocks.c
 *	  Simulates callers of each generator under a clock that is set back.
 *
 * Whatever the load, ids must rise, stay no further ahead of the clock than it
 * was set back, cost no longer wait than under a healthy clock, and return to
 * the clock when the load ends.
 */
#include "check.h"
#include "core/flake_gen.h"
#include "core/ulid_gen.h"
#include "core/ulid_v7.h"
#include "core/uuid_v1.h"

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define HOUR_NS (3600000 * NS_PER_MS)
#define ROUNDS 30
#define CALLERS 16

static Entropy pool;

typedef struct Clock
{
	int64_t real_ns;
	int64_t lost_ns; /* the sum of its steps back */
} Clock;

static int64_t
clock_ns(const Clock *clock)
{
	return 1000 * HOUR_NS + clock->real_ns - clock->lost_ns;
}

/* Now and then, by a few milliseconds or by an hour. */
static void
maybe_step_back(Clock *clock)
{
	if (random_word() % (TRIALS / 3) == 0)
		clock->lost_ns += random_word() % 4 == 0
							  ? HOUR_NS
							  : (int64_t) (1 + random_word() % 50) * NS_PER_MS;
}

/* A backend, between the steps of the loop in which it gets a flake. */
typedef struct Caller
{
	int64_t wakes_ns;
	FlakeWait wait;
	uint64_t last; /* the state as it was read */
	uint64_t next; /* what it will try to swap in, or 0 */
	int made;
} Caller;

static Caller *
first_to_wake(Caller *callers, size_t count)
{
	Caller *first = callers;

	for (size_t i = 1; i < count; i++)
	{
		if (callers[i].wakes_ns < first->wakes_ns)
			first = &callers[i];
	}
	return first;
}

static void
take_turn(Caller *caller, uint64_t *state, const Clock *clock, int node,
		  uint32_t max_step)
{
	int64_t now = clock_ns(clock);

	caller->wakes_ns += (int64_t) (random_word() % 5000);
	if (caller->next == 0)
	{
		caller->last = *state;
		if (flake_advance(caller->last, now / NS_PER_MS, node, max_step, &pool,
						  &caller->wait, &caller->next) == GEN_OVERFLOW)
			caller->wakes_ns += NS_PER_MS - now % NS_PER_MS;
		return;
	}

	if (*state == caller->last)
	{
		CHECK(caller->next > *state);
		*state = caller->next;
		caller->wait = FLAKE_NO_WAIT;
		caller->made++;
	}
	caller->next = 0;
}

static void
simulate_flakes(void)
{
	Caller callers[CALLERS];
	size_t count = 1 + random_word() % CALLERS;
	int node = random_word() % 2 ? FLAKE_NO_NODE : 1;
	uint32_t max_step = flake_max_randomness(node == 1) >> random_word() % 4;
	Clock clock = {0, 0};
	uint64_t state = 0;
	int64_t moved_ns = 0;
	FlakeWait wait = FLAKE_NO_WAIT;

	for (size_t i = 0; i < count; i++)
		callers[i] = (Caller){.wait = FLAKE_NO_WAIT};

	for (int turn = 0; turn < TRIALS; turn++)
	{
		Caller *caller = first_to_wake(callers, count);
		uint64_t before = state;

		clock.real_ns = caller->wakes_ns;
		maybe_step_back(&clock);
		take_turn(caller, &state, &clock, node, max_step);
		CHECK(flake_ms(state) * NS_PER_MS - clock_ns(&clock) <= clock.lost_ns);

		/* One tick, and one more if a step back has just undone it. */
		if (state != before)
			moved_ns = clock.real_ns;
		CHECK(clock.real_ns - moved_ns < 2 * NS_PER_MS + 20 * NS_PER_US);
	}

	/* Nobody starves. */
	for (size_t i = 0; i < count; i++)
		CHECK(callers[i].made > callers[0].made / 2);

	clock.real_ns += clock.lost_ns + NS_PER_MS;
	CHECK(flake_advance(state, clock_ns(&clock) / NS_PER_MS, node, max_step,
						&pool, &wait, &state) == GEN_OK);
	CHECK(flake_ms(state) == clock_ns(&clock) / NS_PER_MS);
}

static void
flakes_never_gain_on_the_clock(void)
{
	entropy_init(&pool, source_random);
	for (int round = 0; round < ROUNDS; round++)
		simulate_flakes();
}

/* The callers are faster than any machine: up to fifty to the microsecond. */
static void
tick(Clock *clock)
{
	clock->real_ns += 20 + (int64_t) (random_word() % 40);
	maybe_step_back(clock);
}

static void
version_1_uuids_never_gain_on_the_clock(void)
{
	UuidV1Sequence sequence = {0};
	Clock clock = {0, 0};
	int64_t made_ns = 0;
	int64_t last = 0;

	entropy_init(&pool, source_random);
	for (int turn = 0; turn < ROUNDS * TRIALS; turn++)
	{
		int64_t now;
		Id128 uuid = {0, 0};

		tick(&clock);
		now = clock_ns(&clock) / NS_PER_US * UUID_TICKS_PER_US;
		CHECK(clock.real_ns - made_ns < 2 * NS_PER_US);
		if (uuid_v1_is_early(&sequence, now))
			continue;

		CHECK(uuid_v1_advance(&sequence, now, &pool, &uuid) == GEN_OK);
		CHECK(uuid_v1_ticks(uuid) > last);
		last = uuid_v1_ticks(uuid);
		made_ns = clock.real_ns;

		/* A step starts a new microsecond, and so allows ten more. */
		CHECK((last - now) * 100 < clock.lost_ns + 200 * NS_PER_US);
		CHECK(clock.lost_ns > 0 || last - now < UUID_TICKS_PER_US);
	}
}

static void
ulids_stay_in_the_latest_millisecond_seen(void)
{
	UlidSequence sequence = {0};
	Id128 v7 = {0, 0};
	Clock clock = {0, 0};
	int64_t latest_ms = 0;

	entropy_init(&pool, source_random);
	for (int turn = 0; turn < ROUNDS * TRIALS; turn++)
	{
		Id128 before[] = {sequence.last, v7};
		int64_t ms;

		tick(&clock);
		ms = clock_ns(&clock) / NS_PER_MS;
		latest_ms = ms > latest_ms ? ms : latest_ms;

		CHECK(ulid_advance(&sequence, ms, UINT32_MAX, &pool) == GEN_OK);
		CHECK(v7_advance(&v7, ms,
						 (uint32_t) (clock_ns(&clock) / NS_PER_US % 1000),
						 &pool) == GEN_OK);
		CHECK(id128_compare(sequence.last, before[0]) > 0);
		CHECK(id128_compare(v7, before[1]) > 0);
		CHECK(ulid_ms(sequence.last) == latest_ms && ulid_ms(v7) == latest_ms);
	}
}

void
run_clock_tests(void)
{
	RUN(flakes_never_gain_on_the_clock);
	RUN(version_1_uuids_never_gain_on_the_clock);
	RUN(ulids_stay_in_the_latest_millisecond_seen);
}
