/*
 * uuid_hex.h
 *	  UUIDs in hexadecimal.
 */
#ifndef CORE_UUID_HEX_H
#define CORE_UUID_HEX_H

#include "core/id128.h"
#include "core/parse.h"

/* Writes 32 digits, with or without the four hyphens; returns their end. */
extern char *uuid_hex_encode(Id128 id, bool hyphens, char *text);

/*
 * Reads what PostgreSQL's uuid type reads: 32 digits, an optional hyphen after
 * any group of four but the last, and optional braces.  We cannot use
 * uuid_in(), because its errors name no cause, and before version 16 it cannot
 * fail softly.
 */
extern bool uuid_hex_decode(Span span, Id128 *id, ParseError *error);

/* Like uuid_hex_decode(), but allows no hyphens and no braces. */
extern bool uuid_hex_decode_bare(Span span, Id128 *id, ParseError *error);

/*
 * Was this text meant as a UUID?  The answer is yes for all that
 * uuid_hex_decode() accepts and for slightly damaged UUIDs, and no for every
 * valid ULID.
 */
extern bool uuid_hex_is_likely(Span span);

#endif /* CORE_UUID_HEX_H */
