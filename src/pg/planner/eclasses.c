/*
 * eclasses.c
 *	  Finds the times of ids in equivalence classes.
 *
 * A query has such a class for each time that it sorts, groups or joins by.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "optimizer/appendinfo.h"
#include "optimizer/pathnode.h"

#include "pg/planner/eclasses.h"

static const RelOptInfo *
top_parent(PlannerInfo *root, const RelOptInfo *rel)
{
	if (rel->reloptkind == RELOPT_BASEREL)
		return rel;
	return find_base_rel(root, bms_singleton_member(rel->top_parent_relids));
}

/*
 * Translates an expression on the topmost parent into one on this child.  The
 * equivalence class has that translation too, but finding it would mean
 * searching the members of all the other children.
 */
static Expr *
in_terms_of(PlannerInfo *root, const RelOptInfo *rel, Expr *expression)
{
	AppendRelInfo *link;
	const Var *column;

	if (rel->reloptkind == RELOPT_BASEREL)
		return expression;

	link = root->append_rel_array[rel->relid];
	expression = in_terms_of(root, root->simple_rel_array[link->parent_relid],
							 expression);
	column = (Var *) expression;
	if (IsA(column, Var) && (Index) column->varno == link->parent_relid &&
		column->varattno > 0)
		return list_nth(link->translated_vars, column->varattno - 1);
	return (Expr *) adjust_appendrel_attrs(root, (Node *) expression, 1,
										   &link);
}

static IdReference *
time_in_member(PlannerInfo *root, const RelOptInfo *rel,
			   const EquivalenceMember *member)
{
	IdReference time;

	if (!bms_equal(member->em_relids, top_parent(root, rel)->relids) ||
		!recognize_time(root, in_terms_of(root, rel, member->em_expr), &time))
		return NULL;
	return copy_reference(&time);
}

IdReference *
time_in_eclass(PlannerInfo *root, const RelOptInfo *rel,
			   const EquivalenceClass *eclass)
{
	ListCell *cell;

	foreach (cell, eclass->ec_members)
	{
		const EquivalenceMember *member = lfirst(cell);
		IdReference *time;

		/* The children's members come last. */
		if (member->em_is_child)
			break;
		if (member->em_datatype == TIMESTAMPTZOID &&
			(rel->reloptkind != RELOPT_BASEREL ||
			 may_be_time(root, member->em_expr)) &&
			(time = time_in_member(root, rel, member)) != NULL)
			return time;
	}
	return NULL;
}

List *
times_in_eclasses(PlannerInfo *root, const RelOptInfo *rel)
{
	List *times = NIL;
	int i = -1;

	while ((i = bms_next_member(rel->eclass_indexes, i)) >= 0)
	{
		IdReference *time =
			time_in_eclass(root, rel, list_nth(root->eq_classes, i));

		if (time != NULL)
			times = lappend(times, time);
	}
	return times;
}
