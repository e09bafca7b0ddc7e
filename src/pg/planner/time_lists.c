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

/* A list is long if it exceeds both, the second when every table has it. */
#define MAX_SHORT_LIST 8
#define MAX_COPIED_RANGES 4000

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

static bool
is_long(const PlannerInfo *root, const Expr *array)
{
	const ArrayType *values = constant_array(array);
	int length = 0;

	if (values != NULL)
		length = ArrayGetNItems(ARR_NDIM(values), ARR_DIMS(values));
	else if (IsA(array, ArrayExpr))
		length = list_length(((ArrayExpr *) array)->elements);
	return length > Max(MAX_COPIED_RANGES / root->simple_rel_array_size,
						MAX_SHORT_LIST);
}

bool
has_long_list(Node *clause, PlannerInfo *root)
{
	const ScalarArrayOpExpr *list = (ScalarArrayOpExpr *) clause;

	if (IsA(clause, ScalarArrayOpExpr))
		return may_be_time(root, linitial(list->args)) &&
			   is_long(root, lsecond(list->args));
	return IsA(clause, BoolExpr) &&
		   expression_tree_walker(clause, has_long_list, root);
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

static List *
all_times(ArrayType *values)
{
	ArrayIterator iterator = array_create_iterator(values, 0, NULL);
	List *times = NIL;
	Datum value;
	bool is_null;

	while (array_iterate(iterator, &value, &is_null))
	{
		if (!is_null)
			times = lappend(times, make_time(ARR_ELEMTYPE(values), value));
	}
	return times;
}

/*
 * A child that is not bounded by the id gets the span of the whole list.  One
 * that can hold none of the times gets the first, since that finds nothing.
 */
static TimeList
times_for_child(ArrayType *values, Span child)
{
	ArrayIterator iterator = array_create_iterator(values, 0, NULL);
	bool is_bounded = child.first != DT_NOBEGIN || child.last != DT_NOEND;
	Span whole = {DT_NOEND, DT_NOBEGIN};
	List *times = NIL;
	Datum value;
	bool is_null;

	while (array_iterate(iterator, &value, &is_null))
	{
		TimestampTz time;

		if (is_null)
			continue;
		time = DatumGetTimestampTz(value);
		whole = (Span){Min(whole.first, time), Max(whole.last, time)};
		if (is_bounded && time >= child.first && time <= child.last)
			times = lappend(times, make_time(TIMESTAMPTZOID, value));
	}
	if (times != NIL)
		return (TimeList){times, false};

	times = list_make1(
		make_time(TIMESTAMPTZOID, TimestampTzGetDatum(whole.first)));
	if (!is_bounded)
		times = lappend(
			times, make_time(TIMESTAMPTZOID, TimestampTzGetDatum(whole.last)));
	return (TimeList){times, !is_bounded};
}

TimeList
times_in_list(PlannerInfo *root, const IdReference *reference, Expr *array)
{
	const Var *id = (Var *) reference->id;
	const RangeTblEntry *rte = table_of(root, id);
	const RelOptInfo *rel = root->simple_rel_array[id->varno];
	ArrayType *values = constant_array(array);

	if (rte != NULL && !rte->inh && rel != NULL && IS_OTHER_REL(rel) &&
		is_long(root, array))
	{
		if (values != NULL && ARR_ELEMTYPE(values) == TIMESTAMPTZOID)
			return times_for_child(values,
								   partition_span(rte->relid, reference));
	}
	else if (values != NULL)
		return (TimeList){all_times(values), false};
	else if (IsA(array, ArrayExpr) && !((ArrayExpr *) array)->multidims)
		return (TimeList){((ArrayExpr *) array)->elements, false};
	return (TimeList){NIL, false};
}
