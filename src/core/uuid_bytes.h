/*
 * uuid_bytes.h
 *	  The byte orders in which UUIDs are stored, and guessing the order.
 */
#ifndef CORE_UUID_BYTES_H
#define CORE_UUID_BYTES_H

#include "core/id128.h"

typedef enum UuidOrder
{
	UUID_ORDER_STANDARD, /* as written */
	UUID_ORDER_DENSE,	 /* version 1 time first: MySQL's UUID_TO_BIN(u, 1) */
	UUID_ORDER_GUID		 /* first three fields little-endian, as in .NET */
} UuidOrder;

typedef enum UuidGuess
{
	UUID_GUESS_STANDARD,
	UUID_GUESS_DENSE,
	UUID_GUESS_AMBIGUOUS,
	UUID_GUESS_NEITHER
} UuidGuess;

extern void uuid_store(Id128 uuid, UuidOrder order, uint8_t *bytes);
extern Id128 uuid_load(const uint8_t *bytes, UuidOrder order);

/*
 * Guesses whether the bytes are in standard or dense order.  now_ticks is the
 * current time, in the ticks of uuid_v1.h.
 */
extern UuidGuess uuid_guess_order(const uint8_t *bytes, int64_t now_ticks);

#endif /* CORE_UUID_BYTES_H */
