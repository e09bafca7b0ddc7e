/*
 * hypertables.c
 *	  What TimescaleDB needs of us.
 *
 * TimescaleDB chooses a uuid hypertable's chunks by the constants that its key
 * is compared with.  It raises an error for one that is not of version 7, and
 * takes all the ids of one millisecond for equal.  A bound can reach it from
 * any table or subquery, through a join or a UNION ALL.  So in a database that
 * has TimescaleDB, the bounds that we add early are ones that it can take.
 * Each table gets its exact bounds later, when the chunks have been chosen.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "core/ulid_v7.h"
#include "pg/planner/hypertables.h"

bool
may_reach_hypertable(const Derivation *derivation)
{
	return derivation->has_uuid &&
		   GetConfigOption("timescaledb.enable_constraint_exclusion", true,
						   false) != NULL;
}

/* Adds a bound by the nearest version 7 id that is in another millisecond. */
static List *
add_neighbour(List *bounds, const OpExpr *exact, const Comparisons *uuid,
			  bool is_lower)
{
	StrategyNumber strategy =
		is_lower ? BTGreaterStrategyNumber : BTLessStrategyNumber;
	OpExpr *bound = copyObjectImpl(exact);
	Const *value = lsecond(bound->args);
	int64 ms = ulid_ms(DatumGetId128(value->constvalue)) + (is_lower ? -1 : 1);

	if (ms < 0 || ms > ULID_MAX_MS)
		return bounds;
	bound->opno = uuid->operators[strategy];
	bound->opfuncid = uuid->functions[strategy];
	value->constvalue = Id128GetDatum(
		v7_from_ulid(is_lower ? ulid_last_of(ms) : ulid_first_of(ms)));
	return lappend(bounds, bound);
}

List *
hypertable_bounds(List *bounds, const Comparisons *uuid)
{
	List *weaker = NIL;
	ListCell *cell;

	foreach (cell, bounds)
	{
		OpExpr *bound = lfirst(cell);
		const Const *value = IsA(bound, OpExpr) ? lsecond(bound->args) : NULL;
		int strategy;

		if (value == NULL || !IsA(value, Const) || value->constisnull)
		{
			/* TimescaleDB reads the elements of a list too. */
			if (!IsA(bound, ScalarArrayOpExpr))
				weaker = lappend(weaker, bound);
			continue;
		}
		strategy = get_op_opfamily_strategy(bound->opno, uuid->family);
		if (strategy >= BTEqualStrategyNumber)
			weaker = add_neighbour(weaker, bound, uuid, true);
		if (strategy <= BTEqualStrategyNumber)
			weaker = add_neighbour(weaker, bound, uuid, false);
	}
	return weaker;
}
