/*
 * joins.c
 *	  Adds parameterized paths for join clauses on the time of an id.
 *
 * A join clause stays as it was written, so that a hash join, a merge join or
 * an index on the other table can still use it.  Its bounds exist only as the
 * index conditions of the paths that are made here.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "optimizer/cost.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"

#include "pg/planner/index_paths.h"
#include "pg/planner/joins.h"
#include "pg/planner/pairs.h"
#include "pg/planner/qual_search.h"
#include "pg/planner/selectivity.h"

static bool
is_that_time(PlannerInfo *root, RelOptInfo *rel, EquivalenceClass *eclass,
			 EquivalenceMember *member, void *time)
{
	return equal(member->em_expr, time);
}

/*
 * Returns a Pair for each join clause that has bounds on one of the table's
 * ids.
 */
static List *
find_join_pairs(PlannerInfo *root, RelOptInfo *rel, List *times)
{
	List *clauses = rel->joininfo;
	List *pairs = NIL;
	ListCell *cell;

	foreach (cell, rel->has_eclass_joins ? times : NIL)
		clauses = list_concat_copy(clauses,
								   generate_implied_equalities_for_column(
									   root, rel, is_that_time,
									   ((IdReference *) lfirst(cell))->written,
									   rel->lateral_referencers));

	foreach (cell, clauses)
	{
		Pair *pair = pair_join_clause(root, lfirst(cell), rel->relid);

		if (pair != NULL && join_clause_is_movable_to(pair->qual, rel))
			pairs = lappend(pairs, pair);
	}
	return pairs;
}

/*
 * If a conjunct is "id op ulid_time_bound(t, ...)" with this strategy, returns
 * t.  Otherwise returns NULL.
 */
static Expr *
bounding_time(const RestrictInfo *conjunct, const IdReference *reference,
			  StrategyNumber strategy)
{
	const KeyCatalog *catalog = reference->catalog;
	const OpExpr *bound = binary_operation(conjunct);
	const FuncExpr *call;

	if (bound == NULL ||
		bound->opno != reference->comparisons->operators[strategy] ||
		!equal(without_relabeling(linitial(bound->args)), reference->id))
		return NULL;
	call = (FuncExpr *) without_relabeling(lsecond(bound->args));
	return IsA(call, FuncExpr) &&
				   (call->funcid == catalog->timestamptz_bound ||
					call->funcid == catalog->timestamp_bound ||
					call->funcid == catalog->date_bound)
			   ? linitial(call->args)
			   : NULL;
}

/*
 * Gives the two bounds that stand for an equality the selectivity of one
 * millisecond, also below OR.
 *
 * Core would guess a third for each of them.  While it costs a scan, it takes
 * a selectivity that we have stored only from a restriction, and not from a
 * join clause.  So we disguise these bounds as restrictions, by removing the
 * other table from their relids.
 */
static void
disguise_equalities(PlannerInfo *root, const RelOptInfo *rel,
					const IdReference *reference, List *conjuncts)
{
	for (int i = 0; i < list_length(conjuncts); i++)
	{
		RestrictInfo *lower = list_nth(conjuncts, i);
		Expr *time =
			bounding_time(lower, reference, BTGreaterEqualStrategyNumber);
		RestrictInfo *upper;
		ListCell *arm;

		foreach (arm, or_arms(lower))
			disguise_equalities(root, rel, reference,
								make_ands_implicit(lfirst(arm)));
		if (time == NULL || i + 1 == list_length(conjuncts))
			continue;

		upper = list_nth(conjuncts, i + 1);
		if (equal(time,
				  bounding_time(upper, reference, BTLessEqualStrategyNumber)))
		{
			treat_as_restriction(lower, rel);
			treat_as_restriction(upper, rel);
			lower->norm_selec = millisecond_selectivity(root, reference);
			upper->norm_selec = 1;
		}
	}
}

/*
 * If an index scan has all of a clause's bounds as conditions, this makes those
 * conditions name the clause itself.  Core then leaves the clause out of the
 * scan's filter.
 *
 * Core would leave out the other clauses of the same equivalence class too, and
 * an Append above may be pruning by one of them.  So this does nothing if the
 * class has others.
 */
static void
credit_index_scan(IndexPath *path, const Pair *pair)
{
	List *conditions = NIL;
	ListCell *cell;

	foreach (cell, path->indexclauses)
	{
		IndexClause *condition = lfirst(cell);

		if (list_member_ptr(pair->bounds, condition->rinfo))
			conditions = lappend(conditions, condition);
	}
	if (list_length(conditions) != list_length(pair->bounds) ||
		has_other_forms(pair->qual))
		return;

	/* Other paths may share an IndexClause without having all the bounds. */
	path->indexclauses = list_copy(path->indexclauses);
	foreach (cell, path->indexclauses)
	{
		IndexClause *copy;

		if (!list_member_ptr(conditions, lfirst(cell)))
			continue;
		copy = makeNode(IndexClause);
		*copy = *lfirst_node(IndexClause, cell);
		copy->rinfo = pair->qual;
		lfirst(cell) = copy;
	}
}

/*
 * Returns the indexes that are worth trying.  A plain bound needs an index on
 * the id, but another arm of an OR may use any index.
 */
static List *
indexes_for(const RelOptInfo *rel, List *pairs)
{
	List *indexes = NIL;
	ListCell *cell;
	ListCell *each;

	foreach (cell, pairs)
	{
		const Pair *pair = lfirst(cell);

		if (restriction_is_or_clause(linitial(pair->bounds)))
			return rel->indexlist;
		foreach (each, rel->indexlist)
		{
			if (id_column(&pair->test.reference, lfirst(each)) >= 0)
				indexes = list_append_unique_ptr(indexes, lfirst(each));
		}
	}
	return indexes;
}

/*
 * Has core build all but the first "count" of the relation's ParamPathInfos
 * again.  It made them while our bounds were among the join clauses, so their
 * clauses, serial numbers and row counts all include the bounds.  Paths already
 * point to them, so each is overwritten in place.
 */
static void
rebuild_param_infos(PlannerInfo *root, RelOptInfo *rel, int count)
{
	List *stale = list_copy_tail(rel->ppilist, count);
	ListCell *cell;

	rel->ppilist = list_truncate(rel->ppilist, count);
	foreach (cell, stale)
	{
		ParamPathInfo *info = lfirst(cell);

		*info = *get_baserel_parampathinfo(root, rel, info->ppi_req_outer);
		llast(rel->ppilist) = info;
	}
}

/*
 * Returns the index paths that core makes when the pairs' bounds are among the
 * join clauses.
 *
 * A disguised bound names no other relation, so core would not parameterize a
 * path for it.  But core parameterizes every path by lateral_relids, so we set
 * that to "outer".
 */
static List *
make_bounded_paths(PlannerInfo *root, RelOptInfo *rel, List *pairs,
				   Relids outer)
{
	Relids lateral = rel->lateral_relids;
	List *joininfo = rel->joininfo;
	int known = list_length(rel->ppilist);
	List *bounds = NIL;
	List *paths;
	ListCell *cell;

	foreach (cell, pairs)
		bounds = list_concat(bounds, ((Pair *) lfirst(cell))->bounds);

	rel->joininfo = list_concat_copy(joininfo, bounds);
	rel->lateral_relids = outer;
	paths = make_index_paths(root, rel, indexes_for(rel, pairs));
	rel->lateral_relids = lateral;
	rel->joininfo = joininfo;

	rebuild_param_infos(root, rel, known);
	foreach (cell, paths)
	{
		Path *path = lfirst(cell);

		path->rows = path->param_info->ppi_rows;
	}
	return paths;
}

/* Adds paths for all the clauses that refer to no relation outside "relids". */
static void
add_paths_within(PlannerInfo *root, RelOptInfo *rel, List *all_pairs,
				 Relids relids)
{
	Relids outer =
		bms_union(bms_difference(relids, rel->relids), rel->lateral_relids);
	List *pairs = NIL;
	ListCell *cell;

	if (bms_is_empty(outer))
		return;
	foreach (cell, all_pairs)
	{
		Pair *pair = lfirst(cell);

		if (bms_is_subset(pair->qual->clause_relids, relids))
			pairs = lappend(pairs, pair);
	}

	foreach (cell, make_bounded_paths(root, rel, pairs, outer))
	{
		Path *path = lfirst(cell);
		ListCell *each;

		foreach (each, pairs)
		{
			if (IsA(path, IndexPath) && !((Pair *) lfirst(each))->is_lossy)
				credit_index_scan((IndexPath *) path, lfirst(each));
		}
		add_path(rel, path);
	}
}

static List *
append_unique_relids(List *sets, Relids relids)
{
	ListCell *cell;

	foreach (cell, sets)
	{
		if (bms_equal(lfirst(cell), relids))
			return sets;
	}
	return lappend(sets, relids);
}

/*
 * This parameterizes paths by the relations of each clause in turn, and then
 * by those of all the clauses together.
 */
void
add_join_paths(PlannerInfo *root, RelOptInfo *rel, List *times)
{
	List *pairs = find_join_pairs(root, rel, times);
	List *sets = NIL;
	Relids all = NULL;
	ListCell *cell;

	if (pairs == NIL)
		return;
	foreach (cell, pairs)
	{
		const Pair *pair = lfirst(cell);

		estimate_quals(root, pair->bounds, NIL);
		disguise_equalities(root, rel, &pair->test.reference, pair->bounds);
		sets = append_unique_relids(sets, pair->qual->clause_relids);
		all = bms_add_members(all, pair->qual->clause_relids);
	}
	foreach (cell, append_unique_relids(sets, all))
		add_paths_within(root, rel, pairs, lfirst(cell));
}
