/*
 * time_lists.c
 *	  Chooses the times of an IN list that a table gets ranges for.
 *
 * Each time becomes a range of ids, and planning one range for one table takes
 * about 6 kB.  A long list must therefore not go whole to every partition.  It
 * prunes as usual, and jointree.c then withdraws its ranges from the parent.
 * Each child later gets ranges for the times within its own bounds.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/array.h"
#include "utils/lsyscache.h"
#include "utils/partcache.h"

#include "pg/planner/time_lists.h"

/*
 * Both limits are on the ranges that giving a list to every table would make.
 * Above the first, a partition gets only its own times, which loses nothing.
 * Above the second, a child that has no bounds on the id gets fewer ranges than
 * it could use.  Neither applies to a short list, however many tables there
 * are.
 */
#define MANY_RANGES 1000
#define TOO_MANY_RANGES 20000
#define MAX_SHORT_LIST 8

/* The earliest time and the latest, both included. */
typedef struct Span
{
	TimestampTz first;
	TimestampTz last;
} Span;

static ArrayType *
constant_array(const Expr *array)
{
	const Const *constant = (Const *) array;

	return IsA(array, Const) && !constant->constisnull
			   ? DatumGetArrayTypeP(constant->constvalue)
			   : NULL;
}

static double
copied_ranges(const PlannerInfo *root, const Expr *array)
{
	const ArrayType *values = constant_array(array);
	int length = 0;

	if (values != NULL)
		length = ArrayGetNItems(ARR_NDIM(values), ARR_DIMS(values));
	else if (IsA(array, ArrayExpr))
		length = list_length(((ArrayExpr *) array)->elements);
	return length > MAX_SHORT_LIST
			   ? (double) length * root->simple_rel_array_size
			   : 0;
}

static bool
has_known_times(const ArrayType *values)
{
	return values != NULL && ARR_ELEMTYPE(values) == TIMESTAMPTZOID;
}

bool
has_long_list(PlannerInfo *root, const RelOptInfo *parent, const Expr *clause)
{
	const ScalarArrayOpExpr *list = (ScalarArrayOpExpr *) clause;
	ListCell *cell;

	if (IsA(clause, ScalarArrayOpExpr))
	{
		const Expr *array = lsecond(list->args);
		bool can_share_out;

		if (!may_be_time(root, linitial(list->args)))
			return false;
		can_share_out = parent->part_scheme != NULL &&
						has_known_times(constant_array(array));
		return copied_ranges(root, array) >
			   (can_share_out ? MANY_RANGES : TOO_MANY_RANGES);
	}

	foreach (cell, IsA(clause, BoolExpr) ? ((BoolExpr *) clause)->args : NIL)
	{
		if (has_long_list(root, parent, lfirst(cell)))
			return true;
	}
	return false;
}

/* Returns the times that a table's partition bounds allow its ids to have. */
static Span
partition_span(Oid table, const IdReference *reference)
{
	const Oid *operators = reference->comparisons->operators;
	Span span = {DT_NOBEGIN, DT_NOEND};
	ListCell *cell;

	foreach (cell, make_ands_implicit(get_partition_qual_relid(table)))
	{
		const OpExpr *bound = lfirst(cell);
		const Var *column;
		const Const *edge;

		if (!IsA(bound, OpExpr))
			continue;
		column = (Var *) without_relabeling(linitial(bound->args));
		edge = llast(bound->args);
		if (!IsA(column, Var) || !IsA(edge, Const) ||
			column->varattno != ((Var *) reference->id)->varattno)
			continue;

		if (bound->opno == operators[BTGreaterEqualStrategyNumber])
			span.first =
				Max(span.first, key_time(reference->type, edge->constvalue));
		else if (bound->opno == operators[BTLessStrategyNumber])
			span.last =
				Min(span.last, key_time(reference->type, edge->constvalue));
	}
	return span;
}

static Const *
make_time(Oid type, Datum value)
{
	int16 length;
	bool by_value;

	get_typlenbyval(type, &length, &by_value);
	return makeConst(type, -1, InvalidOid, length, value, false, by_value);
}

/* Returns the array's times, or only its timestamptzs that are in a span. */
static List *
constant_times(ArrayType *values, const Span *span)
{
	ArrayIterator iterator = array_create_iterator(values, 0, NULL);
	List *times = NIL;
	Datum value;
	bool is_null;

	while (array_iterate(iterator, &value, &is_null))
	{
		if (!is_null &&
			(span == NULL || (DatumGetTimestampTz(value) >= span->first &&
							  DatumGetTimestampTz(value) <= span->last)))
			times = lappend(times, make_time(ARR_ELEMTYPE(values), value));
	}
	return times;
}

static List *
earliest_and_latest(ArrayType *values)
{
	ArrayIterator iterator = array_create_iterator(values, 0, NULL);
	Span span = {DT_NOEND, DT_NOBEGIN};
	Datum value;
	bool is_null;

	while (array_iterate(iterator, &value, &is_null))
	{
		if (!is_null)
			span = (Span){Min(span.first, DatumGetTimestampTz(value)),
						  Max(span.last, DatumGetTimestampTz(value))};
	}
	return list_make2(
		make_time(TIMESTAMPTZOID, TimestampTzGetDatum(span.first)),
		make_time(TIMESTAMPTZOID, TimestampTzGetDatum(span.last)));
}

/* Returns the id's table if that is a child which has none of its own. */
static Oid
leaf_table(const PlannerInfo *root, const Var *id)
{
	const RangeTblEntry *rte = table_of(root, id);
	const AppendRelInfo *link = root->append_rel_array != NULL
									? root->append_rel_array[id->varno]
									: NULL;

	return rte != NULL && !rte->inh && link != NULL &&
				   OidIsValid(link->parent_reloid)
			   ? rte->relid
			   : InvalidOid;
}

TimeList
times_in_list(PlannerInfo *root, const IdReference *reference, Expr *array)
{
	Oid leaf = leaf_table(root, (Var *) reference->id);
	double ranges = OidIsValid(leaf) ? copied_ranges(root, array) : 0;
	ArrayType *values = constant_array(array);

	if (ranges > MANY_RANGES && has_known_times(values))
	{
		Span span = partition_span(leaf, reference);

		if (span.first != DT_NOBEGIN || span.last != DT_NOEND)
		{
			List *times = constant_times(values, &span);

			/* No bounds would mean a scan, so take a time that no id has. */
			if (times == NIL)
				times = list_make1(
					make_time(TIMESTAMPTZOID, TimestampTzGetDatum(DT_NOEND)));
			return (TimeList){times, false};
		}
	}
	if (ranges > TOO_MANY_RANGES)
		return has_known_times(values)
				   ? (TimeList){earliest_and_latest(values), true}
				   : (TimeList){NIL, false};

	if (values != NULL)
		return (TimeList){constant_times(values, NULL), false};
	if (IsA(array, ArrayExpr) && !((ArrayExpr *) array)->multidims)
		return (TimeList){((ArrayExpr *) array)->elements, false};
	return (TimeList){NIL, false};
}
