/*
 * parse_error.h
 *	  Words the parsers' faults.
 */
#ifndef PG_PARSE_ERROR_H
#define PG_PARSE_ERROR_H

#include "nodes/nodes.h"

#include "core/parse.h"

/* Reports 22P02, softly if escontext asks for that.  "hint" may be NULL. */
extern void report_parse_error(const char *type_name, const char *input,
							   size_t length, const ParseError *error,
							   const char *hint, Node *escontext);

/* The DETAIL of that report. */
extern char *describe_fault(const char *type_name, const char *input,
							size_t length, const ParseError *error);

/* The input in full if it is short, else its start and "...". */
extern char *clip_input(const char *input, size_t length);

/* The same without the white space around it: what a hint is chosen by. */
extern char *clip_trimmed_input(const char *input, size_t length);

/* If the text begins like a date, a hint on comparing with one; else NULL. */
extern const char *hint_for_date(const char *text);

#endif /* PG_PARSE_ERROR_H */
