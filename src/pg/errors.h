/*
 * errors.h
 *	  The errors that more than one type raises.
 *
 * A function with an "escontext" reports a soft error and returns, if that
 * context asks for soft errors.
 */
#ifndef PG_ERRORS_H
#define PG_ERRORS_H

#include "datatype/timestamp.h"
#include "nodes/nodes.h"

#include "core/entropy.h"

/* Reports 22008: "at" is not within first..last.  "hint" may be NULL. */
extern void report_time_range(const char *type_name, TimestampTz at,
							  TimestampTz first, TimestampTz last,
							  const char *hint, Node *escontext);

/* Reports 22003 for GEN_OVERFLOW, or an internal error for GEN_NO_ENTROPY. */
extern void report_generator_failure(const char *type_name, GenStatus status);

/* Reports 22P03 and returns false, unless found == expected. */
extern bool check_byte_count(const char *what, size_t found, size_t expected,
							 Node *escontext);

/* Reports 22023: the argument is not within min..max. */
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
