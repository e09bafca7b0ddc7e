/*
 * id_test.c
 *	  Recognises the clauses that bounds on an id can replace.
 *
 * This sees every condition of every query, so it must refuse them cheaply.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/nbtree.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/planner/id_test.h"

/* "id op time" and ulid_starts_with(id, prefix). */
static bool
recognize_call(Oid function, List *arguments, IdTest *test)
{
	const KnownFunction *known = supported_function(function);

	if (known == NULL ||
		(known->role != COMPARES_TIME && known->role != COMPARES_PREFIX))
		return false;
	*test = (IdTest){.function = function,
					 .known = known,
					 .strategy = known->strategy,
					 .id = linitial(arguments),
					 .id_type = getBaseType(exprType(linitial(arguments))),
					 .operand = lsecond(arguments)};
	return true;
}

static bool
has_default_epoch(const FuncExpr *call)
{
	const Const *epoch = llast(call->args);

	return list_length(call->args) == 1 ||
		   (IsA(epoch, Const) && !epoch->constisnull &&
			timestamp_to_unix_ms(DatumGetTimestampTz(epoch->constvalue)) ==
				FLAKE_DEFAULT_EPOCH_MS);
}

/* The time of a column, as in ulid_timestamp(id) or id::timestamptz. */
static bool
recognize_time_of(Node *node, IdTest *test)
{
	PlaceHolderVar *holder = NULL;
	const FuncExpr *call;
	Expr *column;

	/* Under grouping sets, a view's computed columns come wrapped. */
	if (IsA(node, PlaceHolderVar))
	{
		holder = (PlaceHolderVar *) node;
		node = (Node *) holder->phexpr;
	}
	if (!IsA(node, FuncExpr))
		return false;

	call = (const FuncExpr *) node;
	test->function = call->funcid;
	test->known = supported_function(call->funcid);
	if (test->known == NULL || test->known->role != GIVES_TIME ||
		!has_default_epoch(call))
		return false;

	test->id = linitial(call->args);
	test->id_type = getBaseType(exprType((Node *) test->id));
	column = IsA(test->id, RelabelType) ? ((RelabelType *) test->id)->arg
										: test->id;
	return IsA(column, Var) && (holder == NULL || placeholder_is_null_with(
													  holder, (Var *) column));
}

/* That time against another, with either side first. */
static bool
recognize_comparison(const OpExpr *clause, IdTest *test)
{
	bool id_first = recognize_time_of(linitial(clause->args), test);
	int strategy;

	if (!id_first && !recognize_time_of(lsecond(clause->args), test))
		return false;

	strategy = get_op_opfamily_strategy(
		clause->opno,
		lookup_type_cache(TIMESTAMPTZOID, TYPECACHE_BTREE_OPFAMILY)
			->btree_opf);
	test->comparison = clause->opfuncid;
	test->strategy = id_first ? strategy : BTCommuteStrategyNumber(strategy);
	test->operand = list_nth(clause->args, id_first ? 1 : 0);
	return strategy != InvalidStrategy;
}

bool
recognize_id_test(Node *clause, IdTest *test)
{
	OpExpr *operation = (OpExpr *) clause;

	if (IsA(clause, FuncExpr))
		return recognize_call(((FuncExpr *) clause)->funcid,
							  ((FuncExpr *) clause)->args, test);
	if (!IsA(clause, OpExpr) || list_length(operation->args) != 2)
		return false;

	set_opfuncid(operation);
	if (operation->opfuncid < FirstNormalObjectId)
		return recognize_comparison(operation, test);
	return recognize_call(operation->opfuncid, operation->args, test);
}
