/*
 * time_bound.h
 *	  The bounds on an id that stand for a comparison with a time.
 */
#ifndef PG_TIME_BOUND_H
#define PG_TIME_BOUND_H

#include "pg/key_type.h"

/*
 * Gives the id b for which "id >= b", or "id <= b" unless test.after, is the
 * same as "id op at".  False if no id passes.
 */
extern bool time_bound(const KeyType *type, TimeTest test, TimestampTz at,
					   Datum *bound);

#endif /* PG_TIME_BOUND_H */
