/*
 * stored_time.c
 *	  Finds what a table has stored on an expression like ulid_timestamp(id).
 *
 * The index may be on a single partition, and partitions must not be opened
 * before they are pruned.  So the search starts from the other end: with the
 * few objects that depend on the function.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/indexing.h"
#include "catalog/pg_class.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_index.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_partitioned_table.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_statistic_ext.h"
#include "nodes/nodeFuncs.h"
#include "parser/parsetree.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "pg/planner/stored_time.h"

/* A catalog column that holds expressions on a table. */
typedef struct Place
{
	Oid class_id; /* of the object that depends on the function */
	SysCacheId cache;
	AttrNumber table;
	AttrNumber expressions;
	bool is_predicate;
} Place;

static const Place places[] = {
	{RelationRelationId, INDEXRELID, Anum_pg_index_indrelid,
	 Anum_pg_index_indexprs, false},
	{RelationRelationId, INDEXRELID, Anum_pg_index_indrelid,
	 Anum_pg_index_indpred, true},
	{RelationRelationId, PARTRELID, Anum_pg_partitioned_table_partrelid,
	 Anum_pg_partitioned_table_partexprs, false},
	{StatisticExtRelationId, STATEXTOID, Anum_pg_statistic_ext_stxrelid,
	 Anum_pg_statistic_ext_stxexprs, false}};

typedef struct Search
{
	const IdTest *test;
	const RangeTblEntry *rte;
	const char *column; /* by name, since a child may number it otherwise */
	List *family;		/* the table and its descendants, once needed */
	Oid table;			/* whose expressions are being read */
} Search;

/*
 * Is the time a key, or an operand in a predicate?  Deeper, it serves no test.
 */
static bool
mentions_time(Node *node, Search *search)
{
	const FuncExpr *call = (const FuncExpr *) node;
	const Var *column;

	if (node == NULL)
		return false;
	if (IsA(node, List) || IsA(node, BoolExpr) ||
		(IsA(node, OpExpr) && exprType(node) == BOOLOID))
		return expression_tree_walker(node, mentions_time, search);
	if (!IsA(node, FuncExpr) || call->funcid != search->test->function)
		return false;

	column = (const Var *) strip_implicit_coercions(linitial(call->args));
	return !IsA(column, Var) ||
		   strcmp(get_attname(search->table, column->varattno, false),
				  search->column) == 0;
}

static bool
is_in_family(Search *search)
{
	if (search->rte->inh && search->family == NIL)
		search->family = find_all_inheritors(search->rte->relid, NoLock, NULL);
	return search->table == search->rte->relid ||
		   list_member_oid(search->family, search->table);
}

static bool
place_has_time(const Place *place, Oid object, Search *search)
{
	HeapTuple tuple = SearchSysCache1(place->cache, ObjectIdGetDatum(object));
	Datum expressions;
	bool is_null;
	bool found;

	if (!HeapTupleIsValid(tuple))
		return false;
	search->table = DatumGetObjectId(
		SysCacheGetAttr(place->cache, tuple, place->table, &is_null));
	expressions =
		SysCacheGetAttr(place->cache, tuple, place->expressions, &is_null);
	found =
		!is_null && is_in_family(search) &&
		mentions_time(stringToNode(TextDatumGetCString(expressions)), search);
	ReleaseSysCache(tuple);
	return found;
}

static bool
table_has_time(Search *search)
{
	Relation depend = table_open(DependRelationId, AccessShareLock);
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;
	bool found = false;

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber,
				F_OIDEQ, ObjectIdGetDatum(ProcedureRelationId));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber,
				F_OIDEQ, ObjectIdGetDatum(search->test->function));
	scan = systable_beginscan(depend, DependReferenceIndexId, true, NULL,
							  lengthof(keys), keys);

	while (!found && HeapTupleIsValid(tuple = systable_getnext(scan)))
	{
		Form_pg_depend dependency = (Form_pg_depend) GETSTRUCT(tuple);

		/* Only a constant can imply a predicate. */
		for (size_t i = 0; i < lengthof(places) && !found; i++)
			found = places[i].class_id == dependency->classid &&
					(!places[i].is_predicate ||
					 IsA(search->test->operand, Const)) &&
					place_has_time(&places[i], dependency->objid, search);
	}

	systable_endscan(scan);
	table_close(depend, AccessShareLock);
	return found;
}

bool
time_is_stored(PlannerInfo *root, const IdTest *test, const Var *column)
{
	const RangeTblEntry *rte = planner_rt_fetch(column->varno, root);
	ListCell *cell;

	if (rte->rtekind == RTE_RELATION)
		return table_has_time(&(Search){
			.test = test,
			.rte = rte,
			.column = get_attname(rte->relid, column->varattno, false)});

	/* A subquery is handed the test, and decides for itself. */
	if (!rte->inh)
		return true;

	foreach (cell, root->append_rel_list)
	{
		const AppendRelInfo *arm = lfirst(cell);
		const Var *arm_column;

		if (arm->parent_relid != (Index) column->varno)
			continue;
		arm_column = list_nth(arm->translated_vars, column->varattno - 1);
		if (arm_column != NULL && IsA(arm_column, Var) &&
			time_is_stored(root, test, arm_column))
			return true;
	}
	return false;
}
