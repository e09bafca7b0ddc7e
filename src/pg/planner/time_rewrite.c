/*
 * time_rewrite.c
 *	  Planner support that turns "id op time" into plain bounds on id.
 *
 * The time operators cannot join the btree family: many ids are equal to one
 * time, which breaks the planner's transitive reasoning.  Rewritten, they get
 * index scans, partition pruning and estimates like any other range:
 *
 *	  id >= T_range_first(time, ...) AND id <= T_range_last(time, ...)
 *
 * where T is the type's name.  One bound alone would not be exact, since for
 * some times every id passes and for others none does.  Both bounds are on id
 * so that the result is NULL exactly when the operator's would be.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/htup_details.h"
#include "access/stratnum.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/pathnodes.h"
#include "nodes/supportnodes.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include "core/time_range.h"

SQL_FUNCTION(ulid_time_support);

/* What the catalogs say of one operator function, T_time_xx. */
typedef struct TimeOperator
{
	TimeTest test;
	TypeCacheEntry *type;
	Oid first_function;
	Oid last_function;
} TimeOperator;

/* By exact signature and schema: neither search_path nor USAGE matters. */
static Oid
find_bound_function(Oid namespace_id, const char *type_name, const char *end)
{
	const Oid arguments[] = {TIMESTAMPTZOID, BOOLOID, BOOLOID};

	return GetSysCacheOid3(
		PROCNAMEARGSNSP, Anum_pg_proc_oid,
		CStringGetDatum(psprintf("%s_range_%s", type_name, end)),
		PointerGetDatum(buildoidvector(arguments, lengthof(arguments))),
		ObjectIdGetDatum(namespace_id));
}

/* False if a superuser has renamed something; the operator still works. */
static bool
look_up_operator(Oid function, TimeOperator *result)
{
	static const struct
	{
		const char *suffix;
		TimeTest test;
	} tests[] = {{"_time_lt", {.after = false, .inclusive = false}},
				 {"_time_le", {.after = false, .inclusive = true}},
				 {"_time_gt", {.after = true, .inclusive = false}},
				 {"_time_ge", {.after = true, .inclusive = true}}};
	Oid namespace_id = get_func_namespace(function);
	char *name = get_func_name(function);
	Oid *arguments;
	int argument_count;

	get_func_signature(function, &arguments, &argument_count);

	for (size_t i = 0; i < lengthof(tests); i++)
	{
		char *suffix = strstr(name, tests[i].suffix);

		if (suffix == NULL)
			continue;
		*suffix = '\0';
		result->test = tests[i].test;
		result->type = lookup_type_cache(
			arguments[0], TYPECACHE_BTREE_OPFAMILY | TYPECACHE_CMP_PROC);
		result->first_function =
			find_bound_function(namespace_id, name, "first");
		result->last_function =
			find_bound_function(namespace_id, name, "last");
		return OidIsValid(result->first_function) &&
			   OidIsValid(result->last_function);
	}
	return false;
}

/* A call of a bound function, or its value if the time is a constant. */
static Expr *
make_bound(const TimeOperator *op, Oid function, Expr *time)
{
	Expr *call = (Expr *) makeFuncExpr(
		function, op->type->type_id,
		list_make3(copyObjectImpl(time), makeBoolConst(op->test.after, false),
				   makeBoolConst(op->test.inclusive, false)),
		InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);

	return IsA(time, Const)
			   ? evaluate_expr(call, op->type->type_id, -1, InvalidOid)
			   : call;
}

static Expr *
make_comparison(const TimeOperator *op, Expr *id, int16 strategy, Expr *bound)
{
	Oid type_id = op->type->type_id;
	Expr *clause = make_opclause(
		get_opfamily_member(op->type->btree_opf, type_id, type_id, strategy),
		BOOLOID, false, copyObjectImpl(id), bound, InvalidOid, InvalidOid);

	set_opfuncid((OpExpr *) clause);
	return clause;
}

/* The operator is strict, so a NULL constant never gets this far. */
static bool
is_known_nonempty(const TimeOperator *op, Expr *first, Expr *last)
{
	return IsA(first, Const) &&
		   DatumGetInt32(OidFunctionCall2(op->type->cmp_proc,
										  ((Const *) first)->constvalue,
										  ((Const *) last)->constvalue)) <= 0;
}

static Expr *
rewrite(const FuncExpr *call)
{
	Expr *id = linitial(call->args);
	Expr *time = lsecond(call->args);
	TimeOperator op;
	Expr *first;
	Expr *last;
	Expr *from;
	Expr *through;

	/*
	 * Both operands will be evaluated twice.  That must not change the result,
	 * and is not worth it for an id from a subquery, which has no index.
	 */
	if (contain_volatile_functions((Node *) call->args) ||
		expression_returns_set((Node *) call->args) ||
		contain_subplans((Node *) id) || !look_up_operator(call->funcid, &op))
		return NULL;

	first = make_bound(&op, op.first_function, time);
	last = make_bound(&op, op.last_function, time);
	from = make_comparison(&op, id, BTGreaterEqualStrategyNumber, first);
	through = make_comparison(&op, id, BTLessEqualStrategyNumber, last);

	/* A range that is not empty is open at one end. */
	if (is_known_nonempty(&op, first, last))
		return op.test.after ? from : through;
	return make_andclause(list_make2(from, through));
}

static bool
is_supported_by(Oid function, void *support)
{
	return get_func_support(function) == *(Oid *) support;
}

static bool
contains_time_operator(Node *node, void *support)
{
	return node != NULL &&
		   (check_functions_in_node(node, is_supported_by, support) ||
			expression_tree_walker(node, contains_time_operator, support));
}

/*
 * Before version 18, a grouping set's columns are found in HAVING and in the
 * output by matching expressions.  An AND of ours would be merged into the one
 * around it and not be found, so it would not be NULL where it should.
 */
static bool
groups_by_time_operator(const PlannerInfo *root, Oid support)
{
	return root != NULL && root->parse != NULL &&
		   root->parse->groupingSets != NIL &&
		   contains_time_operator(
			   (Node *) get_sortgrouplist_exprs(root->parse->groupClause,
												root->parse->targetList),
			   &support);
}

Datum
ulid_time_support(PG_FUNCTION_ARGS)
{
	SupportRequestSimplify *request =
		(SupportRequestSimplify *) PG_GETARG_POINTER(0);

	if (!IsA(request, SupportRequestSimplify) ||
		groups_by_time_operator(request->root, fcinfo->flinfo->fn_oid))
		PG_RETURN_POINTER(NULL);
	PG_RETURN_POINTER(rewrite(request->fcall));
}
