/*
 * typeid.h
 *	  TypeIDs (specification 0.3): a prefix, "_", and a ULID in lower case.
 *
 * If the prefix is empty, the "_" is left out too.
 */
#ifndef CORE_TYPEID_H
#define CORE_TYPEID_H

#include "core/ulid_text.h"

#define TYPEID_MAX_PREFIX 63
#define TYPEID_MAX_LENGTH (TYPEID_MAX_PREFIX + 1 + ULID_TEXT_LENGTH)

/*
 * Checks a prefix: up to TYPEID_MAX_PREFIX of the letters a to z and
 * underscores, with no underscore at either end.  It may be empty.
 */
extern bool typeid_check_prefix(const char *prefix, size_t length,
								ParseError *error);

/*
 * Writes up to TYPEID_MAX_LENGTH characters and a terminator.  The prefix must
 * be valid.
 */
extern void typeid_encode(Id128 id, const char *prefix, size_t length,
						  char *text);

/*
 * Reads a TypeID, which may have no white space and no upper case.  Its prefix
 * is the first *prefix_length bytes of the input.
 */
extern bool typeid_decode(const char *input, size_t length, Id128 *id,
						  size_t *prefix_length, ParseError *error);

#endif /* CORE_TYPEID_H */
