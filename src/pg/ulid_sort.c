/*
 * ulid_sort.c
 *	  Sort support for ULIDs.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "utils/sortsupport.h"

#include "pg/ulid_datum.h"

SQL_FUNCTION(ulid_sortsupport);

static int
compare_full(Datum a, Datum b, SortSupport ssup)
{
	return id128_compare(DatumGetId128(a), DatumGetId128(b));
}

#if !HAVE_UNSIGNED_SORT
static int
ssup_datum_unsigned_cmp(Datum a, Datum b, SortSupport ssup)
{
	return (a > b) - (a < b);
}
#endif

static Datum
abbreviate(Datum original, SortSupport ssup)
{
	return (Datum) DatumGetId128(original).hi;
}

static bool
never_abort(int memtupcount, SortSupport ssup)
{
	return false;
}

Datum
ulid_sortsupport(PG_FUNCTION_ARGS)
{
	SortSupport ssup = (SortSupport) PG_GETARG_POINTER(0);

	ssup->comparator = compare_full;

	/* Half of the first word would hold too little of the time to help. */
	if (ssup->abbreviate && sizeof(Datum) == sizeof(uint64))
	{
		ssup->comparator = ssup_datum_unsigned_cmp;
		ssup->abbrev_converter = abbreviate;
		ssup->abbrev_abort = never_abort;
		ssup->abbrev_full_comparator = compare_full;
	}
	PG_RETURN_VOID();
}
