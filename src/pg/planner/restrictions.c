/*
 * restrictions.c
 *	  Chooses between a table's restrictions and their bounds.
 *
 * A qual that has bounds is now present in two forms: as it was written, and
 * as its bounds.  Core has made its paths from both, and has finished pruning
 * and proving with them.  Each scan needs only one form.  That is the one that
 * its index can use, and otherwise the bounds, which are cheaper to evaluate.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/sysattr.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"

#include "pg/planner/hypertables.h"
#include "pg/planner/index_paths.h"
#include "pg/planner/pairs.h"
#include "pg/planner/restrictions.h"
#include "pg/planner/selectivity.h"

/*
 * Returns a copy of the quals that has only one form of each pair.  The pairs
 * in "as_written" keep their qual.  The others keep their bounds, and also
 * their qual if the bounds are lossy.
 */
static List *
one_form_each(List *quals, List *pairs, List *as_written)
{
	ListCell *cell;

	quals = list_copy(quals);
	foreach (cell, pairs)
	{
		const Pair *pair = lfirst(cell);

		if (list_member_ptr(as_written, pair))
			quals = list_difference_ptr(quals, pair->bounds);
		else if (!pair->is_lossy)
			quals = list_delete_ptr(quals, pair->qual);
	}
	return quals;
}

/*
 * Returns whether the index has the expression that the query tests, in an
 * earlier column than any that holds the id.
 */
static bool
has_written_first(IndexOptInfo *index, const IdReference *reference)
{
	int id = id_column(reference, index);

	return has_written(index, reference, id >= 0 ? id : index->ncolumns);
}

/*
 * Returns whether that is so for any test in the pair's qual.  Any one counts,
 * since each may become an arm of a BitmapOr.
 */
static bool
prefers_written(IndexOptInfo *index, const Pair *pair)
{
	ListCell *cell;

	foreach (cell, pair->others)
	{
		if (has_written_first(index, lfirst(cell)))
			return true;
	}
	return has_written_first(index, &pair->test.reference);
}

/* Returns whether an index-only scan has the columns of these expressions. */
static bool
covers(const IndexOptInfo *index, List *expressions)
{
	Bitmapset *columns = NULL;

	pull_varattnos((Node *) expressions, index->rel->relid, &columns);
	for (int i = 0; i < index->ncolumns; i++)
	{
		if (index->canreturn[i])
			columns = bms_del_member(columns,
									 index->indexkeys[i] -
										 FirstLowInvalidHeapAttributeNumber);
	}
	return bms_is_empty(columns);
}

/*
 * Returns whether extended statistics cover the expression that the query
 * tests.
 */
static bool
has_statistics(const RelOptInfo *rel, const Pair *pair)
{
	const Var *written = (Var *) pair->test.reference.written;
	ListCell *cell;

	foreach (cell, rel->statlist)
	{
		const StatisticExtInfo *statistics = lfirst(cell);

		if (IsA(written, Var)
				? bms_is_member(written->varattno, statistics->keys)
				: list_member(statistics->exprs, written))
			return true;
	}
	return false;
}

static void
correct_path_rows(List *paths, double ratio)
{
	ListCell *cell;

	foreach (cell, paths)
	{
		Path *path = lfirst(cell);

		path->rows = path->param_info != NULL
						 ? path->param_info->ppi_rows
						 : clamp_row_est(path->rows * ratio);
	}
}

/*
 * Estimates the table's rows again, and corrects the row counts that core has
 * derived from the old estimate: those of its paths, and those of its parents.
 */
static void
correct_rows(PlannerInfo *root, RelOptInfo *rel)
{
	double before = rel->rows;
	ListCell *cell;

	set_baserel_size_estimates(root, rel);
	foreach (cell, rel->ppilist)
	{
		ParamPathInfo *info = lfirst(cell);

		info->ppi_rows =
			get_parameterized_baserel_size(root, rel, info->ppi_clauses);
	}
	correct_path_rows(rel->pathlist, rel->rows / before);
	correct_path_rows(rel->partial_pathlist, rel->rows / before);

	for (const RelOptInfo *child = rel;
		 child->reloptkind == RELOPT_OTHER_MEMBER_REL;)
	{
		RelOptInfo *parent =
			root->simple_rel_array[root->append_rel_array[child->relid]
									   ->parent_relid];

		parent->rows = clamp_row_est(parent->rows + rel->rows - before);
		child = parent;
	}
}

/*
 * Returns whether the bounds are "late", and if so stores their selectivities.
 *
 * Bounds are late if they have only just been added, or if our estimator never
 * saw them paired with their qual.  Core's first paths then missed them, or
 * have a wrong estimate.  That happens to a qual that came from a UNION ALL or
 * an equivalence class, or that got no early bounds.
 */
static bool
estimate_if_late(PlannerInfo *root, RelOptInfo *rel, List *pairs, bool are_new)
{
	ListCell *cell;
	bool is_late = are_new;

	foreach (cell, pairs)
		is_late |= is_counted(((Pair *) lfirst(cell))->qual);
	if (!is_late)
		return false;

	check_index_predicates(root, rel);
	estimate_quals(root, rel->baserestrictinfo, pairs);
	return true;
}

/*
 * Returns whether replacing a stored time with its bounds may allow an
 * index-only scan.  Core could not make one while the qual still needed the
 * column.
 */
static bool
may_allow_index_only(const RelOptInfo *rel, const Pair *pair)
{
	ListCell *cell;

	if (pair->is_lossy || pair->test.reference.stored == NULL)
		return false;
	foreach (cell, rel->indexlist)
	{
		if (covers(lfirst(cell), rel->reltarget->exprs))
			return true;
	}
	return false;
}

/* Which form of each qual the table's indexes can use. */
typedef struct Choice
{
	List *for_bounds;  /* the indexes to try with the bounds */
	List *for_written; /* the indexes to try with the quals as written */
	List *by_id;	   /* the pairs whose id some index has */
	List *by_written;  /* the pairs that some index prefers as written */
	bool has_partial;  /* some partial index can be used */
} Choice;

/*
 * Returns whether any of the pairs could be a plain index condition, which
 * core takes from the index's own list of quals.  An OR could not.  Core takes
 * it from the table's list, and may need any index for its arms.
 */
static bool
has_index_condition(List *pairs)
{
	ListCell *cell;

	foreach (cell, pairs)
	{
		if (!restriction_is_or_clause(((Pair *) lfirst(cell))->qual))
			return true;
	}
	return false;
}

/*
 * Leaves one form of each pair in the index's list of quals, and records the
 * decisions in *choice.
 */
static void
choose_for_index(IndexOptInfo *index, List *pairs, bool is_late,
				 Choice *choice)
{
	List *by_id = NIL;
	List *by_written = NIL;
	List *hashed = NIL;
	bool needs_bounds;
	bool needs_written;
	ListCell *cell;

	foreach (cell, pairs)
	{
		Pair *pair = lfirst(cell);

		/*
		 * Skip a partial index that the query cannot use.  One arm of an OR
		 * may still prove its predicate, though.
		 */
		if (index->indpred != NIL && !index->predOK &&
			!restriction_is_or_clause(pair->qual))
			continue;

		/*
		 * Keep the qual as written in three cases.  The index may prefer that
		 * form.  The index's predicate may imply the qual, in which case core
		 * has left it out of the list, and the bounds are not needed either.
		 * Or core may already have made an index-only path, which could not
		 * test the bounds because the index lacks their column.
		 */
		if (prefers_written(index, pair) ||
			!list_member_ptr(index->indrestrictinfo, pair->qual) ||
			(is_late && covers(index, list_make1(pair->qual->clause)) &&
			 !covers(index, extract_actual_clauses(pair->bounds, false))))
			by_written = lappend(by_written, pair);
		else if (id_column(&pair->test.reference, index) >= 0)
			by_id = lappend(by_id, pair);
		if (pair->has_hashed_list)
			hashed = lappend(hashed, pair);
	}
	index->indrestrictinfo = one_form_each(index->indrestrictinfo, pairs,
										   list_concat(hashed, by_written));

	/*
	 * Core gets the two forms in separate rounds, since a BitmapAnd of both
	 * would count their selectivity twice.  An index that needs neither form
	 * takes part in both rounds.
	 */
	needs_bounds = has_index_condition(by_id);
	needs_written = has_index_condition(by_written);
	if (needs_bounds || !needs_written)
		choice->for_bounds = lappend(choice->for_bounds, index);
	if (needs_written || !needs_bounds)
		choice->for_written = lappend(choice->for_written, index);
	choice->by_id = list_concat_unique_ptr(choice->by_id, by_id);
	choice->by_written =
		list_concat_unique_ptr(choice->by_written, by_written);
	choice->has_partial |= index->predOK;
}

/*
 * Sets the table's quals to one_form_each() of "both_forms".  A qual that
 * stays as written must count again in estimates and costs.
 */
static void
use_forms(RelOptInfo *rel, List *both_forms, List *pairs, List *as_written)
{
	ListCell *cell;

	foreach (cell, as_written)
		set_counted(((Pair *) lfirst(cell))->qual, true);
	rel->baserestrictinfo = one_form_each(both_forms, pairs, as_written);
}

/*
 * The order of the steps matters, because core costs a path from the table's
 * row count and quals as they are at that moment.
 *
 * The row count is corrected first, since every new path copies it.  Then come
 * up to two rounds of index paths, one for each form, so that no qual counts
 * twice.  The forms for sequential and bitmap scans are chosen last, because
 * create_plan() reads whatever baserestrictinfo holds in the end.
 */
void
choose_restrictions(PlannerInfo *root, RelOptInfo *rel)
{
	List *before = rel->baserestrictinfo;
	List *pairs = complete_pairs(root, rel, true);
	List *both_forms = rel->baserestrictinfo;
	List *with_statistics = NIL;
	List *stay_written = NIL;
	Choice choice = {.has_partial = false};
	bool is_late;
	bool may_skip_heap = false;
	ListCell *cell;

	if (pairs == NIL)
		return;
	is_late = estimate_if_late(root, rel, pairs, both_forms != before);
	foreach (cell, rel->indexlist)
		choose_for_index(lfirst(cell), pairs, is_late, &choice);

	foreach (cell, pairs)
	{
		Pair *pair = lfirst(cell);

		if (has_statistics(rel, pair))
			with_statistics = lappend(with_statistics, pair);
		if (pair->has_hashed_list ||
			(list_member_ptr(choice.by_written, pair) &&
			 !list_member_ptr(choice.by_id, pair)))
			stay_written = lappend(stay_written, pair);
		may_skip_heap |= may_allow_index_only(rel, pair);
	}

	if (is_late || with_statistics != NIL)
	{
		use_forms(rel, both_forms, pairs, with_statistics);
		correct_rows(root, rel);
	}
	if (choice.by_written != NIL)
	{
		use_forms(rel, both_forms, pairs, choice.by_written);
		add_index_paths(root, rel, choice.for_written);
	}
	if (is_late || may_skip_heap || choice.has_partial)
	{
		use_forms(rel, both_forms, pairs, NIL);
		add_index_paths(root, rel, choice.for_bounds);
	}

	/*
	 * TimescaleDB can skip a compressed batch by the range of either the id or
	 * the stored time.  So a chunk keeps both forms, as a lossy pair does.
	 */
	foreach (cell, is_claimed(rel) ? pairs : NIL)
	{
		Pair *pair = lfirst(cell);

		pair->is_lossy |= pair->test.reference.stored != NULL;
	}
	use_forms(rel, both_forms, pairs, stay_written);
}
