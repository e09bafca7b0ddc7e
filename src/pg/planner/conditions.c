/*
 * conditions.c
 *	  The planner hook that puts bounds on ids into a query's conditions.
 *
 * It runs as each table is set up: after subqueries are pulled up or planned,
 * and before the conditions are handed out to the relations.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_class.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"
#include "parser/parsetree.h"

#include "pg/planner/bounds.h"
#include "pg/planner/conditions.h"
#include "pg/planner/stored_time.h"
#include "pg/planner/union_time.h"

typedef struct Pass
{
	PlannerInfo *root;
	RelOptInfo *rel; /* being set up, and not yet in the root's array */
} Pass;

static RelationHook previous_hook = NULL;

/* NULL if the relation's turn is still to come. */
static RelOptInfo *
rel_if_set_up(const Pass *pass, Index relid)
{
	return relid == pass->rel->relid ? pass->rel
									 : pass->root->simple_rel_array[relid];
}

/* Spares most queries a look at the catalogs. */
static bool
has_no_expressions(const RelOptInfo *rel)
{
	ListCell *cell;

	foreach (cell, rel->indexlist)
	{
		const IndexOptInfo *index = lfirst(cell);

		if (index->indexprs != NIL || index->indpred != NIL)
			return false;
	}
	return rel->statlist == NIL;
}

/* Might the test, as it is written, be served on the side of its id? */
static bool
serves_id_side(const Pass *pass, const IdTest *test)
{
	const Var *column = linitial(pull_var_clause((Node *) test->id, 0));
	const RangeTblEntry *rte = planner_rt_fetch(column->varno, pass->root);

	if (rte->rtekind == RTE_RELATION)
	{
		const RelOptInfo *rel = rel_if_set_up(pass, column->varno);

		if (rel == NULL)
			return true;
		if (!rte->inh && has_no_expressions(rel))
			return false;
	}
	return time_is_stored(pass->root, test, column);
}

/* Might it, as a join clause, be served on the other side, or by a hash? */
static bool
serves_other_side(const Pass *pass, const IdTest *test, Relids others)
{
	const RangeTblEntry *rte;
	const RelOptInfo *rel;
	ListCell *cell;
	int relid;

	if (bms_is_empty(others))
		return false;
	if (test->strategy == BTEqualStrategyNumber)
		return true;
	if (!bms_get_singleton_member(others, &relid))
		return false;

	rte = planner_rt_fetch(relid, pass->root);
	if (rte->rtekind != RTE_RELATION)
		return rte->inh;
	rel = rel_if_set_up(pass, relid);
	if (rel == NULL || rte->inh || rte->relkind == RELKIND_FOREIGN_TABLE)
		return true;

	foreach (cell, rel->indexlist)
	{
		IndexOptInfo *index = lfirst(cell);

		for (int i = 0; i < index->nkeycolumns; i++)
		{
			if (match_index_to_operand((Node *) test->operand, i, index))
				return true;
		}
	}
	return false;
}

/* The bounds to put in place of a clause, or NIL to leave it. */
static List *
replacement(const Pass *pass, Node *clause)
{
	IdTest test;
	Relids own;
	Relids others;
	List *bounds;

	if (pass->root->append_rel_list != NIL)
		clause = see_through_unions(pass->root, clause);
	if (!recognize_id_test(clause, &test))
		return NIL;

	/*
	 * Bounds are of use only if they stand still while the id's table is read.
	 */
	own = pull_varnos(pass->root, (Node *) test.id);
	others = pull_varnos(pass->root, (Node *) test.operand);
	if (bms_is_subset(own, others) || contain_volatile_functions(clause))
		return NIL;

	if (test.known->role == GIVES_TIME &&
		(serves_other_side(pass, &test, others) ||
		 serves_id_side(pass, &test)))
		return NIL;

	/* Two bounds would run a correlated subquery twice for each row. */
	bounds = bounds_for(pass->root, &test);
	return list_length(bounds) > 1 && contain_subplans(clause) ? NIL : bounds;
}

static Node *rewrite_condition(const Pass *pass, Node *condition);

/* Keeps the list flat, as the planner expects. */
static List *
rewrite_conjuncts(const Pass *pass, List *conjuncts)
{
	for (int i = 0; i < list_length(conjuncts); i++)
	{
		ListCell *cell = list_nth_cell(conjuncts, i);
		Node *result = rewrite_condition(pass, lfirst(cell));

		if (result != lfirst(cell) && is_andclause(result))
		{
			List *pair = ((BoolExpr *) result)->args;

			lfirst(cell) = linitial(pair);
			conjuncts = list_insert_nth(conjuncts, ++i, lsecond(pair));
		}
		else
			lfirst(cell) = result;
	}
	return conjuncts;
}

/* Below anything but AND and OR, NULL is no longer as good as false. */
static Node *
rewrite_condition(const Pass *pass, Node *condition)
{
	BoolExpr *junction = (BoolExpr *) condition;
	ListCell *cell;
	List *bounds;

	if (is_andclause(condition))
		junction->args = rewrite_conjuncts(pass, junction->args);
	else if (is_orclause(condition))
	{
		foreach (cell, junction->args)
			lfirst(cell) = rewrite_condition(pass, lfirst(cell));
	}
	else if ((bounds = replacement(pass, condition)) != NIL)
		return (Node *) make_ands_explicit(bounds);
	return condition;
}

static void
rewrite_jointree(const Pass *pass, Node *node)
{
	if (IsA(node, FromExpr))
	{
		FromExpr *from = (FromExpr *) node;
		ListCell *cell;

		foreach (cell, from->fromlist)
			rewrite_jointree(pass, lfirst(cell));
		from->quals = (Node *) rewrite_conjuncts(pass, (List *) from->quals);
	}
	else if (IsA(node, JoinExpr))
	{
		JoinExpr *join = (JoinExpr *) node;

		rewrite_jointree(pass, join->larg);
		rewrite_jointree(pass, join->rarg);
		join->quals = (Node *) rewrite_conjuncts(pass, (List *) join->quals);
	}
}

/*
 * A UNION ALL is no table, so the first call may be for one of its arms, when
 * it has its conditions already.  Only their expressions are read from now on,
 * to be copied to the arms and to prune by.
 */
static void
rewrite_union(const Pass *pass, Index arm)
{
	const AppendRelInfo *link = pass->root->append_rel_array[arm];
	const RelOptInfo *parent;
	ListCell *cell;

	if (link == NULL || OidIsValid(link->parent_reloid))
		return;

	parent = find_base_rel(pass->root, (int) link->parent_relid);
	foreach (cell, parent->baserestrictinfo)
	{
		RestrictInfo *restriction = lfirst(cell);

		restriction->clause =
			(Expr *) rewrite_condition(pass, (Node *) restriction->clause);
	}
	rewrite_union(pass, parent->relid);
}

static void
rewrite_for_relation(PlannerInfo *root, RelOptInfo *rel)
{
	const RangeTblEntry *rte = planner_rt_fetch(rel->relid, root);
	Pass pass = {root, rel};
	ListCell *cell;

	/* CREATE INDEX and CLUSTER plan with no join tree. */
	if (rte->rtekind != RTE_RELATION || root->parse->jointree == NULL)
		return;

	if (rel->reloptkind == RELOPT_BASEREL)
		rewrite_jointree(&pass, (Node *) root->parse->jointree);
	else if (root->append_rel_array != NULL)
		rewrite_union(&pass, rel->relid);

	foreach (cell, rte->securityQuals)
		lfirst(cell) = rewrite_conjuncts(&pass, lfirst(cell));
}

/* Ours comes first, so that other extensions see the bounds. */
static void
conditions_hook(RELATION_HOOK_PARAMETERS)
{
	rewrite_for_relation(root, rel);
	if (previous_hook != NULL)
		previous_hook(RELATION_HOOK_ARGUMENTS);
}

void
install_conditions_hook(void)
{
	previous_hook = relation_hook;
	relation_hook = conditions_hook;
}
