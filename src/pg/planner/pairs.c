/*
 * pairs.c
 *	  Pairs quals with their bounds.
 *
 * Core copies quals to partitions, pushes them into subqueries, and makes new
 * ones from equivalence classes.  So a mark that we put on a qual could be
 * lost, or outlive the bounds.  Instead, we derive the bounds again and look
 * for them with equal().  A qual is therefore dropped only when its bounds
 * have been found beside it.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/restrictinfo.h"

#include "pg/planner/pairs.h"
#include "pg/planner/pruning_faults.h"

static Pair *
make_pair(RestrictInfo *qual, const Derivation *derivation)
{
	Pair *pair = palloc(sizeof(Pair));

	*pair = (Pair){qual,
				   NIL,
				   derivation->first,
				   derivation->others,
				   derivation->is_lossy,
				   derivation->has_hashed_list};
	return pair;
}

/*
 * Returns the RestrictInfo in "quals" that holds this bound of "qual", or NULL.
 *
 * Either of the two may be dropped in favor of the other, so they must have the
 * same security level.  Otherwise a policy's condition could be dropped for one
 * of the query's, which may run after functions that leak.
 */
static RestrictInfo *
find_bound(List *quals, const RestrictInfo *qual, Node *bound)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		RestrictInfo *other = lfirst(cell);

		if (other != qual && other->security_level == qual->security_level &&
			equal(other->clause, bound))
			return other;
	}
	return NULL;
}

List *
find_pairs(PlannerInfo *root, List *quals)
{
	List *pairs = NIL;
	ListCell *cell;

	foreach (cell, quals)
	{
		RestrictInfo *qual = lfirst(cell);
		Derivation derivation = {
			.root = root, .scope = RESTRICTIONS, .is_for_estimate = true};
		List *bounds = derive_bounds(&derivation, (Node *) qual->clause);
		Pair *pair;
		ListCell *each;

		if (bounds == NIL)
			continue;
		pair = make_pair(qual, &derivation);
		foreach (each, bounds)
			pair->bounds =
				lappend(pair->bounds, find_bound(quals, qual, lfirst(each)));
		if (!list_member_ptr(pair->bounds, NULL))
			pairs = lappend(pairs, pair);
	}
	return pairs;
}

List *
complete_pairs(PlannerInfo *root, RelOptInfo *rel, bool replaces)
{
	List *pairs = NIL;

	for (int i = 0; i < list_length(rel->baserestrictinfo); i++)
	{
		RestrictInfo *qual = list_nth(rel->baserestrictinfo, i);
		Derivation derivation = {
			.root = root, .scope = RESTRICTIONS, .relid = rel->relid};
		List *bounds = derive_bounds(&derivation, (Node *) qual->clause);
		bool may_repeat;
		Pair *pair;
		ListCell *cell;

		if (bounds == NIL ||
			(!replaces && !is_pruning_safe(root, derivation.has_16_bytes)))
			continue;
		may_repeat = is_repeatable((Node *) qual->clause);
		if (!may_repeat && (!replaces || derivation.is_lossy))
			continue;

		pair = make_pair(qual, &derivation);
		foreach (cell, bounds)
		{
			/*
			 * Two equal volatile quals must each be evaluated, so they cannot
			 * share a bound.
			 */
			RestrictInfo *bound =
				may_repeat
					? find_bound(rel->baserestrictinfo, qual, lfirst(cell))
					: NULL;

			/* The table's indexes may share this list, so change a copy. */
			if (bound == NULL)
			{
				bound = make_restrictinfo_like(root, lfirst(cell), qual);
				rel->baserestrictinfo = list_insert_nth(
					list_copy(rel->baserestrictinfo), i++, bound);
			}
			pair->bounds = lappend(pair->bounds, bound);
		}
		pairs = lappend(pairs, pair);
	}
	return pairs;
}

Pair *
pair_join_clause(PlannerInfo *root, RestrictInfo *clause, Index relid)
{
	Derivation derivation = {
		.root = root, .scope = JOIN_CLAUSES, .relid = relid};
	List *bounds = derive_bounds(&derivation, (Node *) clause->clause);
	Pair *pair;
	ListCell *cell;

	if (bounds == NIL)
		return NULL;

	pair = make_pair(clause, &derivation);
	foreach (cell, bounds)
		pair->bounds = lappend(
			pair->bounds, make_restrictinfo_like(root, lfirst(cell), clause));
	return pair;
}

/* The members for child tables come last in a class, and do not count. */
bool
has_other_forms(const RestrictInfo *clause)
{
	List *members = clause->parent_ec ? clause->parent_ec->ec_members : NIL;

	return list_length(members) > 2 &&
		   !((EquivalenceMember *) lthird(members))->em_is_child;
}
