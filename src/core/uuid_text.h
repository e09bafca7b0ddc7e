/*
 * uuid_text.h
 *	  UUIDs to and from text, in five styles.
 */
#ifndef CORE_UUID_TEXT_H
#define CORE_UUID_TEXT_H

#include "core/id128.h"
#include "core/parse.h"

/* The length of the longest style, UUID_STYLE_URN. */
#define UUID_TEXT_MAX_LENGTH 45

typedef enum UuidStyle
{
	UUID_STYLE_CANONICAL,
	UUID_STYLE_HEX,
	UUID_STYLE_BRACED,
	UUID_STYLE_URN,
	UUID_STYLE_DENSE /* "@" and the unpadded base64 of the dense bytes */
} UuidStyle;

/* Writes the text and a terminator. */
extern void uuid_encode(Id128 uuid, UuidStyle style, char *text);

/* Reads any style; dense text may be padded, or in the URL-safe alphabet. */
extern bool uuid_decode(const char *input, size_t length, Id128 *uuid,
						ParseError *error);

#endif /* CORE_UUID_TEXT_H */
