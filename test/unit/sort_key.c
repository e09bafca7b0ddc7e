/*
 * sort_key.c
 *	  Tests of the abbreviated sort keys.
 */
#include "core/sort_key.h"

#include "check.h"

#define IDS 400

static SortKeys keys;

/* Near a few bases, in milliseconds that compete for the same slots. */
static Id128
crowded_id(const Id128 *bases)
{
	Id128 base = bases[random_word() % 4];
	int64_t ms =
		(int64_t) (random_word() % 2 + random_word() % 2 * SORT_KEY_SLOTS);
	uint16_t random_hi = (uint16_t) (base.hi + random_word() % 3 - 1);

	return ulid_make(ms, random_hi, base.lo + random_word() % 80000 - 40000);
}

static void
keys_never_contradict_ids(void)
{
	for (int trial = 0; trial < 100; trial++)
	{
		Id128 bases[4];
		Id128 ids[IDS];
		uint64_t made[IDS];

		for (int i = 0; i < 4; i++)
			bases[i] = edgy_id();
		source_random(&keys, sizeof(keys));
		sort_keys_init(&keys);

		for (int i = 0; i < IDS; i++)
		{
			if (i > 0 && i % 10 == 0)
				ids[i] = ids[random_word() % i];
			else
				ids[i] = i % 10 == 9 ? edgy_id() : crowded_id(bases);
			made[i] = sort_key(&keys, ids[i]);

			for (int j = 0; j < i; j++)
			{
				int order = (made[i] > made[j]) - (made[i] < made[j]);

				CHECK(order == 0 || order == id128_compare(ids[i], ids[j]));
			}
		}
	}
}

static void
a_burst_has_no_ties(void)
{
	Id128 id = ulid_make(1700000000000, 0xBEEF, UINT64_C(1) << 40);
	uint64_t last = 0;

	sort_keys_init(&keys);
	for (int i = 0; i < 10000; i++, id.lo++)
	{
		uint64_t key = sort_key(&keys, id);

		CHECK(key > last);
		last = key;
	}
}

void
run_sort_key_tests(void)
{
	RUN(keys_never_contradict_ids);
	RUN(a_burst_has_no_ties);
}
