/*
 * codec.c
 *	  Times one of the core's functions, or its plain counterpart, alone.
 *
 * Usage: codec NAME COUNT.  Prints the seconds that COUNT calls took.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/base32.h"
#include "core/ulid_gen.h"
#include "core/ulid_text.h"

/* Few enough to stay in the cache, too many for branches to be learned. */
#define SAMPLES 4096

#define NOINLINE __attribute__((noinline))

static Id128 ids[SAMPLES];
static char texts[SAMPLES][ULID_TEXT_LENGTH + 1];
static Entropy pool;
static UlidSequence sequence;
static volatile uint64_t sink;

/* Stands for the source, whose cost is the server's and is measured there. */
static bool
copy_samples(void *buffer, size_t length)
{
	memcpy(buffer, ids, length);
	return true;
}

static NOINLINE void
plain_encode(Id128 id, char *text)
{
	text[ULID_TEXT_LENGTH] = '\0';
	for (int i = ULID_TEXT_LENGTH - 1; i >= 0; i--)
	{
		text[i] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"[id.lo & 31];
		id = (Id128){id.hi >> 5, id.hi << 59 | id.lo >> 5};
	}
}

static NOINLINE bool
plain_decode(const char *text, Id128 *id)
{
	Id128 bits = {0, 0};

	for (int i = 0; i < ULID_TEXT_LENGTH; i++)
	{
		int64_t digit = base32_digit(text, i, 0);

		if (digit < 0 || (i == 0 && digit > BASE32_MAX_FIRST_DIGIT))
			return false;
		bits = (Id128){bits.hi << 5 | bits.lo >> 59, bits.lo << 5 | digit};
	}
	*id = bits;
	return true;
}

#define LOOP(name, call) \
	if (strcmp(wanted, name) == 0) \
	{ \
		for (long n = 0; n < count; n++) \
		{ \
			size_t i = (size_t) n % SAMPLES; \
			call; \
			sink = id.lo + i; \
		} \
		return true; \
	}

static bool
run(const char *wanted, long count)
{
	Id128 id = {0, 0};
	ParseError error;

	LOOP("encode", ulid_encode(ids[i], texts[i]));
	LOOP("plain_encode", plain_encode(ids[i], texts[i]));
	LOOP("decode", ulid_decode(texts[i], ULID_TEXT_LENGTH, &id, &error));
	LOOP("plain_decode", plain_decode(texts[i], &id));
	LOOP("fresh", ulid_fresh(n / SAMPLES, &pool, &id));
	LOOP("advance", ulid_advance(&sequence, n / SAMPLES, 1, &pool);
		 id = sequence.last);
	return false;
}

int
main(int argc, char **argv)
{
	uint64_t seed = 1;
	clock_t start;

	for (int i = 0; i < SAMPLES; i++)
	{
		seed = seed * UINT64_C(6364136223846793005) + 1;
		ids[i] = (Id128){seed >> 7, seed * seed};
		ulid_encode(ids[i], texts[i]);
	}
	entropy_init(&pool, copy_samples);

	start = clock();
	if (argc != 3 || !run(argv[1], strtol(argv[2], NULL, 10)))
	{
		(void) fputs("usage: codec NAME COUNT\n", stderr);
		return 2;
	}
	printf("%.6f\n", (double) (clock() - start) / CLOCKS_PER_SEC);
	return 0;
}
