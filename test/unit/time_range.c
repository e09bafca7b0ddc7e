/*
 * time_range.c
 *	  Tests of the bounds that stand for a comparison with a time.
 */
#include "core/time_range.h"

#include "check.h"

#define MAX_MS 4

static void
check_all_tests(int64_t us, int64_t origin_ms)
{
	for (int i = 0; i < 4; i++)
	{
		TimeTest test = {i & 1, i & 2};
		MsRange range = ms_range_passing(test, us, origin_ms, MAX_MS);

		CHECK(range.first >= 0 && range.first <= MAX_MS);
		CHECK(range.last >= 0 && range.last <= MAX_MS);
		for (int64_t ms = 0; ms <= MAX_MS; ms++)
		{
			int64_t time = (origin_ms + ms) * 1000;
			bool passes =
				time == us ? test.inclusive : (time > us) == test.after;

			CHECK(passes == (ms >= range.first && ms <= range.last));
		}
	}
}

static void
ranges_are_exact_for_every_microsecond(void)
{
	for (int64_t origin_ms = -7; origin_ms <= 3; origin_ms++)
	{
		for (int64_t us = -10000; us <= 10000; us++)
			check_all_tests(us, origin_ms);
		check_all_tests(INT64_MIN, origin_ms);
		check_all_tests(INT64_MAX, origin_ms);
	}
}

void
run_time_range_tests(void)
{
	RUN(ranges_are_exact_for_every_microsecond);
}
