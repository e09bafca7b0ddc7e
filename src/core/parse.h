/*
 * parse.h
 *	  What the text parsers share: trimming, and recording what went wrong.
 *
 * On bad text a parser fills in a ParseError and returns false.  Its caller
 * turns that into a message.
 */
#ifndef CORE_PARSE_H
#define CORE_PARSE_H

#include <stdbool.h>
#include <stddef.h>

/* Longer text, white space aside, is refused without being read. */
#define PARSE_MAX_BYTES 128

typedef enum ParseFault
{
	PARSE_TOO_LONG,		  /* "found" bytes, more than PARSE_MAX_BYTES */
	PARSE_BAD_LENGTH,	  /* "found" digits, not "expected" */
	PARSE_BAD_CHARACTER,  /* at "offset"; all before it is ASCII */
	PARSE_TOO_LARGE,	  /* above the largest value of the type */
	PARSE_UNCLOSED_BRACE, /* a UUID with "{" and no "}" */
	PARSE_STRAY_BITS,	  /* base64 with a bit set after the 128th */
	PARSE_BAD_PREFIX,	  /* as PARSE_BAD_CHARACTER, in a TypeID's prefix */
	PARSE_LONG_PREFIX	  /* "found" bytes, more than "expected" */
} ParseFault;

typedef enum ParseAlphabet
{
	PARSE_BASE32,
	PARSE_DECIMAL,
	PARSE_HEX,
	PARSE_BASE64,
	PARSE_TYPEID
} ParseAlphabet;

typedef struct ParseError
{
	ParseFault fault;
	ParseAlphabet alphabet; /* how the text was being read */
	size_t offset;			/* bytes from the start of the whole input */
	size_t expected;
	size_t found;
} ParseError;

/* The bytes [start, end) of an input. */
typedef struct Span
{
	const char *input;
	size_t start;
	size_t end;
} Span;

static inline size_t
span_length(Span span)
{
	return span.end - span.start;
}

static inline bool
is_ascii_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool
is_ascii_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool
is_ascii_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

/* The input without the ASCII white space around it. */
static inline Span
span_trimmed(const char *input, size_t length)
{
	Span span = {input, 0, length};

	while (span.start < span.end && is_ascii_space(input[span.start]))
		span.start++;
	while (span.start < span.end && is_ascii_space(input[span.end - 1]))
		span.end--;
	return span;
}

/*
 * Records what the parser expects, for use in any later error, and refuses a
 * huge input.  This function and those below return false on failure, so that
 * a parser can return their result.
 */
static inline bool
parse_begin(ParseError *error, Span span, ParseAlphabet alphabet,
			size_t digits)
{
	*error = (ParseError){.fault = PARSE_TOO_LONG,
						  .alphabet = alphabet,
						  .expected = digits,
						  .found = span_length(span)};
	return span_length(span) <= PARSE_MAX_BYTES;
}

static inline bool
parse_fail_at(ParseError *error, ParseFault fault, size_t offset)
{
	error->fault = fault;
	error->offset = offset;
	return false;
}

static inline bool
parse_check_length(ParseError *error, size_t digits)
{
	error->fault = PARSE_BAD_LENGTH;
	error->found = digits;
	return digits == error->expected;
}

#endif /* CORE_PARSE_H */
