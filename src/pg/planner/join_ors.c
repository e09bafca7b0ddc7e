/*
 * join_ors.c
 *	  Gives early bounds to an OR that spans several tables.
 *
 * From an OR that spans tables, core derives a restriction for each table.  If
 * the OR's bounds stood beside it as a second OR, core would derive each
 * restriction twice, and count its selectivity twice.  So we keep only one of
 * the two ORs whole, and cut the other down to what it says about the id's
 * table.
 *
 * Usually the bounds are kept whole, since core has no statistics for a
 * function call.  If it may have statistics for the time, the original OR is
 * kept whole instead, so that the join can use an index on the time.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/genam.h"
#include "access/table.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/rel.h"

#include "pg/planner/join_ors.h"

/*
 * Returns a condition on these relations alone that follows from the qual, or
 * NULL if there is none.
 */
static Expr *
part_for(PlannerInfo *root, Expr *qual, Relids relids)
{
	List *parts = NIL;
	ListCell *cell;

	if (bms_is_subset(pull_varnos(root, (Node *) qual), relids))
		return qual;
	if (!is_andclause(qual) && !is_orclause(qual))
		return NULL;

	foreach (cell, ((BoolExpr *) qual)->args)
	{
		Expr *part = part_for(root, lfirst(cell), relids);

		if (part != NULL)
			parts = lappend(parts, part);
		else if (is_orclause(qual))
			return NULL;
	}
	if (parts == NIL)
		return NULL;
	return is_orclause(qual) ? make_orclause(parts)
							 : make_ands_explicit(parts);
}

/*
 * Returns whether the id's table has an index on some expression of the same
 * type as the one that the query tests.  The table may have no RelOptInfo yet.
 */
static bool
has_expression_index(const PlannerInfo *root, const IdReference *reference)
{
	Oid type = exprType((Node *) reference->written);
	const RangeTblEntry *rte;
	Relation table;
	bool found = false;
	ListCell *cell;

	if (!IsA(reference->id, Var) ||
		(rte = table_of(root, (Var *) reference->id)) == NULL)
		return false;

	table = table_open(rte->relid, NoLock);
	foreach (cell, RelationGetIndexList(table))
	{
		Relation index = index_open(lfirst_oid(cell), rte->rellockmode);
		ListCell *each;

		foreach (each, RelationGetIndexExpressions(index))
			found |= exprType(lfirst(each)) == type;
		index_close(index, NoLock);
	}
	table_close(table, NoLock);
	return found;
}

/*
 * For each table whose id the OR tests, this takes the OR's part on that
 * table.  It returns the bounds of all those parts.
 */
static List *
bounds_of_parts(PlannerInfo *root, Node *qual, const Derivation *whole)
{
	List *references = lcons(copy_reference(&whole->first.reference),
							 list_copy(whole->others));
	List *bounds = NIL;
	Relids done = NULL;
	ListCell *cell;

	foreach (cell, references)
	{
		Relids table =
			pull_varnos(root, (Node *) ((IdReference *) lfirst(cell))->id);
		Derivation derivation = {.root = root, .scope = RESTRICTIONS};
		Expr *part;

		if (bms_is_subset(table, done))
			continue;
		done = bms_add_members(done, table);

		/* Core expects no OR directly inside an OR, nor an AND in an AND. */
		part = canonicalize_qual(part_for(root, (Expr *) qual, table), false);
		if (part != NULL)
			bounds =
				list_concat(bounds, derive_bounds(&derivation, (Node *) part));
	}
	return bounds;
}

/*
 * Returns whether core will derive these very bounds on a table from an OR
 * across tables.  That is so when an earlier pass has split such an OR.  From
 * the minor releases of November 2026 on, query_planner() starts again with the
 * same join tree after it removes a join.
 */
static bool
will_be_derived(PlannerInfo *root, List *quals, List *bounds, Relids table)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		Expr *other = lfirst(cell);
		Expr *part = is_orclause(other) ? part_for(root, other, table) : other;

		if (part != other &&
			equal(make_ands_implicit(canonicalize_qual(part, false)), bounds))
			return true;
	}
	return false;
}

List *
expand_join_or(PlannerInfo *root, List *quals, Node *qual,
			   const Derivation *derivation, List *bounds)
{
	const IdReference *first = &derivation->first.reference;
	Relids table = pull_varnos(root, (Node *) first->id);
	Expr *part = part_for(root, (Expr *) qual, table);

	if (part == (Expr *) qual)
		return will_be_derived(root, quals, bounds, table) ? list_make1(qual)
														   : NIL;
	if (derivation->has_stored || has_expression_index(root, first))
		return lappend(bounds_of_parts(root, qual, derivation), qual);
	if (derivation->is_lossy)
		return NIL;
	return list_concat(bounds,
					   make_ands_implicit(canonicalize_qual(part, false)));
}
