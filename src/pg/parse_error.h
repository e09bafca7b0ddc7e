/*
 * parse_error.h
 *	  Turns a parser's status into an error message.
 */
#ifndef PG_PARSE_ERROR_H
#define PG_PARSE_ERROR_H

#include "nodes/nodes.h"

#include "core/parse.h"

/* Reports 22P02, softly if escontext asks for that.  "hint" may be NULL. */
extern void report_parse_error(const char *type_name, const char *input,
							   size_t length, const ParseError *error,
							   const char *hint, Node *escontext);

/* Returns the DETAIL line that report_parse_error() would give. */
extern char *describe_fault(const char *type_name, const char *input,
							size_t length, const ParseError *error);

/* Returns the input for quoting: all of it, or its start and "...". */
extern char *clip_input(const char *input, size_t length);

/* Like clip_input(), but without the white space around the input. */
extern char *clip_trimmed_input(const char *input, size_t length);

/*
 * Returns a hint on comparing with a time if the text begins like a date, and
 * otherwise NULL.
 */
extern const char *hint_for_date(const char *text);

#endif /* PG_PARSE_ERROR_H */
