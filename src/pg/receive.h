/*
 * receive.h
 *	  Accepts an id's text as binary input, which some bulk loaders send.
 */
#ifndef PG_RECEIVE_H
#define PG_RECEIVE_H

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"

/*
 * If the rest of the buffer is "length" bytes of valid text, consumes and
 * returns it.  Otherwise returns NULL.  An id is ASCII and needs no
 * conversion, but we verify the encoding because an error message may quote
 * the text.
 */
static inline const char *
receive_text(StringInfo buffer, int length)
{
	if (buffer->len - buffer->cursor != length ||
		!pg_verifymbstr(buffer->data + buffer->cursor, length, true))
		return NULL;
	return pq_getmsgbytes(buffer, length);
}

#endif /* PG_RECEIVE_H */
