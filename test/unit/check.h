/*
 * check.h
 *	  The unit tests' harness: TAP output, and seeded sources of values.
 */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include "core/entropy.h"
#include "core/id128.h"

/* How many values a property is tried on. */
#define TRIALS 100000

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define RUN(test) run(test, #test)

extern void check(bool passed, const char *condition, const char *file,
				  int line);
extern void run(void (*test)(void), const char *name);
extern void skip(const char *reason);

/* Seeded afresh for each test, from $SEED if that is set. */
extern uint64_t random_word(void);

/* Like random_word(), but often all zeros, all ones, or partly so. */
extern uint64_t edgy_word(void);
extern Id128 edgy_id(void);

/* Sources for an entropy pool. */
extern bool source_random(void *buffer, size_t length);
extern bool source_ones(void *buffer, size_t length);
extern bool source_broken(void *buffer, size_t length);

static inline bool
same_id(Id128 a, Id128 b)
{
	return a.hi == b.hi && a.lo == b.lo;
}

static inline int
sign(int64_t value)
{
	return (value > 0) - (value < 0);
}

extern void run_text_tests(void);
extern void run_entropy_tests(void);
extern void run_ulid_gen_tests(void);
extern void run_time_range_tests(void);
extern void run_sort_key_tests(void);
extern void run_flake_tests(void);
extern void run_uuid_tests(void);
extern void run_v7_tests(void);
extern void run_clock_tests(void);

#endif /* TEST_CHECK_H */
