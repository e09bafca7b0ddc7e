/*
 * text.c
 *	  Tests of the base32 codec and of every parser.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "core/base32.h"
#include "core/base32_avx2.h"
#include "core/flake_text.h"
#include "core/typeid.h"
#include "core/ulid.h"
#include "core/ulid_text.h"
#include "core/uuid_text.h"
#include "model/model.h"

static const char *const samples[] = {
	"01ARZ3NDEKTSV4RRFFQ69G5FAV",
	"7ZZZZZZZZZZZZZZZZZZZZZZZZZ",
	"00000000000000000000000000",
	" 01arz3ndektsv4rrffq69g5fav\r\n",
	"O1ARZ3NDEI-TSV4RRFFQ69G5FAL",
	"00CMXB6TAK4SA",
	"7ZZZZZZZZZZZZ ",
	" 14246757444195114\r\n",
	"9223372036854775807",
	"18446744073709551617",
	"01563e3a-b5d3-d676-4c61-efb99302bd5b",
	"01563E3AB5D3D6764C61EFB99302BD5B",
	"{0156-3e3a-b5d3-d676-4c61-efb9-9302-bd5b}",
	"urn:uuid:77b99cea-8ab4-11e8-96a8-185e0fad6335",
	"\\x01563e3ab5d3d6764c61efb99302bd5b",
	"line_item_01arz3ndektsv4rrffq69g5fav",
	"_7zzzzzzzzzzzzzzzzzzzzzzzzz",
	"@EeiKtHe5nOqWqBheD61jNQ",
	"@EeMuJIi-wtuIE0h2hZKTWQ=="};

#define SAMPLES (sizeof(samples) / sizeof(samples[0]))

/* The text is on the heap and unterminated, so that ASan sees an over-read. */
static void
check_parsers(const char *text, size_t length)
{
	char *exact = malloc(length > 0 ? length : 1);

	memcpy(exact, text, length);
	CHECK(agrees_ulid(exact, length));
	CHECK(agrees_repair(exact, length));
	CHECK(agrees_flake(exact, length));
	CHECK(agrees_uuid(exact, length));
	CHECK(agrees_typeid(exact, length));
	free(exact);
}

/* Computed by oklog/ulid. */
static void
ulid_text_matches_a_peer(void)
{
	static const struct
	{
		const char *text;
		int64_t ms;
		Id128 id;
	} known[] = {{"01ARZ3NDEKTSV4RRFFQ69G5FAV",
				  1469922850259,
				  {0x01563e3ab5d3d676, 0x4c61efb99302bd5b}},
				 {"000000000Y960RAPMMTB225B6J",
				  30,
				  {0x00000000001e4981, 0x855a94d2c422acd2}},
				 {"02D2V8WTHZ26E1C3R70BTGB63N",
				  2648762640959,
				  {0x0268b68e6a3f119c, 0x160f0702f5059875}}};

	for (size_t i = 0; i < sizeof(known) / sizeof(known[0]); i++)
	{
		char text[ULID_TEXT_LENGTH + 1];
		Id128 id;
		ParseError error;

		ulid_encode(known[i].id, text);
		CHECK(strcmp(text, known[i].text) == 0);
		CHECK(ulid_decode(known[i].text, ULID_TEXT_LENGTH, &id, &error));
		CHECK(same_id(id, known[i].id) && ulid_ms(id) == known[i].ms);
	}
}

static void
ulid_text_round_trips_in_any_case(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		Id128 id = edgy_id();
		Id128 back;
		uint8_t bytes[ID128_BYTES];
		char text[ULID_TEXT_LENGTH + 1];
		char expected[ULID_TEXT_LENGTH + 1];
		uint64_t cases = random_word();
		ParseError error;

		id128_store(id, bytes);
		model_encode(bytes, sizeof(bytes), ULID_TEXT_LENGTH, expected);
		ulid_encode(id, text);
		CHECK(strcmp(text, expected) == 0);

		for (int i = 0; i < ULID_TEXT_LENGTH; i++)
			text[i] = (char) (cases >> i & 1 ? tolower(text[i]) : text[i]);
		CHECK(ulid_decode(text, ULID_TEXT_LENGTH, &back, &error));
		CHECK(same_id(back, id));
	}
}

static void
flake_text_round_trips(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		uint64_t flake = edgy_word() >> 1;
		uint64_t back;
		uint8_t bytes[ID128_BYTES];
		char text[FLAKE_TEXT_LENGTH + 1];
		char expected[FLAKE_TEXT_LENGTH + 1];
		ParseError error;

		id128_store((Id128){flake, 0}, bytes);
		model_encode(bytes, sizeof(flake), FLAKE_TEXT_LENGTH, expected);
		flake_encode(flake, text);
		CHECK(strcmp(text, expected) == 0);
		CHECK(flake_decode(text, FLAKE_TEXT_LENGTH, &back, &error));
		CHECK(back == flake);
	}
}

static void
a_flake_is_read_from_a_number_of_over_13_digits(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		unsigned long long number = edgy_word() >> trial % 32;
		char text[24];
		int length = snprintf(text, sizeof(text), "%llu", number);
		uint64_t flake = 0;
		ParseError error;
		bool is_read = flake_decode(text, (size_t) length, &flake, &error);

		CHECK((is_read && flake == number) ==
			  (length > 13 && number <= INT64_MAX));
	}
}

static void
text_and_bytes_and_uuids_sort_alike(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		Id128 ids[2] = {edgy_id(), edgy_id()};
		uint8_t bytes[2][ID128_BYTES];
		char text[2][ULID_TEXT_LENGTH + 1];
		char uuid[2][UUID_TEXT_MAX_LENGTH + 1];
		int order;

		if (trial % 2 == 0)
			ids[1].hi = ids[0].hi;
		for (int i = 0; i < 2; i++)
		{
			id128_store(ids[i], bytes[i]);
			ulid_encode(ids[i], text[i]);
			uuid_encode(ids[i], UUID_STYLE_CANONICAL, uuid[i]);
		}
		order = id128_compare(ids[0], ids[1]);
		CHECK(order == sign(memcmp(bytes[0], bytes[1], ID128_BYTES)));
		CHECK(order == sign(strcmp(text[0], text[1])));
		CHECK(order == sign(strcmp(uuid[0], uuid[1])));
	}
}

/* Each byte value replaces, and is put before, each byte of each sample. */
static void
every_byte_at_every_position(void)
{
	for (size_t s = 0; s < SAMPLES; s++)
	{
		size_t length = strlen(samples[s]);

		for (size_t at = 0; at <= length; at++)
		{
			for (int byte = 0; byte < 256; byte++)
			{
				char text[64];

				memcpy(text, samples[s], length + 1);
				text[at] = (char) byte;
				check_parsers(text, length);
				memcpy(text + at + 1, samples[s] + at, length - at);
				check_parsers(text, length + 1);
			}
		}
	}
}

static void
every_part_of_a_sample(void)
{
	for (size_t s = 0; s < SAMPLES; s++)
	{
		size_t length = strlen(samples[s]);

		for (size_t start = 0; start <= length; start++)
		{
			for (size_t end = start; end <= length; end++)
				check_parsers(samples[s] + start, end - start);
		}
	}
}

static void
typeid_prefixes_of_every_length(void)
{
	for (size_t length = 0; length <= TYPEID_MAX_PREFIX + 2; length++)
	{
		char text[128];

		memset(text, 'a', length);
		text[length] = '_';
		memset(text + length + 1, '7', ULID_TEXT_LENGTH);
		check_parsers(text, length + 1 + ULID_TEXT_LENGTH);
	}
}

static void
a_prefix_spans_the_ids_that_start_with_it(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		Id128 id = edgy_id();
		Id128 near = {id.hi ^ edgy_word(), id.lo ^ edgy_word()};
		size_t length = random_word() % (ULID_TEXT_LENGTH + 1);
		char text[ULID_TEXT_LENGTH + 1];
		char prefix[ULID_TEXT_LENGTH + 1];
		Id128 first = {0, 0};
		Id128 last = {0, 0};

		ulid_encode(id, text);
		ulid_encode(near, prefix);
		CHECK(ulid_prefix_end(prefix, length, false, &first));
		CHECK(ulid_prefix_end(prefix, length, true, &last));
		CHECK(
			(id128_compare(first, id) <= 0 && id128_compare(id, last) <= 0) ==
			(strncmp(text, prefix, length) == 0));
	}
}

static ParseError
ulid_fault(const char *text, size_t length)
{
	Id128 id;
	ParseError error = {0};

	CHECK(!ulid_decode(text, length, &id, &error));
	return error;
}

static void
a_bad_character_is_located(void)
{
	for (size_t at = 0; at < ULID_TEXT_LENGTH; at++)
	{
		char text[] = "  01ARZ3NDEKTSV4RRFFQ69G5FAV";
		ParseError error;

		text[2 + at] = 'U';
		error = ulid_fault(text, strlen(text));
		CHECK(error.fault == PARSE_BAD_CHARACTER && error.offset == 2 + at);
	}
}

static void
a_bad_length_is_counted(void)
{
	char text[PARSE_MAX_BYTES + 1];

	memset(text, 'Z', sizeof(text));
	for (size_t length = 0; length <= sizeof(text); length++)
	{
		ParseError error = ulid_fault(text, length);

		if (length == ULID_TEXT_LENGTH)
			CHECK(error.fault == PARSE_TOO_LARGE);
		else if (length > PARSE_MAX_BYTES)
			CHECK(error.fault == PARSE_TOO_LONG && error.found == length);
		else
			CHECK(error.fault == PARSE_BAD_LENGTH && error.found == length);
	}
}

#ifdef BASE32_AVX2
static void
avx2_agrees_with_the_portable_decoder(void)
{
	for (int trial = 0; trial < 16 * ULID_TEXT_LENGTH * 256; trial++)
	{
		char text[ULID_TEXT_LENGTH + 1];
		int64_t portable[4];
		int64_t vector[4];
		bool valid;

		ulid_encode(edgy_id(), text);
		text[trial / 256 % ULID_TEXT_LENGTH] = (char) (trial % 256);
		portable[0] = base32_decode2(text);
		for (size_t i = 1; i < 4; i++)
			portable[i] = base32_decode8(text + 8 * i - 6);
		valid = (portable[0] | portable[1] | portable[2] | portable[3]) >= 0;

		CHECK(base32_avx2_decode26(text, vector) == valid);
		CHECK(!valid || memcmp(vector, portable, sizeof(vector)) == 0);
	}
}
#endif

static void
run_avx2_test(void)
{
#ifdef BASE32_AVX2
	if (base32_avx2_is_usable())
	{
		RUN(avx2_agrees_with_the_portable_decoder);
		return;
	}
#endif
	skip("needs AVX2, which this build or CPU lacks");
}

void
run_text_tests(void)
{
	RUN(ulid_text_matches_a_peer);
	RUN(ulid_text_round_trips_in_any_case);
	RUN(flake_text_round_trips);
	RUN(a_flake_is_read_from_a_number_of_over_13_digits);
	RUN(text_and_bytes_and_uuids_sort_alike);
	RUN(every_byte_at_every_position);
	RUN(every_part_of_a_sample);
	RUN(typeid_prefixes_of_every_length);
	RUN(a_prefix_spans_the_ids_that_start_with_it);
	RUN(a_bad_character_is_located);
	RUN(a_bad_length_is_counted);
	run_avx2_test();
}
