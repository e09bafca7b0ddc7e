/*
 * word_sort.h
 *	  Sort support whose abbreviated key is one unsigned 64-bit word.
 */
#ifndef PG_WORD_SORT_H
#define PG_WORD_SORT_H

#include "pg/compat.h"

#include "utils/fmgrprotos.h"
#include "utils/sortsupport.h"

typedef int (*SortComparator)(Datum a, Datum b, SortSupport ssup);

/*
 * Returns core's comparator for unsigned words, which is the one that uuid
 * uses for its abbreviated keys.  From version 15 on, tuplesort recognizes its
 * address and takes a faster path.
 *
 * We ask for the address rather than name the function.  Its name differs
 * between versions, and on Windows the name would give the address of an import
 * thunk, which tuplesort does not recognize.
 */
static SortComparator
word_comparator(void)
{
	static SortComparator comparator = NULL;

	if (comparator == NULL)
	{
		SortSupportData uuid_ssup = {.ssup_cxt = CurrentMemoryContext,
									 .abbreviate = true};

		DirectFunctionCall1(uuid_sortsupport, PointerGetDatum(&uuid_ssup));
		comparator = uuid_ssup.comparator;
	}
	return comparator;
}

/* Abbreviating is so cheap that it pays even if a thousand ids share a word. */
static bool
never_abort(int memtupcount, SortSupport ssup)
{
	return false;
}

/*
 * Fills in "ssup", and returns whether the sort will call "abbreviate".  It
 * will not where a Datum has only 32 bits.
 */
static inline bool
sort_by_words(SortSupport ssup, SortComparator compare,
			  Datum (*abbreviate)(Datum, SortSupport))
{
	ssup->comparator = compare;
	if (!ssup->abbreviate || sizeof(Datum) != sizeof(uint64))
		return false;

	ssup->comparator = word_comparator();
	ssup->abbrev_converter = abbreviate;
	ssup->abbrev_abort = never_abort;
	ssup->abbrev_full_comparator = compare;
	return true;
}

#endif /* PG_WORD_SORT_H */
