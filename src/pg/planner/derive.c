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
#include "utils/array.h"

#include "pg/planner/bounds.h"
#include "pg/planner/derive.h"

/*
 * Each time in an IN list becomes a range, which costs memory for each table
 * and time for each row.  A qual that lists more than this gets no bounds.
 */
#define MAX_LISTED_TIMES 32

/*
 * A single test needs no search for volatile functions, since it gets no
 * bounds if it has one.  But the bounds of an AND or an OR include copies of
 * its other arms.
 */
bool
is_repeatable(Node *qual)
{
	return !contain_subplans(qual) &&
		   !(IsA(qual, BoolExpr) && contain_volatile_functions(qual));
}

/*
 * Returns whether an operand keeps one value throughout a scan of the id's
 * table.  An index can use a bound only if it does.
 */
static bool
is_fixed_in_scan(const Derivation *derivation, Node *id, Node *operand)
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

/*
 * Returns whether the id belongs to the table that we want bounds for, and is
 * safe to evaluate twice.
 */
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
 * Returns whether bounds with ulid's operators would be useless for this test
 * of a uuid column.  The first two forms have those operators already, and a
 * row comparison does not call our estimator.
 */
static bool
needs_no_cast(const IdTest *test)
{
	return test->form == CAST_OP_ID || test->form == CAST_IN_LIST ||
		   test->leading != NIL;
}

/*
 * Returns whether the Derivation wants bounds for this test.  If the test's
 * tiebreaker cannot be used, this removes it.
 */
static bool
is_in_scope(const Derivation *derivation, IdTest *test)
{
	Node *id = (Node *) test->reference.id;

	if ((derivation->scope == TIME_OPERATORS && test->form != ID_OP_TIME) ||
		(derivation->as_our_type && needs_no_cast(test)) ||
		!is_id_in_scope(derivation, id))
		return false;

	if (!is_fixed_in_scan(derivation, id, (Node *) test->tiebreaker))
		test->tiebreaker = NULL;
	return is_fixed_in_scan(derivation, id, (Node *) test->operand) &&
		   is_fixed_in_scan(derivation, id, (Node *) test->leading);
}

static int
list_size(const Expr *array)
{
	const Const *constant = (Const *) array;
	const ArrayType *values;

	if (IsA(array, ArrayExpr))
		return list_length(((ArrayExpr *) array)->elements);
	if (!IsA(array, Const) || constant->constisnull)
		return 0;
	values = DatumGetArrayTypeP(constant->constvalue);
	return ArrayGetNItems(ARR_NDIM(values), ARR_DIMS(values));
}

/* Returns the bounds of a clause that is neither an AND nor an OR, or NIL. */
static List *
derive_from_test(Derivation *derivation, Node *clause)
{
	const IdReference *reference;
	IdTest test;
	List *bounds;

	/* "id op time" is one of our operators, so a built-in one cannot be it. */
	if (derivation->scope == TIME_OPERATORS && IsA(clause, OpExpr) &&
		is_built_in(((OpExpr *) clause)->opno))
		return NIL;
	if (!recognize_id_test(derivation->root, clause, derivation->relid,
						   &test) ||
		!is_in_scope(derivation, &test))
		return NIL;

	if (test.form == TIME_IN_LIST)
	{
		derivation->listed_times += list_size(test.operand);
		derivation->has_hashed_list |=
			OidIsValid(((ScalarArrayOpExpr *) clause)->hashfuncid);
	}
	if (derivation->listed_times > MAX_LISTED_TIMES)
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
	derivation->has_stored |= reference->stored != NULL;
	derivation->has_16_bytes |= !key_is_flake(reference->type);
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
 * This descends only through AND and OR.  A bound may be NULL where its test
 * is false.  Below AND and OR, either value rejects the row, but below NOT or
 * any other node they would differ.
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

		if (derivation->listed_times > MAX_LISTED_TIMES)
			return NIL;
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
