/*
 * ulid_sort.c
 *	  Sort support for ULIDs.
 */
#include "postgres.h"

#include "core/sort_key.h"
#include "pg/ulid/ulid_datum.h"
#include "pg/word_sort.h"

SQL_FUNCTION(ulid_sortsupport);

static int
compare_full(Datum a, Datum b, SortSupport ssup)
{
	return id128_compare(DatumGetId128(a), DatumGetId128(b));
}

static Datum
abbreviate(Datum original, SortSupport ssup)
{
	return (Datum) sort_key(ssup->ssup_extra, DatumGetId128(original));
}

Datum
ulid_sortsupport(PG_FUNCTION_ARGS)
{
	SortSupport ssup = (SortSupport) PG_GETARG_POINTER(0);

	if (sort_by_words(ssup, compare_full, abbreviate))
	{
		ssup->ssup_extra =
			MemoryContextAlloc(ssup->ssup_cxt, sizeof(SortKeys));
		sort_keys_init(ssup->ssup_extra);
	}
	PG_RETURN_VOID();
}
