/*
 * ulid_text.h
 *	  ULIDs to and from text.
 */
#ifndef CORE_ULID_TEXT_H
#define CORE_ULID_TEXT_H

#include "core/id128.h"
#include "core/parse.h"

#define ULID_TEXT_LENGTH 26

/* Writes ULID_TEXT_LENGTH characters and a terminator. */
extern void ulid_encode(Id128 id, char *text);

/*
 * Reads a ULID, any text that PostgreSQL's uuid type reads, or 16 bytes in
 * bytea's hex format.
 */
extern bool ulid_decode(const char *input, size_t length, Id128 *id,
						ParseError *error);

/* Like ulid_decode(), but also reads what base32_repair() can repair. */
extern bool ulid_decode_lenient(const char *input, size_t length, Id128 *id,
								ParseError *error);

/*
 * Finds the first or the last id whose text starts with "prefix", in any case.
 * Returns false if no id does.
 */
extern bool ulid_prefix_end(const char *prefix, size_t length, bool last,
							Id128 *id);

#endif /* CORE_ULID_TEXT_H */
