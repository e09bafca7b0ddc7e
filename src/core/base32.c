/*
 * base32.c
 *	  The codec's tables, and the slow paths that diagnose and repair text.
 */
#include "core/base32.h"

/* clang-format off */
const int8_t base32_values[256] = {
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, -1, -1, -1, -1, -1, -1,
	-1, 10, 11, 12, 13, 14, 15, 16, 17, -1, 18, 19, -1, 20, 21, -1,
	22, 23, 24, 25, 26, -1, 27, 28, 29, 30, 31, -1, -1, -1, -1, -1,
	-1, 10, 11, 12, 13, 14, 15, 16, 17, -1, 18, 19, -1, 20, 21, -1,
	22, 23, 24, 25, 26, -1, 27, 28, 29, 30, 31, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
};

#define PAIRS(d) \
	d "0" d "1" d "2" d "3" d "4" d "5" d "6" d "7" \
	d "8" d "9" d "A" d "B" d "C" d "D" d "E" d "F" \
	d "G" d "H" d "J" d "K" d "M" d "N" d "P" d "Q" \
	d "R" d "S" d "T" d "V" d "W" d "X" d "Y" d "Z"

const char base32_pairs[2 * 1024 + 1] =
	PAIRS("0") PAIRS("1") PAIRS("2") PAIRS("3")
	PAIRS("4") PAIRS("5") PAIRS("6") PAIRS("7")
	PAIRS("8") PAIRS("9") PAIRS("A") PAIRS("B")
	PAIRS("C") PAIRS("D") PAIRS("E") PAIRS("F")
	PAIRS("G") PAIRS("H") PAIRS("J") PAIRS("K")
	PAIRS("M") PAIRS("N") PAIRS("P") PAIRS("Q")
	PAIRS("R") PAIRS("S") PAIRS("T") PAIRS("V")
	PAIRS("W") PAIRS("X") PAIRS("Y") PAIRS("Z");
/* clang-format on */

static bool
is_digit(char c)
{
	return base32_digit(&c, 0, 0) >= 0;
}

static bool
check_first_digit(const char *text, ParseError *error)
{
	error->fault = PARSE_TOO_LARGE;
	return base32_digit(text, 0, 0) <= BASE32_MAX_FIRST_DIGIT;
}

/*
 * Checks that the span is exactly "digits" digits, and in range.  A bad
 * character is reported before a bad length, because it is often the reason
 * for the length.
 */
bool
base32_validate(Span span, size_t digits, ParseError *error)
{
	if (!parse_begin(error, span, PARSE_BASE32, digits))
		return false;

	for (size_t i = span.start; i < span.end; i++)
	{
		if (!is_digit(span.input[i]))
			return parse_fail_at(error, PARSE_BAD_CHARACTER, i);
	}

	return parse_check_length(error, span_length(span)) &&
		   check_first_digit(span.input + span.start, error);
}

/*
 * Reads the span by Crockford's lenient rules: I and L are 1, O is 0, and
 * hyphens are dropped.  On success "repaired" holds "digits" valid digits,
 * with no terminator.
 */
bool
base32_repair(Span span, size_t digits, char *repaired, ParseError *error)
{
	size_t count = 0;

	if (!parse_begin(error, span, PARSE_BASE32, digits))
		return false;

	for (size_t i = span.start; i < span.end; i++)
	{
		char c = span.input[i];

		if (c == '-')
			continue;
		if (c == 'I' || c == 'i' || c == 'L' || c == 'l')
			c = '1';
		else if (c == 'O' || c == 'o')
			c = '0';
		else if (!is_digit(c))
			return parse_fail_at(error, PARSE_BAD_CHARACTER, i);

		if (count < digits)
			repaired[count] = c;
		count++;
	}

	return parse_check_length(error, count) &&
		   check_first_digit(repaired, error);
}
