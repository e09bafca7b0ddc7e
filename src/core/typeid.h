/*
 * typeid.h
 *	  TypeIDs (specification 0.3): a prefix, "_", and a ULID in lower case.
 *
 * An empty prefix takes no "_".
 */
#ifndef CORE_TYPEID_H
#define CORE_TYPEID_H

#include "core/ulid_text.h"

#define TYPEID_MAX_PREFIX 63
#define TYPEID_MAX_LENGTH (TYPEID_MAX_PREFIX + 1 + ULID_TEXT_LENGTH)

/* Is it empty, or a to z with underscores inside only, and short enough? */
extern bool typeid_check_prefix(const char *prefix, size_t length,
								ParseError *error);

/*
 * The prefix must be valid.  Writes up to TYPEID_MAX_LENGTH and a terminator.
 */
extern void typeid_encode(Id128 id, const char *prefix, size_t length,
						  char *text);

/* Allows no white space and no upper case.  The prefix starts the input. */
extern bool typeid_decode(const char *input, size_t length, Id128 *id,
						  size_t *prefix_length, ParseError *error);

#endif /* CORE_TYPEID_H */
