/*
 * distribution.c
 *	  Reads shares of a column's rows out of its statistics.
 *
 * The rules are those of core's scalarineqsel(), so that a range of ids gets
 * the estimate that the same range of times would get on a timestamp column.
 * Within a bin of the histogram, we interpolate in all the bits of the id.
 * That works both when a bin spans days and when it lies within one
 * millisecond.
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
 * A comparison function that always gives the same answer, so that a binary
 * search runs to one end of the histogram.  It records the last value that it
 * was shown.
 */
static Datum
seek_end(PG_FUNCTION_ARGS)
{
	EndSearch *search = fcinfo->flinfo->fn_extra;

	search->seen = key_position(search->type, PG_GETARG_DATUM(0));
	PG_RETURN_BOOL(search->upper);
}

/*
 * Sets *end to the column's present minimum or maximum, which may have moved
 * since ANALYZE, and returns true.  If no index can supply it, this uses the
 * end of the histogram, and returns false.
 *
 * Core's get_actual_variable_range() does the lookup, but it is static.
 * ineq_histogram_selectivity() calls it when its binary search reaches an end
 * of the histogram, and passes the result to the comparison function.  It
 * returns exactly 0 or 1 only if that lookup succeeded.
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

/* Returns the share of the histogram's rows for which "id op value" holds. */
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
		 * Each entry of the histogram stands for the rows up to and including
		 * its value.  So even the first entry has the rows of one value behind
		 * it.
		 */
		below =
			(bin + part) / bins + (bin == 0 ? equal_share * (1 - part) : 0);
		if (op.after == op.inclusive)
			below -= equal_share;
	}

	/*
	 * If the end of the histogram may be out of date, assume as core does that
	 * a hundredth of a bin lies beyond it.
	 */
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

/*
 * This estimates the number of distinct times.  A bin has at most one for each
 * of its ids, and at most one for each millisecond that it spans.
 */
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
