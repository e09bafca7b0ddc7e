/*
 * gist.c
 *	  GiST support for ulid and ulid_flake.
 *
 * The index holds positions: 128-bit numbers that sort as the ids do (see
 * key_type.h).  A key is a bytea of big-endian numbers, and its length says
 * what it holds:
 *
 *	 8 bytes	a leaf key for a flake: the high half of its position
 *	16 bytes	a leaf key for a ULID: its position
 *	32 bytes	an inner key: the first and the last position in its subtree
 *
 * This format is stored on disk, so it must never change.  No key is long
 * enough to be toasted.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/gist.h"
#include "access/stratnum.h"

#include "pg/key_type.h"
#include "pg/word_sort.h"

SQL_FUNCTION(ulid_gist_compress);
SQL_FUNCTION(ulid_flake_gist_compress);
SQL_FUNCTION(ulid_gist_fetch);
SQL_FUNCTION(ulid_gist_consistent);
SQL_FUNCTION(ulid_flake_gist_consistent);
SQL_FUNCTION(ulid_gist_union);
SQL_FUNCTION(ulid_gist_penalty);
SQL_FUNCTION(ulid_gist_picksplit);
SQL_FUNCTION(ulid_gist_same);
SQL_FUNCTION(ulid_gist_sortsupport);

typedef struct Range
{
	Id128 first;
	Id128 last;
} Range;

/* A leaf key is read as a range of one position. */
static inline Range
read_key(Datum key)
{
	const bytea *value = (const bytea *) DatumGetPointer(key);
	const uint8 *bytes = (const uint8 *) VARDATA_ANY(value);
	size_t length = VARSIZE_ANY_EXHDR(value);
	Id128 first = {id128_load_word(bytes), 0};

	if (length >= ID128_BYTES)
		first = id128_load(bytes);
	return (Range){
		first, length > ID128_BYTES ? id128_load(bytes + ID128_BYTES) : first};
}

static Datum
range_key(Range range)
{
	uint8 bytes[2 * ID128_BYTES];

	id128_store(range.first, bytes);
	id128_store(range.last, bytes + ID128_BYTES);
	return PointerGetDatum(bytea_from_bytes(bytes, sizeof(bytes)));
}

static inline Range
range_around(Range a, Range b)
{
	return (Range){id128_compare(a.first, b.first) < 0 ? a.first : b.first,
				   id128_compare(a.last, b.last) > 0 ? a.last : b.last};
}

static int
compare_ranges(Range a, Range b)
{
	int order = id128_compare(a.first, b.first);

	return order != 0 ? order : id128_compare(a.last, b.last);
}

static Datum
entry_with(const GISTENTRY *entry, Datum key)
{
	GISTENTRY *result = palloc(sizeof(GISTENTRY));

	gistentryinit(*result, key, entry->rel, entry->page, entry->offset, false);
	return PointerGetDatum(result);
}

static Datum
compress(const KeyType *type, const GISTENTRY *entry)
{
	uint8 bytes[ID128_BYTES];

	if (!entry->leafkey)
		return PointerGetDatum(entry);
	id128_store(key_position(type, entry->key), bytes);
	return entry_with(entry,
					  PointerGetDatum(bytea_from_bytes(bytes, type->length)));
}

Datum
ulid_gist_compress(PG_FUNCTION_ARGS)
{
	return compress(&ulid_key, (GISTENTRY *) PG_GETARG_POINTER(0));
}

Datum
ulid_flake_gist_compress(PG_FUNCTION_ARGS)
{
	return compress(&flake_key, (GISTENTRY *) PG_GETARG_POINTER(0));
}

Datum
ulid_gist_fetch(PG_FUNCTION_ARGS)
{
	const GISTENTRY *entry = (GISTENTRY *) PG_GETARG_POINTER(0);
	bool is_flake =
		VARSIZE_ANY_EXHDR(DatumGetPointer(entry->key)) == flake_key.length;

	return entry_with(entry, key_at(is_flake ? &flake_key : &ulid_key,
									read_key(entry->key).first));
}

/*
 * Could any id in the key's range match the query?  A leaf's range is one id,
 * so the answer for a leaf is exact.
 */
static inline Datum
consistent(const KeyType *type, FunctionCallInfo fcinfo)
{
	Range range = read_key(((GISTENTRY *) PG_GETARG_POINTER(0))->key);
	Id128 query = key_position(type, PG_GETARG_DATUM(1));
	StrategyNumber strategy = PG_GETARG_UINT16(2);
	int first = id128_compare(range.first, query);
	int last = id128_compare(range.last, query);

	*(bool *) PG_GETARG_POINTER(4) = false; /* no recheck */
	switch (strategy)
	{
		case RTEqualStrategyNumber:
			PG_RETURN_BOOL(first <= 0 && last >= 0);
		case RTNotEqualStrategyNumber:
			PG_RETURN_BOOL(first != 0 || last != 0);
		case RTLessStrategyNumber:
			PG_RETURN_BOOL(first < 0);
		case RTLessEqualStrategyNumber:
			PG_RETURN_BOOL(first <= 0);
		case RTGreaterStrategyNumber:
			PG_RETURN_BOOL(last > 0);
		case RTGreaterEqualStrategyNumber:
			PG_RETURN_BOOL(last >= 0);
		default:
			elog(ERROR, "unrecognized strategy number: %d", strategy);
	}
}

Datum
ulid_gist_consistent(PG_FUNCTION_ARGS)
{
	return consistent(&ulid_key, fcinfo);
}

Datum
ulid_flake_gist_consistent(PG_FUNCTION_ARGS)
{
	return consistent(&flake_key, fcinfo);
}

Datum
ulid_gist_union(PG_FUNCTION_ARGS)
{
	const GistEntryVector *entries = (GistEntryVector *) PG_GETARG_POINTER(0);
	Range range = read_key(entries->vector[0].key);

	for (int i = 1; i < entries->n; i++)
		range = range_around(range, read_key(entries->vector[i].key));
	return range_key(range);
}

/*
 * The penalty is how far the range must grow to hold the new key.  It is
 * scaled so that a float can hold any distance from 1 to 2^128.
 */
Datum
ulid_gist_penalty(PG_FUNCTION_ARGS)
{
	Range range = read_key(((GISTENTRY *) PG_GETARG_POINTER(0))->key);
	Range grown = range_around(
		range, read_key(((GISTENTRY *) PG_GETARG_POINTER(1))->key));
	float *penalty = (float *) PG_GETARG_POINTER(2);

	*penalty = (float) (0x1p-64 * (id128_distance(grown.first, range.first) +
								   id128_distance(range.last, grown.last)));
	PG_RETURN_POINTER(penalty);
}

typedef struct SplitItem
{
	Range range;
	OffsetNumber offset;
} SplitItem;

static int
compare_items(const void *a, const void *b)
{
	return compare_ranges(((const SplitItem *) a)->range,
						  ((const SplitItem *) b)->range);
}

/* Copies the items' offsets to one side of a split, and returns its key. */
static Datum
fill_side(const SplitItem *items, int count, OffsetNumber *offsets)
{
	Range range = items[0].range;

	for (int i = 0; i < count; i++)
	{
		offsets[i] = items[i].offset;
		range = range_around(range, items[i].range);
	}
	return range_key(range);
}

/* Sorts the entries, and splits them in the middle. */
Datum
ulid_gist_picksplit(PG_FUNCTION_ARGS)
{
	const GistEntryVector *entries = (GistEntryVector *) PG_GETARG_POINTER(0);
	GIST_SPLITVEC *split = (GIST_SPLITVEC *) PG_GETARG_POINTER(1);
	int count = entries->n - FirstOffsetNumber;
	SplitItem *items = palloc(count * sizeof(SplitItem));

	for (int i = FirstOffsetNumber; i < entries->n; i++)
		items[i - FirstOffsetNumber] =
			(SplitItem){read_key(entries->vector[i].key), (OffsetNumber) i};
	qsort(items, count, sizeof(SplitItem), compare_items);

	/*
	 * In a multicolumn index, core may move an entry to the other side.  So
	 * each side's array has room for all the entries.
	 */
	split->spl_left = palloc(entries->n * sizeof(OffsetNumber));
	split->spl_right = palloc(entries->n * sizeof(OffsetNumber));
	split->spl_nleft = count / 2;
	split->spl_nright = count - split->spl_nleft;
	split->spl_ldatum = fill_side(items, split->spl_nleft, split->spl_left);
	split->spl_rdatum = fill_side(items + split->spl_nleft, split->spl_nright,
								  split->spl_right);
	PG_RETURN_POINTER(split);
}

static int
compare_keys(Datum a, Datum b, SortSupport ssup)
{
	return compare_ranges(read_key(a), read_key(b));
}

Datum
ulid_gist_same(PG_FUNCTION_ARGS)
{
	bool *same = (bool *) PG_GETARG_POINTER(2);

	*same = compare_keys(PG_GETARG_DATUM(0), PG_GETARG_DATUM(1), NULL) == 0;
	PG_RETURN_POINTER(same);
}

static Datum
abbreviate(Datum key, SortSupport ssup)
{
	return (Datum) read_key(key).first.hi;
}

Datum
ulid_gist_sortsupport(PG_FUNCTION_ARGS)
{
	sort_by_words((SortSupport) PG_GETARG_POINTER(0), compare_keys,
				  abbreviate);
	PG_RETURN_VOID();
}
