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
 * any group of four but the last, and optional braces.  uuid_in() will not do,
 * since it names no cause and before version 16 cannot fail softly.
 */
extern bool uuid_hex_decode(Span span, Id128 *id, ParseError *error);

/* The same without hyphens and braces. */
extern bool uuid_hex_decode_bare(Span span, Id128 *id, ParseError *error);

/*
 * Was this text meant as a UUID?  True of all that uuid_hex_decode() accepts
 * and of near misses, and never of a valid ULID.
 */
extern bool uuid_hex_is_likely(Span span);

#endif /* CORE_UUID_HEX_H */
