/*
 * jointree.c
 *	  Adds bounds to a query's quals before core distributes them.
 *
 * Bounds that are added this early prune partitions, refute constraints, prove
 * index predicates and reach foreign servers, as if the user had written them.
 * By now subqueries are pulled up or are parameters, so none is planned twice.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_class.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"

#include "pg/planner/core_faults.h"
#include "pg/planner/hypertables.h"
#include "pg/planner/join_ors.h"
#include "pg/planner/jointree.h"
#include "pg/planner/pairs.h"

/* The state of one pass over a list of quals. */
typedef struct Pass
{
	PlannerInfo *root;
	const RelOptInfo *table; /* the one that core has just set up */
	bool calls_estimator;	 /* some bound so far has our operators */
} Pass;

/* Returns the quals that take the place of one, or NIL to leave it. */
typedef List *(*Expander)(Pass *pass, Node *qual);

/*
 * Returns true only if core could do nothing with a qual but carry it to
 * restrictions.c, which would drop it.  Dropping it now gives the same plan,
 * and saves a twentieth of a short query.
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
		table->reloptkind != RELOPT_BASEREL || table->statlist != NIL ||
		constraint_exclusion == CONSTRAINT_EXCLUSION_ON)
		return false;

	/* An equality may join an equivalence class. */
	if (IsA(qual, OpExpr) && test->strategy == BTEqualStrategyNumber)
		return false;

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
 * Returns the bounds of a restriction on a uuid column with ulid's operators.
 * They call our estimator, and can use an index on id::ulid.  Once added, they
 * are ordinary quals on the cast, whose bounds are those with uuid's operators.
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
 * Core estimates them in their order, and our estimator must run first so that
 * it can set the selectivity of the rest.  Only our own operators call it.  So
 * bounds with those lead, even for a uuid column.
 */
static List *
with_bounds(Pass *pass, Node *qual)
{
	PlannerInfo *root = pass->root;
	Derivation plain = {.root = root, .scope = RESTRICTIONS};
	List *bounds = derive_bounds(&plain, qual);
	List *our_bounds;
	List *expansion;

	if (bounds == NIL || !is_repeatable(qual) || may_reach_hypertable(&plain))
		return NIL;
	if (is_orclause(qual) &&
		(expansion = expand_join_or(root, qual, &plain, bounds)) != NIL)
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

/* Nothing but bounds can serve "id op time", so they take its place. */
static List *
without_time_operators(Pass *pass, Node *qual)
{
	Derivation derivation = {
		.root = pass->root, .scope = TIME_OPERATORS, .as_our_type = true};
	List *bounds = derive_bounds(&derivation, qual);

	return may_reach_hypertable(&derivation) ? NIL : bounds;
}

/*
 * Expands each qual, and leaves out what the list has already.  A qual that was
 * pushed down from a UNION ALL comes with its bounds.
 */
static List *
expand_each(Pass *pass, List *quals, Expander expand)
{
	for (int i = 0; i < list_length(quals); i++)
	{
		List *expansion = expand(pass, list_nth(quals, i));
		ListCell *cell;

		if (expansion == NIL)
			continue;
		quals = list_delete_nth_cell(quals, i--);
		foreach (cell, expansion)
		{
			if (!list_member(quals, lfirst(cell)) ||
				contain_volatile_functions(lfirst(cell)))
				quals = list_insert_nth(quals, ++i, lfirst(cell));
		}
	}
	return quals;
}

static List *
add_bounds(PlannerInfo *root, const RelOptInfo *table, List *quals)
{
	Pass pass = {root, table, false};

	if (!may_test_ids(root, quals))
		return quals;
	hash_lists(quals);
	if (must_not_prune(root))
		return quals;
	return expand_each(
		&pass, expand_each(&pass, quals, without_time_operators), with_bounds);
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
 * A UNION ALL is no table, so we may first be called for one of its arms.  The
 * union has its quals by then, but has not yet copied them to this arm.
 */
static void
add_to_unions(PlannerInfo *root, Index arm)
{
	const AppendRelInfo *link = root->append_rel_array[arm];
	RelOptInfo *parent;

	if (link == NULL || OidIsValid(link->parent_reloid))
		return;
	parent = root->simple_rel_array[link->parent_relid];
	if (may_test_ids(root, parent->baserestrictinfo) && !must_not_prune(root))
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
	 * Once equivalence classes are merged, core has finished with the join
	 * tree, and may have removed relations that it names.  TimescaleDB sets up
	 * base relations that late.
	 */
	if (!root->ec_merging_done && is_first_table(root, rel))
		add_to_jointree(root, rel, (Node *) root->parse->jointree);
	else if (rel->reloptkind == RELOPT_OTHER_MEMBER_REL)
		add_to_unions(root, rel->relid);

	foreach (cell, rte->securityQuals)
		lfirst(cell) = add_bounds(root, rel, lfirst(cell));
}
