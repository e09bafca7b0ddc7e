/*
 * distribution.c
 *	  Reads shares of a column's rows out of its statistics.
 *
 * The rules are those of core's scalarineqsel(), so that a key is estimated as
 * a timestamp beside it would be.  Interpolation is in all the id's bits, which
 * serves a year of rows and one millisecond's burst alike.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/htup_details.h"
#include "catalog/pg_statistic.h"

#include "pg/planner/distribution.h"

void
open_distribution(Distribution *distribution, PlannerInfo *root,
				  VariableStatData *column, const KeyType *type,
				  Oid comparison)
{
	HeapTuple statistics = column->statsTuple;
	bool is_default;

	*distribution = (Distribution){
		.root = root,
		.column = column,
		.type = type,
		.comparison = comparison,
		.distinct = get_variable_numdistinct(column, &is_default)};
	if (!HeapTupleIsValid(statistics))
		return;

	distribution->null_share =
		((Form_pg_statistic) GETSTRUCT(statistics))->stanullfrac;
	if (!statistic_proc_security_check(column, comparison))
		return;
	get_attstatsslot(&distribution->common, statistics, STATISTIC_KIND_MCV,
					 InvalidOid, ATTSTATSSLOT_VALUES | ATTSTATSSLOT_NUMBERS);
	get_attstatsslot(&distribution->histogram, statistics,
					 STATISTIC_KIND_HISTOGRAM, InvalidOid,
					 ATTSTATSSLOT_VALUES);
}

void
close_distribution(Distribution *distribution)
{
	free_attstatsslot(&distribution->common);
	free_attstatsslot(&distribution->histogram);
}

static Id128
histogram_entry(const Distribution *distribution, int i)
{
	return key_position(distribution->type, distribution->histogram.values[i]);
}

typedef struct EndSearch
{
	const KeyType *type;
	bool upper;
	Id128 seen;
} EndSearch;

/*
 * A "less than" that drives a binary search to one end, and notes what it
 * sees.
 */
static Datum
seek_end(PG_FUNCTION_ARGS)
{
	EndSearch *search = fcinfo->flinfo->fn_extra;

	search->seen = key_position(search->type, PG_GETARG_DATUM(0));
	PG_RETURN_BOOL(search->upper);
}

/*
 * Gives the column's present minimum or maximum if an index has it, since rows
 * have come and gone since ANALYZE.  Else false, and the histogram's own end.
 *
 * Core's code for this is static.  But ineq_histogram_selectivity() calls it
 * before comparing an end, and dares to answer exactly 0 or 1 only if it
 * worked.
 */
static bool
find_true_end(const Distribution *distribution, bool upper, Id128 *end)
{
	EndSearch search = {.type = distribution->type, .upper = upper};
	FmgrInfo less = {.fn_addr = seek_end,
					 .fn_oid = distribution->comparison,
					 .fn_extra = &search};
	double share =
		ineq_histogram_selectivity(distribution->root, distribution->column,
								   distribution->histogram.staop, &less, false,
								   false, InvalidOid, (Datum) 0, InvalidOid);
	bool found = share == (upper ? 1.0 : 0.0);

	*end = found ? search.seen
				 : histogram_entry(distribution,
								   upper ? distribution->histogram.nvalues - 1
										 : 0);
	return found;
}

static bool
passes(Id128 id, TimeTest op, Id128 value)
{
	int order = id128_compare(id, value);

	return order == 0 ? op.inclusive : (order > 0) == op.after;
}

/* The share of the histogram's rows that pass. */
static double
histogram_share(const Distribution *distribution, TimeTest op, Id128 value)
{
	int bins = distribution->histogram.nvalues - 1;
	double others = distribution->distinct - distribution->common.nvalues;
	double equal_share = others > 1 ? 1 / others : 0;
	bool exact_end = false;
	int bin = 0;
	Id128 low;
	Id128 high;
	double below;

	for (int beyond = bins; beyond - bin > 1;)
	{
		int middle = (bin + beyond) / 2;

		if (passes(histogram_entry(distribution, middle), op, value) !=
			op.after)
			bin = middle;
		else
			beyond = middle;
	}

	low = histogram_entry(distribution, bin);
	high = histogram_entry(distribution, bin + 1);
	if (bin == 0)
		exact_end = find_true_end(distribution, false, &low);
	if (bin == bins - 1)
		exact_end = find_true_end(distribution, true, &high);

	if (passes(low, op, value) == op.after)
		below = 0;
	else if (passes(high, op, value) != op.after)
		below = 1;
	else
	{
		double part = id128_distance(low, value) / id128_distance(low, high);

		/*
		 * An entry counts the rows up to and including it, so the first has
		 * some.
		 */
		below =
			(bin + part) / bins + (bin == 0 ? equal_share * (1 - part) : 0);
		if (op.after == op.inclusive)
			below -= equal_share;
	}

	/* A stale end is trusted only to a hundredth of a bin. */
	if (!exact_end)
		below = Min(Max(below, 0.01 / bins), 1 - 0.01 / bins);
	CLAMP_PROBABILITY(below);
	return op.after ? 1 - below : below;
}

Selectivity
share_passing(const Distribution *distribution, TimeTest op, Datum value)
{
	const AttStatsSlot *common = &distribution->common;
	Id128 position = key_position(distribution->type, value);
	double rest = 1 - distribution->null_share;
	double share = 0;

	for (int i = 0; i < common->nvalues; i++)
	{
		rest -= common->numbers[i];
		if (passes(key_position(distribution->type, common->values[i]), op,
				   position))
			share += common->numbers[i];
	}

	share += rest * (distribution->histogram.nvalues > 1
						 ? histogram_share(distribution, op, position)
						 : 0.5);
	CLAMP_PROBABILITY(share);
	return share;
}

/* A bin has no more distinct times than it has ids, or than it spans. */
Selectivity
share_of_millisecond(const Distribution *distribution)
{
	int bins = distribution->histogram.nvalues - 1;
	int shift = distribution->type->tail_bits;
	double times = bins > 0 ? 0 : distribution->distinct;

	for (int i = 0; i < bins; i++)
	{
		uint64 span = (histogram_entry(distribution, i + 1).hi >> shift) -
					  (histogram_entry(distribution, i).hi >> shift);

		times += Min((double) span, distribution->distinct / bins);
	}
	return (1 - distribution->null_share) / Max(times, 1);
}
