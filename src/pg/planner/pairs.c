/*
 * pairs.c
 *	  Pairs quals with their bounds.
 *
 * Core copies quals to partitions, pushes them into subqueries, and makes them
 * anew from equivalence classes, so no mark on a qual would be reliable.  Its
 * bounds are instead derived again and looked for with equal().  A qual is thus
 * dropped only when its bounds are seen to be there.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/restrictinfo.h"

#include "pg/planner/pairs.h"

/*
 * Most quals reach their table uncopied, and deriving their bounds three times
 * would add a tenth to a short query.  So the latest few results are kept, by
 * the qual's address, until the memory that they point into is freed.
 */
typedef struct Remembered
{
	Node *qual;
	List *bounds;
	Derivation derivation;
	MemoryContextCallback callback;
} Remembered;

static const Remembered *latest[8];
static unsigned int next_slot = 0;

static void
forget_bounds(void *entry)
{
	for (size_t i = 0; i < lengthof(latest); i++)
	{
		if (latest[i] == entry)
			latest[i] = NULL;
	}
}

void
remember_bounds(Node *qual, const Derivation *derivation, List *bounds)
{
	Remembered *entry = palloc(sizeof(Remembered));

	*entry = (Remembered){qual,
						  list_copy(bounds),
						  *derivation,
						  {.func = forget_bounds, .arg = entry}};
	MemoryContextRegisterResetCallback(CurrentMemoryContext, &entry->callback);
	latest[next_slot++ % lengthof(latest)] = entry;
}

/* Core may have changed the quals, but not if they still hold these nodes. */
static bool
holds_all(List *quals, List *bounds)
{
	int found = 0;
	ListCell *cell;

	foreach (cell, quals)
		found +=
			list_member_ptr(bounds, lfirst_node(RestrictInfo, cell)->clause);
	return found == list_length(bounds);
}

static List *
restriction_bounds(Derivation *derivation, Node *qual, List *quals)
{
	for (size_t i = 0; i < lengthof(latest); i++)
	{
		if (latest[i] != NULL && latest[i]->qual == qual &&
			holds_all(quals, latest[i]->bounds))
		{
			*derivation = latest[i]->derivation;
			return latest[i]->bounds;
		}
	}
	return derive_bounds(derivation, qual);
}

static Pair *
make_pair(RestrictInfo *qual, const Derivation *derivation)
{
	Pair *pair = palloc(sizeof(Pair));

	*pair = (Pair){qual, NIL, derivation->first, derivation->is_lossy};
	return pair;
}

/*
 * The bound may take the qual's place, so it must not be evaluated later than
 * the qual would be, nor stand for two volatile quals at once.
 */
static RestrictInfo *
find_bound(List *quals, const RestrictInfo *qual, Node *bound)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		RestrictInfo *other = lfirst(cell);

		if (other->security_level <= qual->security_level &&
			equal(other->clause, bound) &&
			!(is_orclause(qual->clause) && contain_volatile_functions(bound)))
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
		Derivation derivation = {.root = root, .scope = RESTRICTIONS};
		List *bounds =
			restriction_bounds(&derivation, (Node *) qual->clause, quals);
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
		List *bounds = restriction_bounds(&derivation, (Node *) qual->clause,
										  rel->baserestrictinfo);
		Pair *pair;
		ListCell *cell;

		if (bounds == NIL || ((!replaces || derivation.is_lossy) &&
							  !is_repeatable((Node *) qual->clause)))
			continue;

		pair = make_pair(qual, &derivation);
		foreach (cell, bounds)
		{
			RestrictInfo *bound =
				find_bound(rel->baserestrictinfo, qual, lfirst(cell));

			/* Other structures may share the list, so it is not changed. */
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
