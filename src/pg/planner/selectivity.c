/*
 * selectivity.c
 *	  The restriction estimator of <, <=, > and >= on ids.
 *
 * Core treats a lower and an upper bound as one range only if they use its own
 * estimators; any others it multiplies.  So ours looks for the bounds that
 * stand beside its clause, and gives each a factor such that their product is
 * what clauselist_selectivity() would have made of the range.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/nbtree.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"

#include "pg/planner/distribution.h"
#include "pg/planner/functions.h"
#include "pg/time_bound.h"

SQL_FUNCTION(ulid_range_sel);

/* A clause "column op value", whichever way round it was written. */
typedef struct Bound
{
	RestrictInfo *restriction; /* or NULL */
	Oid function;
	const KnownFunction *known;
	Node *column;
	Node *value; /* the same for every row */
	TimeTest op;
	bool is_time;	   /* "value" is a timestamptz */
	Node *time;		   /* that which "value" is or was made from, or NULL */
	Selectivity alone; /* its estimate */
	Selectivity factor;
} Bound;

static bool
is_true(Node *flag)
{
	return !((Const *) flag)->constisnull &&
		   DatumGetBool(((Const *) flag)->constvalue);
}

/* Sees through the bounds that the planner has made of times. */
static void
look_for_time(Bound *bound)
{
	const FuncExpr *call = (const FuncExpr *) bound->value;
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

	/* That saves an executor's start and end. */
	if (known->role == GIVES_TIME_BOUND)
	{
		bound->value = bound->time;
		bound->is_time = true;
	}
}

/*
 * Any operator can name this estimator, so its function says what it compares.
 */
static bool
read_bound(Oid function, List *operands, Bound *bound)
{
	const KnownFunction *known = known_function(function);
	bool column_first;

	if (known == NULL ||
		(known->role != COMPARES_IDS && known->role != COMPARES_TIME))
		return false;
	column_first = is_pseudo_constant_clause(lsecond(operands));
	if (!column_first && (known->role == COMPARES_TIME ||
						  !is_pseudo_constant_clause(linitial(operands))))
		return false;

	*bound =
		(Bound){.function = function,
				.known = known,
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

static OpExpr *
as_operation(Node *conjunct)
{
	if (IsA(conjunct, RestrictInfo))
		conjunct = (Node *) ((RestrictInfo *) conjunct)->clause;
	return is_opclause(conjunct) &&
				   list_length(((OpExpr *) conjunct)->args) == 2
			   ? (OpExpr *) conjunct
			   : NULL;
}

/* The planner may commute a clause, but it then keeps the operands' nodes. */
static bool
has_operands(Node *conjunct, List *operands)
{
	const OpExpr *operation = as_operation(conjunct);

	return operation != NULL &&
		   list_member_ptr(operation->args, linitial(operands)) &&
		   list_member_ptr(operation->args, lsecond(operands));
}

typedef struct Search
{
	List *operands;	 /* of the clause that is sought */
	List *conjuncts; /* the AND that holds it, once found */
} Search;

static bool search_expression(Node *node, Search *search);

static bool
search_conjuncts(List *conjuncts, Search *search)
{
	ListCell *cell;

	foreach (cell, conjuncts)
	{
		if (has_operands(lfirst(cell), search->operands))
		{
			search->conjuncts = conjuncts;
			return true;
		}
	}
	return search_expression((Node *) conjuncts, search);
}

static bool
search_expression(Node *node, Search *search)
{
	const RestrictInfo *restriction = (const RestrictInfo *) node;

	if (node == NULL)
		return false;
	if (IsA(node, RestrictInfo))
		return search_expression((Node *) (restriction->orclause
											   ? restriction->orclause
											   : restriction->clause),
								 search);
	if (is_andclause(node))
		return search_conjuncts(((BoolExpr *) node)->args, search);
	return expression_tree_walker(node, search_expression, search);
}

/* The bounds on one column that are ANDed with "self", itself included. */
static List *
find_range(PlannerInfo *root, const RelOptInfo *rel, Oid estimator,
		   List *operands, Bound *self)
{
	Search search = {operands, NIL};
	List *range = NIL;
	ListCell *cell;

	if (rel == NULL ||
		!(search_conjuncts(rel->baserestrictinfo, &search) ||
		  search_conjuncts(rel->joininfo, &search) ||
		  search_conjuncts((List *) root->parse->havingQual, &search)))
		return list_make1(self);

	foreach (cell, search.conjuncts)
	{
		Node *conjunct = lfirst(cell);
		const OpExpr *operation = as_operation(conjunct);
		Bound *bound = self;

		if (!has_operands(conjunct, operands))
		{
			if (operation == NULL ||
				!list_member(operation->args, self->column) ||
				get_oprrest(operation->opno) != estimator)
				continue;
			bound = palloc(sizeof(Bound));
			if (!read_bound(get_opcode(operation->opno), operation->args,
							bound))
				continue;
		}
		bound->restriction =
			IsA(conjunct, RestrictInfo) ? (RestrictInfo *) conjunct : NULL;
		range = lappend(range, bound);
	}
	return range;
}

static Selectivity
estimate_alone(const Distribution *distribution, const Bound *bound)
{
	const Const *constant = (const Const *) estimate_expression_value(
		distribution->root, bound->value);
	Datum value;

	if (!IsA(constant, Const))
		return DEFAULT_INEQ_SEL;
	if (constant->constisnull)
		return 0;
	if (!HeapTupleIsValid(distribution->column->statsTuple))
		return DEFAULT_INEQ_SEL;

	/* If no id passes a time, what is left is a bound at the far end. */
	value = constant->constvalue;
	if (bound->is_time)
		(void) time_bound(distribution->type, bound->op,
						  DatumGetTimestampTz(value), &value);
	return share_passing(distribution, bound->op, value);
}

static Selectivity
estimate_together(const Distribution *distribution, const Bound *lower,
				  const Bound *upper)
{
	Selectivity overlap =
		lower->alone + upper->alone - 1 + distribution->null_share;

	/* This is what "=" on a time has become. */
	if (lower->alone == DEFAULT_INEQ_SEL && lower->time != NULL &&
		equal(lower->time, upper->time))
		return share_of_millisecond(distribution);

	/* The rest is core's reasoning: far below zero, the statistics mislead. */
	if (lower->alone == DEFAULT_INEQ_SEL || upper->alone == DEFAULT_INEQ_SEL ||
		overlap < -0.01)
		return DEFAULT_RANGE_INEQ_SEL;
	return Min(Max(overlap, 1.0e-10), 1);
}

/*
 * Only the tightest bound of each side counts.  The lower keeps its own
 * estimate if it can, since a partial index may stand in for it.
 */
static void
assign_factors(const Distribution *distribution, List *range)
{
	Bound *lower = NULL;
	Bound *upper = NULL;
	ListCell *cell;

	foreach (cell, range)
	{
		Bound *bound = lfirst(cell);
		Bound **tightest = bound->op.after ? &lower : &upper;

		bound->alone = estimate_alone(distribution, bound);
		bound->factor = 1;
		if (*tightest == NULL || bound->alone < (*tightest)->alone)
			*tightest = bound;
	}

	if (lower != NULL)
		lower->factor = lower->alone;
	if (upper != NULL)
		upper->factor = upper->alone;
	if (lower != NULL && upper != NULL)
	{
		Selectivity together = estimate_together(distribution, lower, upper);

		lower->factor = Max(lower->alone, together);
		upper->factor = together > 0 ? together / lower->factor : 0;
	}

	/* The planner keeps estimates here, and will not ask for these again. */
	foreach (cell, range)
	{
		const Bound *bound = lfirst(cell);

		if (bound->restriction != NULL)
			bound->restriction->norm_selec = bound->factor;
	}
}

Datum
ulid_range_sel(PG_FUNCTION_ARGS)
{
	PlannerInfo *root = (PlannerInfo *) PG_GETARG_POINTER(0);
	List *operands = (List *) PG_GETARG_POINTER(2);
	VariableStatData column;
	Distribution distribution;
	Bound self;

	if (!read_bound(get_opcode(PG_GETARG_OID(1)), operands, &self))
		PG_RETURN_FLOAT8(DEFAULT_INEQ_SEL);

	examine_variable(root, self.column, PG_GETARG_INT32(3), &column);
	open_distribution(&distribution, root, &column, self.known->type,
					  self.function);
	assign_factors(
		&distribution,
		find_range(root, column.rel, fcinfo->flinfo->fn_oid, operands, &self));
	close_distribution(&distribution);
	ReleaseVariableStats(column);
	PG_RETURN_FLOAT8(self.factor);
}
