/*
 * receive.h
 *	  Binary input that is really an id's text, as bulk loaders send a string.
 */
#ifndef PG_RECEIVE_H
#define PG_RECEIVE_H

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"

/*
 * Takes the rest of the buffer if it is "length" bytes of text; else NULL.  An
 * id is ASCII, so nothing is converted, but an error must be able to quote it.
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
