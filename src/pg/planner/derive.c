/*
 * derive.c
 *	  Derives bounds from a whole qual.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"

#include "pg/planner/bounds.h"
#include "pg/planner/derive.h"

/* The parts of a single test that its bounds repeat are never volatile. */
bool
is_repeatable(Node *qual)
{
	return !contain_subplans(qual) &&
		   !(IsA(qual, BoolExpr) && contain_volatile_functions(qual));
}

/* A bound is of use only if it stands still while the id's table is read. */
static bool
stands_still(const Derivation *derivation, Node *id, Node *operand)
{
	if (operand == NULL || IsA(operand, Const))
		return true;
	if (contain_var_clause(operand) &&
		(derivation->scope == RESTRICTIONS ||
		 bms_overlap(pull_varnos(derivation->root, id),
					 pull_varnos(derivation->root, operand))))
		return false;
	return derivation->is_for_estimate || !contain_volatile_functions(operand);
}

/* Returns whether the id comes from the table in question, and only once. */
static bool
is_id_in_scope(const Derivation *derivation, Node *id)
{
	Relids own;

	if (IsA(id, Var))
		return derivation->relid == 0 ||
			   (Index) ((Var *) id)->varno == derivation->relid;
	if (contain_volatile_functions(id) || contain_subplans(id))
		return false;
	own = pull_varnos(derivation->root, id);
	return derivation->relid != 0 ? bms_is_member((int) derivation->relid, own)
								  : !bms_is_empty(own);
}

/*
 * Returns whether leaving out some of a table's rows can only make the query
 * change fewer rows.  Below an outer join, an anti join, an aggregate or a
 * LIMIT, it could make the query change others.
 */
static bool
only_spares_rows(const PlannerInfo *root, Index relid)
{
	const RelOptInfo *rel = root->simple_rel_array[relid];
	Relids top = IS_OTHER_REL(rel) ? rel->top_parent_relids : rel->relids;
	ListCell *cell;

	foreach (cell, root->join_info_list)
	{
		const SpecialJoinInfo *join = lfirst(cell);

		if ((join->jointype != JOIN_SEMI &&
			 bms_overlap(top, join->syn_righthand)) ||
			(join->jointype == JOIN_FULL &&
			 bms_overlap(top, join->syn_lefthand)))
			return false;
	}
	return changes_rows(root->parse);
}

/* Bounds on id::ulid would add nothing to these tests of a uuid column. */
static bool
needs_no_cast(const IdTest *test)
{
	return test->form == CAST_OP_ID || test->form == CAST_IN_LIST ||
		   test->leading != NIL;
}

/*
 * Given "IS NOT NULL" beside an OR, minor releases before August 2026 prune a
 * default partition wrongly.  min() and max() add that test, and it would prune
 * next to nothing, so it gets its bound only on a table that has no children.
 */
static bool
may_misprune(const PlannerInfo *root, const IdTest *test)
{
	const RangeTblEntry *rte;

	if (test->form != TIME_IS_NOT_NULL)
		return false;
	rte = table_of(root, (Var *) test->reference.id);
	return rte == NULL || rte->inh;
}

static bool
is_in_scope(const Derivation *derivation, IdTest *test)
{
	Node *id = (Node *) test->reference.id;

	if ((derivation->scope == TIME_OPERATORS && test->form != ID_OP_TIME) ||
		(derivation->as_our_type && needs_no_cast(test)) ||
		!is_id_in_scope(derivation, id) ||
		may_misprune(derivation->root, test))
		return false;

	if (test->reference.may_be_stale &&
		(derivation->relid == 0 ||
		 !only_spares_rows(derivation->root, derivation->relid)))
		return false;

	if (!stands_still(derivation, id, (Node *) test->tiebreaker))
		test->tiebreaker = NULL;
	return stands_still(derivation, id, (Node *) test->operand) &&
		   stands_still(derivation, id, (Node *) test->leading);
}

static List *
derive_from_test(Derivation *derivation, Node *clause)
{
	const IdReference *reference;
	IdTest test;
	List *bounds;

	/* Our own operators are not built in, so this spares a closer look. */
	if (derivation->scope == TIME_OPERATORS && IsA(clause, OpExpr) &&
		is_built_in(((OpExpr *) clause)->opno))
		return NIL;
	if (!recognize_id_test(derivation->root, clause, derivation->relid,
						   &test) ||
		!is_in_scope(derivation, &test))
		return NIL;

	reference = &test.reference;
	bounds = bounds_for(derivation->root, &test,
						derivation->as_our_type ? &reference->catalog->own
												: reference->comparisons,
						&derivation->is_lossy);
	if (bounds == NIL)
		return NIL;

	/* Two bounds would run a correlated subquery twice for each row. */
	if ((list_length(bounds) > 1 || is_orclause(linitial(bounds))) &&
		contain_subplans(clause))
		return NIL;

	if (!derivation->has_bounds)
		derivation->first = test;
	else if (!equal(reference->written, derivation->first.reference.written))
		derivation->others =
			lappend(derivation->others, copy_reference(reference));
	derivation->has_bounds = true;
	derivation->is_lossy |= reference->may_be_stale;
	derivation->has_uuid |= reference->comparisons->type == UUIDOID;
	return bounds;
}

/* Appends conjuncts to the arguments of an AND or an OR, and keeps it flat. */
static List *
append_flat(List *arguments, BoolExprType junction, List *conjuncts)
{
	if (junction == AND_EXPR)
		return list_concat(arguments, conjuncts);
	if (list_length(conjuncts) == 1 && is_orclause(linitial(conjuncts)))
		return list_concat(arguments,
						   ((BoolExpr *) linitial(conjuncts))->args);
	return lappend(arguments, make_ands_explicit(conjuncts));
}

/*
 * This looks only below AND and OR.  A bound may be NULL where its test is
 * false, and anywhere else that would make a difference.
 */
List *
derive_bounds(Derivation *derivation, Node *qual)
{
	const BoolExpr *junction = (BoolExpr *) qual;
	List *arguments = NIL;
	ListCell *cell;

	if (!IsA(qual, BoolExpr) || junction->boolop == NOT_EXPR)
		return derive_from_test(derivation, qual);

	foreach (cell, junction->args)
	{
		List *bounds = derive_bounds(derivation, lfirst(cell));

		if (bounds != NIL && arguments == NIL)
			arguments = list_truncate(list_copy(junction->args),
									  foreach_current_index(cell));
		if (bounds != NIL)
			arguments = append_flat(arguments, junction->boolop, bounds);
		else if (arguments != NIL)
			arguments = lappend(arguments, lfirst(cell));
	}
	if (arguments == NIL || junction->boolop == AND_EXPR)
		return arguments;
	return list_make1(make_orclause(arguments));
}

List *
bounds_as_ulid(PlannerInfo *root, Node *qual)
{
	Derivation ours = {
		.root = root, .scope = RESTRICTIONS, .as_our_type = true};

	return derive_bounds(&ours, qual);
}
