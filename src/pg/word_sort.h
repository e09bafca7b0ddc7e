/*
 * word_sort.h
 *	  Sorts by an abbreviation of one unsigned word.
 */
#ifndef PG_WORD_SORT_H
#define PG_WORD_SORT_H

#include "pg/compat.h"

#include "utils/sortsupport.h"

#if !HAVE_UNSIGNED_SORT
static int
ssup_datum_unsigned_cmp(Datum a, Datum b, SortSupport ssup)
{
	return (a > b) - (a < b);
}
#endif

/* Words cost so little that they pay even when a thousand ids share each. */
static bool
never_abort(int memtupcount, SortSupport ssup)
{
	return false;
}

/*
 * Says whether "abbreviate" will be used.  A 32-bit Datum has no room for it.
 */
static inline bool
sort_by_words(SortSupport ssup, int (*compare)(Datum, Datum, SortSupport),
			  Datum (*abbreviate)(Datum, SortSupport))
{
	ssup->comparator = compare;
	if (!ssup->abbreviate || sizeof(Datum) != sizeof(uint64))
		return false;

	ssup->comparator = ssup_datum_unsigned_cmp;
	ssup->abbrev_converter = abbreviate;
	ssup->abbrev_abort = never_abort;
	ssup->abbrev_full_comparator = compare;
	return true;
}

#endif /* PG_WORD_SORT_H */
