/*
 * qual_search.c
 *	  Finds the clause that an estimator was called for, and its neighbours.
 *
 * Core gives an estimator only the operands of one clause.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"

#include "pg/planner/qual_search.h"

typedef struct Search
{
	List *operands;
	QualPlace place;
} Search;

/*
 * Core estimates the arms of an OR in order.  Starting each search at the arm
 * where the last one ended keeps thousands of them linear.  Any value is safe.
 */
static int last_arm = 0;

OpExpr *
binary_operation(Node *conjunct)
{
	if (IsA(conjunct, RestrictInfo))
		conjunct = (Node *) ((RestrictInfo *) conjunct)->clause;
	return is_opclause(conjunct) &&
				   list_length(((OpExpr *) conjunct)->args) == 2
			   ? (OpExpr *) conjunct
			   : NULL;
}

static bool search_expression(Node *node, Search *search);

static bool
search_conjuncts(List *conjuncts, Search *search)
{
	ListCell *cell;

	foreach (cell, conjuncts)
	{
		const OpExpr *operation = binary_operation(lfirst(cell));

		/* Core may commute a clause, but it then keeps the operands' nodes. */
		if (operation != NULL &&
			list_member_ptr(operation->args, linitial(search->operands)) &&
			list_member_ptr(operation->args, lsecond(search->operands)))
		{
			search->place.conjunct = lfirst(cell);
			search->place.conjuncts = conjuncts;
			return true;
		}
	}
	return search_expression((Node *) conjuncts, search);
}

static bool
search_arms(List *arms, Search *search)
{
	int count = list_length(arms);
	int start = last_arm;

	for (int i = 0; i < count; i++)
	{
		int arm = (start + i) % count;

		if (search_conjuncts(make_ands_implicit(list_nth(arms, arm)), search))
		{
			last_arm = arm;
			return true;
		}
	}
	return false;
}

static bool
search_expression(Node *node, Search *search)
{
	if (node != NULL && IsA(node, RestrictInfo))
	{
		const RestrictInfo *qual = (RestrictInfo *) node;

		node =
			(Node *) (qual->orclause != NULL ? qual->orclause : qual->clause);
	}
	if (is_andclause(node))
		return search_conjuncts(((BoolExpr *) node)->args, search);
	if (is_orclause(node))
		return search_arms(((BoolExpr *) node)->args, search);
	return expression_tree_walker(node, search_expression, search);
}

static bool
search_quals(List *quals, Search *search)
{
	if (!search_conjuncts(quals, search))
		return false;
	search->place.quals = quals;
	return true;
}

QualPlace
find_qual(PlannerInfo *root, Node *column, List *operands)
{
	Search search = {.operands = operands};
	Relids relids = pull_varnos(root, column);
	int relid = -1;

	while ((relid = bms_next_member(relids, relid)) >= 0)
	{
		/* An outer join has a relid, but no RelOptInfo. */
		const RelOptInfo *rel = root->simple_rel_array[relid];

		if (rel != NULL && (search_quals(rel->baserestrictinfo, &search) ||
							search_quals(rel->joininfo, &search)))
			return search.place;
	}
	search_quals((List *) root->parse->havingQual, &search);
	return search.place;
}
