/*
 * ulid_sort.c
 *	  Sort support for ULIDs.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "utils/sortsupport.h"

#include "core/sort_key.h"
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
	return (Datum) sort_key(ssup->ssup_extra, DatumGetId128(original));
}

/* Keys cost so little that they pay even when a thousand ids share each. */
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

	/* A 32-bit Datum has no room for a key. */
	if (ssup->abbreviate && sizeof(Datum) == sizeof(uint64))
	{
		ssup->ssup_extra =
			MemoryContextAlloc(ssup->ssup_cxt, sizeof(SortKeys));
		sort_keys_init(ssup->ssup_extra);
		ssup->comparator = ssup_datum_unsigned_cmp;
		ssup->abbrev_converter = abbreviate;
		ssup->abbrev_abort = never_abort;
		ssup->abbrev_full_comparator = compare_full;
	}
	PG_RETURN_VOID();
}
