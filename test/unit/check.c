/*
 * check.c
 *	  The unit tests' harness and entry point.
 */
#include "check.h"

#include <stdio.h>
#include <stdlib.h>

static int tests;
static int failed_tests;
static int failed_checks;
static uint64_t seed = 1;
static uint64_t random_state;

void
check(bool passed, const char *condition, const char *file, int line)
{
	if (!passed && failed_checks++ < 3)
		(void) fprintf(stderr, "# %s:%d: failed: %s\n", file, line, condition);
}

void
run(void (*test)(void), const char *name)
{
	failed_checks = 0;
	random_state = seed;
	test();
	failed_tests += failed_checks > 0;
	printf("%s %d - %s\n", failed_checks > 0 ? "not ok" : "ok", ++tests, name);
}

void
skip(const char *reason)
{
	printf("ok %d # SKIP %s\n", ++tests, reason);
}

/* SplitMix64. */
uint64_t
random_word(void)
{
	uint64_t z = random_state += UINT64_C(0x9E3779B97F4A7C15);

	z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
	z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
	return z ^ z >> 31;
}

uint64_t
edgy_word(void)
{
	uint64_t word = random_word();
	uint64_t mask = UINT64_MAX >> random_word() % 64;

	switch (random_word() % 8)
	{
		case 0:
			return 0;
		case 1:
			return UINT64_MAX;
		case 2:
			return word & mask;
		case 3:
			return word | mask;
		default:
			return word;
	}
}

Id128
edgy_id(void)
{
	uint64_t hi = edgy_word();

	return (Id128){hi, edgy_word()};
}

bool
source_random(void *buffer, size_t length)
{
	for (size_t i = 0; i < length; i++)
		((uint8_t *) buffer)[i] = (uint8_t) random_word();
	return true;
}

bool
source_ones(void *buffer, size_t length)
{
	memset(buffer, 0xFF, length);
	return true;
}

/* It scribbles first, as a source that fails halfway might. */
bool
source_broken(void *buffer, size_t length)
{
	memset(buffer, 0x55, length);
	return false;
}

int
main(void)
{
	const char *given = getenv("SEED");

	if (given != NULL)
		seed = strtoull(given, NULL, 10);
	printf("# seed %llu\n", (unsigned long long) seed);

	run_text_tests();
	run_entropy_tests();
	run_ulid_gen_tests();
	run_time_range_tests();
	run_sort_key_tests();
	run_flake_tests();
	run_uuid_tests();
	run_v7_tests();
	run_clock_tests();

	printf("1..%d\n", tests);
	return failed_tests > 0;
}
