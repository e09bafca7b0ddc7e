/*
 * errors.h
 *	  The errors that more than one type raises.
 *
 * Those that take an "escontext" are soft if it asks for that, and then return.
 */
#ifndef PG_ERRORS_H
#define PG_ERRORS_H

#include "datatype/timestamp.h"
#include "nodes/nodes.h"

#include "core/entropy.h"

/* 22008: "at" is not within first..last.  "hint" may be NULL. */
extern void report_time_range(const char *type_name, TimestampTz at,
							  TimestampTz first, TimestampTz last,
							  const char *hint, Node *escontext);

/* 22003 for GEN_OVERFLOW; an internal error for GEN_NO_ENTROPY. */
extern void report_generator_failure(const char *type_name, GenStatus status);

/* 22P03, and false, unless found == expected. */
extern bool check_byte_count(const char *what, size_t found, size_t expected,
							 Node *escontext);

/* 22023: the argument is not within min..max. */
extern void report_argument_range(const char *name, int64 value, int64 min,
								  int64 max);

static inline void
check_generator(const char *type_name, GenStatus status)
{
	if (unlikely(status != GEN_OK))
		report_generator_failure(type_name, status);
}

static inline void
check_argument(const char *name, int64 value, int64 min, int64 max)
{
	if (unlikely(value < min || value > max))
		report_argument_range(name, value, min, max);
}

#endif /* PG_ERRORS_H */
