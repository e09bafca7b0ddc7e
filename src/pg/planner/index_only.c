/*
 * index_only.c
 *	  Adds index-only paths that compute a stored time from the id.
 *
 * Core makes an index-only scan only if the index has every column that the
 * query needs.  So we show core each index as if it had INCLUDE (time).  In
 * the paths that result, we replace that column with the call that computes it
 * from the id.
 *
 * The nodes above the scan still ask for the column, and would not find it
 * among the scan's outputs.  So the scan goes below an Append of one child.
 * An Append takes its child's outputs by position, and core leaves it out of
 * the finished plan.
 *
 * A partition or an inheritance child gets no such path, because core would
 * flatten our Append into its parent's.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"
#include "optimizer/tlist.h"

#include "pg/planner/hypertables.h"
#include "pg/planner/id_time.h"
#include "pg/planner/index_only.h"
#include "pg/planner/joins.h"
#include "pg/planner/order.h"

/* The columns that a scan of one index computes. */
typedef struct Computed
{
	PlannerInfo *root;
	Index relid;
	List *columns; /* their numbers */
} Computed;

static bool
has_column(const IndexOptInfo *index, AttrNumber column, bool returns_it)
{
	for (int i = 0; i < index->ncolumns; i++)
	{
		if (index->indexkeys[i] == column &&
			(index->canreturn[i] || !returns_it))
			return true;
	}
	return false;
}

/* Returns whether a scan of the index can compute a column that it lacks. */
static bool
can_compute(PlannerInfo *root, const IndexOptInfo *index, Var *column)
{
	IdReference time;

	return !has_column(index, column->varattno, false) &&
		   recognize_time(root, (Expr *) column, &time) &&
		   has_column(index, ((Var *) time.id)->varattno, true) &&
		   may_execute(root, time.stored->funcid);
}

/*
 * Returns true for an index that certainly cannot be used.  Most scans need
 * some column that is neither in the index nor a time, and this finds that out
 * cheaply.  An index on an expression is left out too, because its conditions
 * could not be rewritten to use the id.
 */
static bool
is_unfit(const IndexOptInfo *index)
{
	ListCell *cell;

	foreach (cell, index->rel->reltarget->exprs)
	{
		const Var *column = lfirst(cell);

		if (IsA(column, Var) && column->vartype != TIMESTAMPTZOID &&
			!has_column(index, column->varattno, true))
			return true;
	}
	return index->indexprs != NIL;
}

/*
 * Returns the stored times that a scan of the index needs and could compute.
 * Returns NIL if the scan also needs some other column that the index lacks.
 */
static List *
missing_times(PlannerInfo *root, const IndexOptInfo *index)
{
	List *used = list_concat_copy(
		index->rel->reltarget->exprs,
		extract_actual_clauses(index->indrestrictinfo, false));
	List *missing = NIL;
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) used, PVC_RECURSE_PLACEHOLDERS))
	{
		Var *column = lfirst(cell);

		if ((Index) column->varno != index->rel->relid ||
			(column->varattno != 0 &&
			 has_column(index, column->varattno, true)))
			continue;
		if (!can_compute(root, index, column))
			return NIL;
		missing = list_append_unique_int(missing, column->varattno);
	}
	return missing;
}

/*
 * Returns a copy of the index that includes the columns, and for which core
 * makes no bitmap scan.
 */
static IndexOptInfo *
with_columns(const IndexOptInfo *index, List *columns)
{
	IndexOptInfo *wider = makeNode(IndexOptInfo);

	*wider = *index;
	wider->amhasgetbitmap = false;
	wider->ncolumns += list_length(columns);
	wider->indexkeys = palloc(sizeof(int) * wider->ncolumns);
	wider->canreturn = palloc(sizeof(bool) * wider->ncolumns);
	for (int i = 0; i < wider->ncolumns; i++)
	{
		bool is_real = i < index->ncolumns;

		wider->indexkeys[i] = is_real
								  ? index->indexkeys[i]
								  : list_nth_int(columns, i - index->ncolumns);
		wider->canreturn[i] = !is_real || index->canreturn[i];
	}
	return wider;
}

/* A mutator that replaces each computed column with its call. */
static Node *
compute_columns(Node *node, Computed *computed)
{
	const Var *column = (Var *) node;
	IdReference time;

	if (node == NULL || !IsA(node, Var) ||
		(Index) column->varno != computed->relid ||
		!list_member_int(computed->columns, column->varattno) ||
		!recognize_time(computed->root, (Expr *) node, &time))
		return expression_tree_mutator(node, compute_columns, computed);

	/*
	 * Simplifying the call adds its default arguments.  The result is
	 * relabeled with the column's precision, because PL/pgSQL checks the type
	 * modifiers of a query's results.
	 */
	return applyRelabelType(
		eval_const_expressions(computed->root, (Node *) time.stored),
		TIMESTAMPTZOID, column->vartypmod, InvalidOid, COERCE_IMPLICIT_CAST,
		-1, false);
}

/*
 * Returns the quals with their computed columns replaced.  A qual that is one
 * of the path's index conditions is not copied, because core recognises it by
 * its address.
 */
static List *
compute_in_quals(List *quals, const IndexPath *path, Computed *computed)
{
	List *result = NIL;
	ListCell *cell;

	foreach (cell, quals)
	{
		RestrictInfo *qual = lfirst(cell);

		if (!is_redundant_with_indexclauses(qual, path->indexclauses))
		{
			qual = memcpy(makeNode(RestrictInfo), qual, sizeof(RestrictInfo));
			qual->clause =
				(Expr *) compute_columns((Node *) qual->clause, computed);
		}
		result = lappend(result, qual);
	}
	return result;
}

/*
 * Makes a path scan the real index, and compute the columns that
 * with_columns() added.  Other paths share the index, the target and the
 * ParamPathInfo, so this path gets copies of them.
 */
static void
compute_in_path(PlannerInfo *root, IndexPath *path)
{
	IndexOptInfo *index = makeNode(IndexOptInfo);
	Computed computed = {root, path->path.parent->relid, NIL};
	PathTarget *target = copy_pathtarget(path->path.pathtarget);

	*index = *path->indexinfo;
	while (index->ncolumns > list_length(index->indextlist))
		computed.columns =
			lappend_int(computed.columns, index->indexkeys[--index->ncolumns]);
	index->indrestrictinfo =
		compute_in_quals(index->indrestrictinfo, path, &computed);
	path->indexinfo = index;

	target->exprs =
		(List *) compute_columns((Node *) target->exprs, &computed);
	path->path.pathtarget = target;
	path->path.total_cost += cpu_operator_cost * path->path.rows;

	if (path->path.param_info != NULL)
	{
		ParamPathInfo *info = makeNode(ParamPathInfo);

		*info = *path->path.param_info;
		info->ppi_clauses =
			compute_in_quals(info->ppi_clauses, path, &computed);
		path->path.param_info = info;
	}
}

/* Returns an Append of one child that is otherwise like the model. */
static Path *
append_like(const Path *model, Path *child, List *pathkeys)
{
	AppendPath *append = makeNode(AppendPath);

	append->path = *model;
	append->path.type = T_AppendPath;
	append->path.pathtype = T_Append;
	append->path.pathkeys = pathkeys;
	append->subpaths = list_make1(child);
	append->first_partial_path = model->parallel_aware ? 0 : 1;
	append->limit_tuples = -1;
	return (Path *) append;
}

/*
 * Makes a path compute its stored times, and wraps it so that it seems to
 * return the columns.
 *
 * A sorted path needs more than one Append.  An Append that has pathkeys looks
 * for their columns in its child's outputs, where the time is no longer a
 * column.  So the inner Append has no pathkeys, and a projection above it,
 * which does nothing, has them instead.  Core would strip a projection from
 * the top of a path, so a second Append goes above that.  None of the three
 * reaches the finished plan.
 */
static Path *
as_stored(PlannerInfo *root, IndexPath *path)
{
	Path model = path->path;
	ProjectionPath *ordered;

	compute_in_path(root, path);
	model.total_cost = path->path.total_cost;
	if (model.pathkeys == NIL)
		return append_like(&model, (Path *) path, NIL);

	ordered = makeNode(ProjectionPath);
	ordered->path = model;
	ordered->path.type = T_ProjectionPath;
	ordered->path.pathtype = T_Result;
	ordered->subpath = append_like(&model, (Path *) path, NIL);
	ordered->dummypp = true;
	return append_like(&model, (Path *) ordered, model.pathkeys);
}

void
add_index_only_paths(PlannerInfo *root, RelOptInfo *rel, List *times)
{
	List *indexes = rel->indexlist;
	List *existing = rel->pathlist;
	List *existing_partial = rel->partial_pathlist;
	List *wider = NIL;
	List *made;
	List *made_partial;
	ListCell *cell;

	if (!enable_indexonlyscan || rel->reloptkind != RELOPT_BASEREL ||
		is_claimed(rel))
		return;
	foreach (cell, indexes)
	{
		List *missing =
			is_unfit(lfirst(cell)) ? NIL : missing_times(root, lfirst(cell));

		if (missing != NIL)
			wider = lappend(wider, with_columns(lfirst(cell), missing));
	}
	if (wider == NIL)
		return;

	rel->indexlist = wider;
	rel->pathlist = rel->partial_pathlist = NIL;
	create_index_paths(root, rel);
	add_join_paths(root, rel, times);
	add_ordered_paths(root, rel, times);
	made = rel->pathlist;
	made_partial = rel->partial_pathlist;
	rel->indexlist = indexes;
	rel->pathlist = existing;
	rel->partial_pathlist = existing_partial;

	foreach (cell, made)
	{
		Path *path = as_stored(root, lfirst_node(IndexPath, cell));

		/*
		 * For a semi or anti join, core knows that a lookup which finds
		 * nothing is cheap only if it can see the index scan.  Our Append
		 * hides that.  So do not use add_path(), which could discard core's
		 * own parameterized paths.
		 */
		if (path->param_info != NULL)
			rel->pathlist = lappend(rel->pathlist, path);
		else
			add_path(rel, path);
	}
	foreach (cell, made_partial)
		add_partial_path(rel, as_stored(root, lfirst_node(IndexPath, cell)));
}
