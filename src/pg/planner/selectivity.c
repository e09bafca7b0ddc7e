/*
 * selectivity.c
 *	  Estimates the selectivity of bounds on ids.
 *
 * Core treats a lower and an upper bound as one range only if their operators
 * have core's own estimators.  Otherwise it multiplies their selectivities,
 * which greatly overestimates a narrow range.
 *
 * So we estimate all the bounds on a column together, and give each a factor,
 * such that core's product is the selectivity of the range.  The factors are
 * stored in the RestrictInfos, where core looks before it calls an estimator.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/nbtree.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/fmgroids.h"

#include "pg/planner/distribution.h"
#include "pg/planner/pairs.h"
#include "pg/planner/qual_search.h"
#include "pg/planner/selectivity.h"
#include "pg/time_bound.h"

SQL_FUNCTION(ulid_range_sel);

/* A clause "column op value", whichever way round it was written. */
typedef struct Bound
{
	RestrictInfo *qual;
	Oid function;
	const KeyType *type;
	bool core_pairs; /* its operator has one of core's estimators */
	Node *column;
	Node *value; /* it has no Vars */
	TimeTest op;
	bool is_time;	 /* "value" is a timestamptz */
	Node *time;		 /* what "value" is or was made from, if that is a time */
	bool is_default; /* the value or the statistics are unknown */
	Selectivity alone; /* the selectivity of this bound by itself */
	Selectivity factor;
} Bound;

static bool
is_true(Node *flag)
{
	return !((Const *) flag)->constisnull &&
		   DatumGetBool(((Const *) flag)->constvalue);
}

/*
 * If the bound's value is a call of ulid_time_bound() or its kin, this records
 * the time that the call is given.
 */
static void
look_for_time(Bound *bound)
{
	const FuncExpr *call =
		(FuncExpr *) without_relabeling((Expr *) bound->value);
	const KnownFunction *known;

	if (!IsA(call, FuncExpr) || list_length(call->args) != 3 ||
		!IsA(lsecond(call->args), Const) || !IsA(lthird(call->args), Const) ||
		is_true(lsecond(call->args)) != bound->op.after ||
		(known = known_function(call->funcid)) == NULL)
		return;

	if (known->role == GIVES_TIME_BOUND || known->role == GIVES_LOCAL_BOUND)
	{
		bound->time = linitial(call->args);
		bound->op.inclusive = is_true(lthird(call->args));
	}

	/*
	 * For a timestamptz, estimate_alone() can call time_bound() directly.
	 * Having core evaluate the call would start an executor.
	 */
	if (known->role == GIVES_TIME_BOUND)
	{
		bound->value = bound->time;
		bound->is_time = true;
	}
}

/*
 * Fills in *bound, and returns whether the clause is a bound on an id.  Anyone
 * can create an operator that has our estimator, so this goes by the
 * operator's function.
 */
static bool
read_operands(Oid function, List *operands, Bound *bound)
{
	const KnownFunction *known = known_function(function);
	bool column_first;

	if (known == NULL || known->strategy == BTEqualStrategyNumber ||
		(known->role != COMPARES_IDS && known->role != COMPARES_TIME))
		return false;
	column_first = !contain_var_clause(lsecond(operands));
	if (!column_first && (known->role == COMPARES_TIME ||
						  contain_var_clause(linitial(operands))))
		return false;

	*bound =
		(Bound){.function = function,
				.type = known->type,
				.column = list_nth(operands, !column_first),
				.value = list_nth(operands, column_first),
				.op = strategy_test(
					column_first ? known->strategy
								 : BTCommuteStrategyNumber(known->strategy)),
				.is_time = known->role == COMPARES_TIME};
	if (bound->is_time)
		bound->time = bound->value;
	else
		look_for_time(bound);
	return true;
}

/* Returns NULL unless the qual is a bound on an id or on a uuid. */
static Bound *
read_bound(RestrictInfo *qual)
{
	OpExpr *clause = binary_operation(qual);
	Bound bound;
	Oid estimator;

	if (clause == NULL || (is_built_in(clause->opno) &&
						   exprType(linitial(clause->args)) != UUIDOID))
		return NULL;
	set_opfuncid(clause);
	if (!read_operands(clause->opfuncid, clause->args, &bound))
		return NULL;

	estimator = get_oprrest(clause->opno);
	bound.qual = qual;
	bound.core_pairs =
		estimator == F_SCALARLTSEL || estimator == F_SCALARLESEL ||
		estimator == F_SCALARGTSEL || estimator == F_SCALARGESEL;
	return memcpy(palloc(sizeof(bound)), &bound, sizeof(bound));
}

/* Sets bound->alone. */
static void
estimate_alone(const Distribution *distribution, Bound *bound)
{
	const Const *constant =
		(Const *) estimate_expression_value(distribution->root, bound->value);
	Datum value;

	bound->alone = 0;
	if (IsA(constant, Const) && constant->constisnull)
		return;
	if (!IsA(constant, Const) ||
		!HeapTupleIsValid(distribution->column->statsTuple))
	{
		bound->is_default = true;
		bound->alone = DEFAULT_INEQ_SEL;
		return;
	}

	/*
	 * If no id passes the test, time_bound() gives an id at the far end of the
	 * range, which gives the right estimate.
	 */
	value = constant->constvalue;
	if (bound->is_time)
		(void) time_bound(distribution->type, bound->op,
						  DatumGetTimestampTz(value), &value);
	bound->alone = share_passing(distribution, bound->op, value);
}

/* Returns whether the bounds stand for "time = t", where t is not yet known. */
static bool
is_some_millisecond(const Bound *lower, const Bound *upper)
{
	return lower->is_default && lower->time != NULL &&
		   equal(lower->time, upper->time);
}

/*
 * Returns the selectivity of a range.  The rules are those of
 * clauselist_selectivity(), apart from the case of one millisecond.
 */
static Selectivity
estimate_together(const Distribution *distribution, const Bound *lower,
				  const Bound *upper)
{
	Selectivity overlap =
		lower->alone + upper->alone - 1 + distribution->null_share;

	if ((lower->is_default && contain_volatile_functions(lower->value)) ||
		(upper->is_default && contain_volatile_functions(upper->value)))
		return lower->alone * upper->alone;
	if (is_some_millisecond(lower, upper))
		return share_of_millisecond(distribution);
	if (lower->is_default || upper->is_default || overlap < -0.01)
		return DEFAULT_RANGE_INEQ_SEL;
	return Min(Max(overlap, 1.0e-10), 1);
}

/*
 * Sets the factor of each bound on one column.  Only the tightest bound on
 * each side counts, and the others get a factor of 1.
 */
static void
assign_factors(const Distribution *distribution, List *range)
{
	Bound *lower = NULL;
	Bound *upper = NULL;
	Selectivity together;
	ListCell *cell;

	foreach (cell, range)
	{
		Bound *bound = lfirst(cell);
		Bound **tightest = bound->op.after ? &lower : &upper;

		estimate_alone(distribution, bound);
		bound->factor = 1;
		if (*tightest == NULL || bound->alone < (*tightest)->alone)
			*tightest = bound;
	}

	if (lower != NULL)
		lower->factor = lower->alone;
	if (upper != NULL)
		upper->factor = upper->alone;
	if (lower == NULL || upper == NULL)
		return;

	together = estimate_together(distribution, lower, upper);
	if (!lower->core_pairs)
	{
		/*
		 * Core multiplies these.  The lower bound keeps its own selectivity if
		 * it can, since a partial index may imply one of the two bounds, and
		 * core then uses the other alone.
		 */
		lower->factor = Max(lower->alone, together);
		upper->factor = together > 0 ? together / lower->factor : 0;
	}
	else if (is_some_millisecond(lower, upper))
	{
		/*
		 * These are uuid's operators, which core combines into a range itself.
		 * It adds the two factors and the share of NULLs, and subtracts 1.
		 */
		lower->factor = 1 - distribution->null_share;
		upper->factor = together;
	}
}

/* Estimates bounds on one column. */
static void
estimate_range(PlannerInfo *root, List *range, int varRelid)
{
	const Bound *first = linitial(range);
	VariableStatData column;
	Distribution distribution;

	examine_variable(root, first->column, varRelid, &column);
	open_distribution(&distribution, root, &column, first->type,
					  first->function);
	assign_factors(&distribution, range);
	close_distribution(&distribution);
	ReleaseVariableStats(column);
}

/* Stores the factors in ANDed RestrictInfos, and in those below their ORs. */
static void
store_factors(PlannerInfo *root, List *quals)
{
	List *bounds = NIL;
	ListCell *cell;
	ListCell *arm;

	foreach (cell, quals)
	{
		Bound *bound = read_bound(lfirst(cell));

		if (bound != NULL)
			bounds = lappend(bounds, bound);
		foreach (arm, or_arms(lfirst(cell)))
			store_factors(root, make_ands_implicit(lfirst(arm)));
	}

	for (List *rest = bounds; rest != NIL;)
	{
		Bound *first = linitial(rest);
		List *range = list_make1(first);

		for_each_from (cell, rest, 1)
		{
			Bound *bound = lfirst(cell);

			if (bound->core_pairs == first->core_pairs &&
				equal(bound->column, first->column))
				range = lappend(range, bound);
		}
		estimate_range(root, range, 0);
		rest = list_difference_ptr(rest, range);
	}

	foreach (cell, bounds)
	{
		const Bound *bound = lfirst(cell);

		bound->qual->norm_selec = bound->qual->outer_selec = bound->factor;
	}
}

void
set_counted(RestrictInfo *qual, bool counts)
{
	ListCell *arm;
	ListCell *cell;

	/* A negative number tells core to work the value out. */
	qual->norm_selec = qual->outer_selec = counts ? -1 : 1;
	qual->eval_cost = (QualCost){.startup = counts ? -1 : 0};
	foreach (arm, or_arms(qual))
	{
		foreach (cell, make_ands_implicit(lfirst(arm)))
			set_counted(lfirst(cell), counts);
	}
}

bool
is_counted(const RestrictInfo *qual)
{
	/* Core never sets this field for a restriction, so we use it as a mark. */
	return qual->outer_selec != 1;
}

static bool
compares_time(const Pair *pair, bool after)
{
	return pair->test.form == TIME_OP_TIME &&
		   is_opclause(pair->qual->clause) &&
		   pair->test.strategy != BTEqualStrategyNumber &&
		   strategy_test(pair->test.strategy).after == after;
}

/*
 * Keeps two quals on a time from counting when core makes a range of them.
 * Core adds their selectivities and the share of NULLs, and subtracts 1.  So
 * the upper one is reduced by that share, and the result is exactly 1.
 */
static void
allow_for_nulls(PlannerInfo *root, const Pair *upper, List *pairs)
{
	Node *time = (Node *) upper->test.reference.written;
	ListCell *cell;

	foreach (cell, pairs)
	{
		const Pair *lower = lfirst(cell);

		if (compares_time(lower, true) &&
			equal(lower->test.reference.written, time))
			upper->qual->norm_selec =
				1 - nulltestsel(root, IS_NULL, time, 0, JOIN_INNER, NULL);
	}
}

void
estimate_quals(PlannerInfo *root, List *quals, List *pairs)
{
	ListCell *cell;

	quals = list_copy(quals);
	foreach (cell, pairs)
	{
		const Pair *pair = lfirst(cell);

		set_counted(pair->qual, false);
		if (compares_time(pair, false))
			allow_for_nulls(root, pair, pairs);
		quals = list_delete_ptr(quals, pair->qual);
	}
	store_factors(root, quals);
}

Selectivity
millisecond_selectivity(PlannerInfo *root, const IdReference *reference)
{
	VariableStatData column;
	Distribution distribution;
	Selectivity share;

	examine_variable(root, (Node *) reference->id, 0, &column);
	open_distribution(&distribution, root, &column, reference->type,
					  reference->comparisons->functions[BTLessStrategyNumber]);
	share = share_of_millisecond(&distribution);
	close_distribution(&distribution);
	ReleaseVariableStats(column);
	return share;
}

/*
 * The restriction estimator of <, <=, > and >= on ids.  Its first call for a
 * relation estimates all of that relation's bounds, so that the planning time
 * stays linear in their number.
 */
Datum
ulid_range_sel(PG_FUNCTION_ARGS)
{
	PlannerInfo *root = (PlannerInfo *) PG_GETARG_POINTER(0);
	List *operands = (List *) PG_GETARG_POINTER(2);
	const RestrictInfo *qual;
	List *quals;
	Bound self;

	if (!read_operands(get_opcode(PG_GETARG_OID(1)), operands, &self))
		PG_RETURN_FLOAT8(DEFAULT_INEQ_SEL);

	qual = find_qual(root, self.column, operands, &quals);
	if (qual != NULL && qual->norm_selec < 0)
		estimate_quals(root, quals, find_pairs(root, quals));
	if (qual != NULL && qual->norm_selec >= 0)
		PG_RETURN_FLOAT8(qual->norm_selec);

	estimate_range(root, list_make1(&self), PG_GETARG_INT32(3));
	PG_RETURN_FLOAT8(self.factor);
}
