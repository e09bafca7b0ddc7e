/*
 * jointree.c
 *	  Adds bounds to a query's quals before core distributes them.
 *
 * Bounds that are added this early work as if the user had written them.  They
 * prune partitions, refute constraints, prove index predicates and are sent to
 * foreign servers.
 *
 * By this time, core has pulled up each subquery or turned it into a subplan.
 * So a bound that repeats a subquery does not cause it to be planned twice.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_class.h"
#include "catalog/pg_statistic_ext.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/planner.h"

#include "pg/planner/hashed_lists.h"
#include "pg/planner/hypertables.h"
#include "pg/planner/join_ors.h"
#include "pg/planner/jointree.h"
#include "pg/planner/pairs.h"
#include "pg/planner/pruning_faults.h"

/* The state of one pass over a list of quals. */
typedef struct Pass
{
	PlannerInfo *root;
	const RelOptInfo *table; /* the one that core has just set up */
	List *quals;			 /* the list as it now stands */
	bool calls_estimator;	 /* some bound so far has our operators */
} Pass;

/* Returns the quals that take the place of one, or NIL to leave it. */
typedef List *(*Expander)(Pass *pass, Node *qual);

/*
 * Returns true only if core has no use for a qual once its bounds are there,
 * so that restrictions.c would drop it in the end.  Dropping it now gives the
 * same plan, and saves a twentieth of the time of a short query.
 */
static bool
has_no_other_use(const Pass *pass, Node *qual, const Derivation *derivation)
{
	const IdTest *test = &derivation->first;
	const RelOptInfo *table = pass->table;
	const RangeTblEntry *rte = pass->root->simple_rte_array[table->relid];
	ListCell *cell;

	if (derivation->is_lossy || derivation->others != NIL ||
		test->form != TIME_OP_TIME ||
		(Index) ((Var *) test->reference.id)->varno != table->relid ||
		has_children(rte) || rte->relkind != RELKIND_RELATION ||
		table->reloptkind != RELOPT_BASEREL ||
		constraint_exclusion == CONSTRAINT_EXCLUSION_ON)
		return false;

	/*
	 * An extension that wraps the planner may read the join tree afterwards.
	 * Citus does so to learn which columns a join needs, and sends NULL for the
	 * rest.  So in a join, a stored time must not vanish from the tree.
	 */
	if (derivation->has_stored && planner_hook != NULL &&
		list_length(pass->root->parse->rtable) > 1)
		return false;

	/* An equality may become part of an equivalence class. */
	if (IsA(qual, OpExpr) && test->strategy == BTEqualStrategyNumber)
		return false;

	/*
	 * Statistics that combine columns may give a better estimate for the qual
	 * than for its bounds.  Those on an expression alone say nothing that the
	 * id's own do not, and a table with a uuid key has them to load us.
	 */
	foreach (cell, table->statlist)
	{
		if (((StatisticExtInfo *) lfirst(cell))->kind != STATS_EXT_EXPRESSIONS)
			return false;
	}

	foreach (cell, table->indexlist)
	{
		IndexOptInfo *index = lfirst(cell);

		if (index->indexprs != NIL || index->indpred != NIL ||
			has_written(index, &test->reference, index->ncolumns))
			return false;
	}
	return true;
}

/*
 * Returns the bounds of a restriction on a uuid column, written with ulid's
 * operators on id::ulid.  Unlike uuid's operators, these call our estimator,
 * and they can use an index on the cast.  Later steps treat them as quals of
 * their own, whose bounds are the ones with uuid's operators.
 */
static List *
bounds_as_ulid(PlannerInfo *root, Node *qual)
{
	Derivation ours = {
		.root = root, .scope = RESTRICTIONS, .as_our_type = true};

	return derive_bounds(&ours, qual);
}

/*
 * Returns a qual together with its bounds, or NIL if it gets none.
 *
 * Core estimates quals in the order of the list.  Our estimator must run
 * first, because it sets the selectivity of all the others.  Only our own
 * operators call it, so bounds with those operators come first, even for a
 * uuid column.
 */
static List *
with_bounds(Pass *pass, Node *qual)
{
	PlannerInfo *root = pass->root;
	Derivation plain = {.root = root, .scope = RESTRICTIONS};
	List *bounds = derive_bounds(&plain, qual);
	List *our_bounds;
	List *expansion;

	if (bounds == NIL || !is_repeatable(qual) ||
		!is_pruning_safe(root, plain.has_16_bytes))
		return NIL;
	if (is_orclause(qual) &&
		(expansion =
			 expand_join_or(root, pass->quals, qual, &plain, bounds)) != NIL)
		return expansion;

	if (has_no_other_use(pass, qual, &plain))
	{
		if (plain.has_uuid && !pass->calls_estimator)
			bounds = list_concat(bounds_as_ulid(root, qual), bounds);
		pass->calls_estimator = true;
		return bounds;
	}

	if (!plain.has_uuid)
		return lappend(bounds, qual);
	our_bounds = bounds_as_ulid(root, qual);
	return our_bounds != NIL ? lappend(list_concat(our_bounds, bounds), qual)
							 : lcons(qual, bounds);
}

/* No index can use "id op time" as it is written, so its bounds replace it. */
static List *
without_time_operators(Pass *pass, Node *qual)
{
	Derivation derivation = {
		.root = pass->root, .scope = TIME_OPERATORS, .as_our_type = true};
	List *bounds = derive_bounds(&derivation, qual);

	if (bounds == NIL || !is_pruning_safe(pass->root, derivation.has_16_bytes))
		return NIL;
	return bounds;
}

/*
 * Replaces each qual with its expansion, but adds nothing that the list has
 * already.  A qual may have its bounds beside it if both were pushed down from
 * an outer level, or if query_planner() has started again.
 */
static void
expand_each(Pass *pass, Expander expand)
{
	for (int i = 0; i < list_length(pass->quals); i++)
	{
		List *expansion = expand(pass, list_nth(pass->quals, i));
		ListCell *cell;

		if (expansion == NIL)
			continue;
		pass->quals = list_delete_nth_cell(pass->quals, i--);
		foreach (cell, expansion)
		{
			if (!list_member(pass->quals, lfirst(cell)) ||
				contain_volatile_functions(lfirst(cell)))
				pass->quals = list_insert_nth(pass->quals, ++i, lfirst(cell));
		}
	}
}

static List *
add_bounds(PlannerInfo *root, const RelOptInfo *table, List *quals)
{
	Pass pass = {.root = root, .table = table, .quals = quals};

	if (!may_test_ids(root, quals))
		return quals;
	hash_lists(quals);
	expand_each(&pass, without_time_operators);
	expand_each(&pass, with_bounds);
	return pass.quals;
}

static void
add_to_jointree(PlannerInfo *root, const RelOptInfo *table, Node *node)
{
	if (IsA(node, FromExpr))
	{
		FromExpr *from = (FromExpr *) node;
		ListCell *cell;

		foreach (cell, from->fromlist)
		{
			if (!IsA(lfirst(cell), RangeTblRef))
				add_to_jointree(root, table, lfirst(cell));
		}
		if (from->quals != NULL)
			from->quals =
				(Node *) add_bounds(root, table, (List *) from->quals);
	}
	else if (IsA(node, JoinExpr))
	{
		JoinExpr *join = (JoinExpr *) node;

		add_to_jointree(root, table, join->larg);
		add_to_jointree(root, table, join->rarg);
		join->quals = (Node *) add_bounds(root, table, (List *) join->quals);
	}
}

/*
 * Adds bounds to the restrictions of each UNION ALL above this arm.
 *
 * The hook is called only for tables.  So if a level has no table outside its
 * unions, the first call is for an arm.  By then core has distributed the
 * quals to the union, but has not yet copied them to the arm.
 */
static void
add_to_unions(PlannerInfo *root, Index arm)
{
	const AppendRelInfo *link = root->append_rel_array[arm];
	RelOptInfo *parent;

	if (link == NULL || OidIsValid(link->parent_reloid))
		return;
	parent = root->simple_rel_array[link->parent_relid];
	if (may_test_ids(root, parent->baserestrictinfo))
		complete_pairs(root, parent, false);
	add_to_unions(root, link->parent_relid);
}

static bool
is_first_table(const PlannerInfo *root, const RelOptInfo *table)
{
	for (int i = 1; i < root->simple_rel_array_size; i++)
	{
		const RelOptInfo *rel = root->simple_rel_array[i];

		if (rel != NULL && rel != table && rel->rtekind == RTE_RELATION)
			return false;
	}
	return true;
}

void
add_early_bounds(PlannerInfo *root, const RelOptInfo *rel, RangeTblEntry *rte)
{
	ListCell *cell;

	/* CREATE INDEX and CLUSTER plan with no join tree. */
	if (root->parse->jointree == NULL)
		return;

	/*
	 * Process the join tree once, when the level's first table is set up.  But
	 * TimescaleDB can set up a base relation after the equivalence classes are
	 * merged.  Core has finished with the join tree by then, and may have
	 * removed relations that it names.
	 */
	if (!root->ec_merging_done && is_first_table(root, rel))
		add_to_jointree(root, rel, (Node *) root->parse->jointree);
	else if (rel->reloptkind == RELOPT_OTHER_MEMBER_REL)
		add_to_unions(root, rel->relid);

	foreach (cell, rte->securityQuals)
		lfirst(cell) = add_bounds(root, rel, lfirst(cell));
}
