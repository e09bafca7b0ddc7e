/*
 * uuid.c
 *	  Tests of the UUID formats and of version 1.
 */
#include "check.h"
#include "core/ulid.h"
#include "core/uuid_bytes.h"
#include "core/uuid_text.h"
#include "core/uuid_v1.h"
#include "model/model.h"

static Entropy pool;

/* Random but for the version and variant. */
static Id128
random_v1(void)
{
	Id128 id = edgy_id();

	return (Id128){(id.hi & ~UINT64_C(0xF000)) | 0x1000,
				   id.lo >> 2 | UINT64_C(1) << 63};
}

/* The example in RFC 9562, appendix A.1: 2022-02-22 19:22:22 UTC. */
static void
v1_time_matches_the_rfc(void)
{
	Id128 example = {0xC232AB00941411EC, 0xB3C89F6BDECED846};
	UuidV1Sequence sequence = {0, example.lo};
	Id128 made = {0, 0};

	CHECK(uuid_v1_ticks(example) == INT64_C(16455577420000000));
	CHECK(uuid_v1_advance(&sequence, INT64_C(16455577420000000), &pool,
						  &made) == GEN_OK);
	CHECK(same_id(made, example));
}

static void
every_style_and_order_round_trips(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		Id128 uuid = edgy_id();
		Id128 back;
		UuidOrder order = (UuidOrder) (trial % 3);
		uint8_t bytes[ID128_BYTES];
		char text[UUID_TEXT_MAX_LENGTH + 1];
		ParseError error;

		uuid_store(uuid, order, bytes);
		CHECK(same_id(uuid_load(bytes, order), uuid));

		uuid_encode(uuid, (UuidStyle) (trial % 5), text);
		CHECK(uuid_decode(text, strlen(text), &back, &error));
		CHECK(same_id(back, uuid) && agrees_uuid(text, strlen(text)));
	}
}

static void
dense_bytes_and_ulids_sort_by_time(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		Id128 uuids[2] = {random_v1(), random_v1()};
		Id128 ulids[2];
		uint8_t dense[2][ID128_BYTES];
		int converted = 0;
		int order;

		/* Half of the pairs are within a few milliseconds. */
		if (trial % 2 == 0)
			uuids[1].hi = uuids[0].hi ^ (random_word() & 0xFFFF) << 32;
		order = sign(uuid_v1_ticks(uuids[0]) - uuid_v1_ticks(uuids[1]));

		for (int i = 0; i < 2; i++)
		{
			uuid_store(uuids[i], UUID_ORDER_DENSE, dense[i]);
			converted += uuid_v1_to_ulid(uuids[i], &ulids[i]) == UUID_V1_OK;
		}
		if (order != 0)
			CHECK(sign(memcmp(dense[0], dense[1], ID128_BYTES)) == order);
		if (order != 0 && converted == 2)
			CHECK(id128_compare(ulids[0], ulids[1]) == order);
	}
}

static void
the_ulid_mapping_is_one_to_one(void)
{
	int accepted = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		Id128 uuid = random_v1();
		Id128 ulid = {0, 0};
		Id128 back = {0, 0};

		if (uuid_v1_ticks(uuid) < 0)
			CHECK(uuid_v1_to_ulid(uuid, &ulid) == UUID_V1_BEFORE_1970);
		else
		{
			CHECK(uuid_v1_to_ulid(uuid, &ulid) == UUID_V1_OK);
			CHECK(ulid_ms(ulid) == uuid_v1_ticks(uuid) / 10000);
			CHECK(uuid_v1_from_ulid(ulid, &back) == UUID_V1_OK);
			CHECK(same_id(back, uuid));
		}

		ulid = edgy_id();
		if (uuid_v1_from_ulid(ulid, &uuid) == UUID_V1_OK)
		{
			CHECK(uuid_v1_to_ulid(uuid, &back) == UUID_V1_OK);
			CHECK(same_id(back, ulid));
			accepted++;
		}
	}
	CHECK(accepted > 0 && accepted < TRIALS);
}

static void
v1_time_rises_whatever_the_clock_does(void)
{
	UuidV1Sequence sequence = {0};
	int64_t clock = -1000;
	Id128 last = {0, 0};
	Id128 uuid = {0, 0};

	entropy_init(&pool, source_broken);
	CHECK(uuid_v1_advance(&sequence, clock, &pool, &last) == GEN_NO_ENTROPY);

	entropy_init(&pool, source_random);
	CHECK(uuid_v1_advance(&sequence, clock, &pool, &last) == GEN_OK);
	CHECK(uuid_v1_ticks(last) == clock && (last.lo >> 40 & 1) == 1);
	for (int trial = 0; trial < TRIALS; trial++)
	{
		int64_t next = uuid_v1_ticks(last) + 1;

		clock += (int64_t) (random_word() % 21) - 8;
		CHECK(uuid_v1_advance(&sequence, clock, &pool, &uuid) == GEN_OK);
		CHECK(uuid_v1_ticks(uuid) == (clock > next ? clock : next));
		CHECK(uuid_is_v1(uuid) && uuid.lo == last.lo);
		last = uuid;
	}

	CHECK(uuid_v1_advance(&sequence, UUID_MAX_TICKS, &pool, &uuid) == GEN_OK);
	CHECK(uuid_v1_advance(&sequence, 0, &pool, &uuid) == GEN_OVERFLOW);
}

void
run_uuid_tests(void)
{
	RUN(v1_time_matches_the_rfc);
	RUN(every_style_and_order_round_trips);
	RUN(dense_bytes_and_ulids_sort_by_time);
	RUN(the_ulid_mapping_is_one_to_one);
	RUN(v1_time_rises_whatever_the_clock_does);
}
