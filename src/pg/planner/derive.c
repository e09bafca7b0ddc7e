/*
 * derive.c
 *	  Derives bounds from a whole qual, and pairs quals with their bounds.
 *
 * Core copies quals to partitions, pushes them into subqueries, and makes them
 * anew from equivalence classes, so no mark on a qual would be reliable.  A
 * qual's bounds are instead derived again, which is cheap, and are recognised
 * with equal().  A qual is thus dropped only when its bounds are seen to be
 * there.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "optimizer/restrictinfo.h"

#include "pg/planner/bounds.h"
#include "pg/planner/derive.h"

bool
is_repeatable(Node *qual)
{
	return !contain_volatile_functions(qual) && !contain_subplans(qual);
}

/* A bound is of use only if it stands still while the id's table is read. */
static bool
stands_still(const Derivation *derivation, Relids own, Expr *operand)
{
	if (operand == NULL || IsA(operand, Const))
		return true;
	if (contain_var_clause((Node *) operand) &&
		(derivation->scope == RESTRICTIONS ||
		 bms_overlap(own, pull_varnos(derivation->root, (Node *) operand))))
		return false;
	return !contain_volatile_functions((Node *) operand);
}

static bool
is_in_scope(const Derivation *derivation, IdTest *test)
{
	Node *id = (Node *) test->reference.id;
	Relids own;

	if ((derivation->scope == TIME_OPERATORS && test->form != ID_OP_TIME) ||
		(derivation->as_our_type && test->form == CAST_OP_ID) ||
		(!IsA(id, Var) && !is_repeatable(id)))
		return false;

	own = pull_varnos(derivation->root, id);
	if (derivation->relid != 0 ? !bms_is_member((int) derivation->relid, own)
							   : bms_is_empty(own))
		return false;

	if (!stands_still(derivation, own, test->tiebreaker))
		test->tiebreaker = NULL;
	return stands_still(derivation, own, test->operand);
}

static List *
derive_from_test(Derivation *derivation, Node *clause)
{
	const IdReference *reference;
	IdTest test;
	List *bounds;

	if (!recognize_id_test(derivation->root, clause, &test) ||
		!is_in_scope(derivation, &test))
		return NIL;

	reference = &test.reference;
	bounds = bounds_for(derivation->root, &test,
						derivation->as_our_type ? &reference->catalog->own
												: reference->comparisons);
	if (bounds == NIL)
		return NIL;

	/* Two bounds would run a correlated subquery twice for each row. */
	if ((list_length(bounds) > 1 || is_orclause(linitial(bounds))) &&
		contain_subplans(clause))
		return NIL;

	if (!derivation->has_bounds)
		derivation->first = test;
	derivation->has_bounds = true;
	derivation->is_lossy |= test.form == TIME_IN_ROW;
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
find_pairs(PlannerInfo *root, List *quals, Index relid)
{
	List *pairs = NIL;
	ListCell *cell;

	foreach (cell, quals)
	{
		RestrictInfo *qual = lfirst(cell);
		Derivation derivation = {root, RESTRICTIONS, relid};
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
		Derivation derivation = {root, RESTRICTIONS, rel->relid};
		List *bounds = derive_bounds(&derivation, (Node *) qual->clause);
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
	Derivation derivation = {root, JOIN_CLAUSES, relid};
	List *bounds = derive_bounds(&derivation, (Node *) clause->clause);
	Pair *pair;
	ListCell *cell;

	if (bounds == NIL || contain_volatile_functions((Node *) clause->clause))
		return NULL;

	pair = make_pair(clause, &derivation);
	foreach (cell, bounds)
		pair->bounds = lappend(
			pair->bounds, make_restrictinfo_like(root, lfirst(cell), clause));
	return pair;
}
