/*
 * column_calls.c
 *	  Finds the calls that a table's definition makes on its columns.
 *
 * The relcache has these expressions only as text, and parsing one would add a
 * tenth to the planning of a short query, so they are cached here.  Nothing in
 * this file reads a catalog while it uses an entry, so no invalidation can free
 * one from under it.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/table.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/fmgroids.h"
#include "utils/hsearch.h"
#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "pg/planner/column_calls.h"

/* A timestamptz of this precision, or more, holds an id's time exactly. */
#define MILLISECOND_DIGITS 3

typedef struct TableCalls
{
	Oid table;
	MemoryContext context; /* NULL if both lists are empty */
	List *stored;		   /* a TargetEntry for each column, with a FuncExpr */
	List *checked;		   /* FuncExprs */
} TableCalls;

static HTAB *tables = NULL;

/* The entry that was used last, or NULL. */
static const TableCalls *latest = NULL;

static void
forget_table(TableCalls *calls)
{
	latest = NULL;
	if (calls->context != NULL)
		MemoryContextDelete(calls->context);
	hash_search(tables, &calls->table, HASH_REMOVE, NULL);
}

static void
forget_tables(Datum unused, Oid table)
{
	HASH_SEQ_STATUS scan;
	TableCalls *calls;

	if (OidIsValid(table))
	{
		if ((calls = hash_search(tables, &table, HASH_FIND, NULL)) != NULL)
			forget_table(calls);
		return;
	}
	hash_seq_init(&scan, tables);
	while ((calls = hash_seq_search(&scan)) != NULL)
		forget_table(calls);
}

void
watch_tables(void)
{
	HASHCTL control = {.keysize = sizeof(Oid),
					   .entrysize = sizeof(TableCalls)};

	tables =
		hash_create("ulid column calls", 16, &control, HASH_ELEM | HASH_BLOBS);
	CacheRegisterRelcacheCallback(forget_tables, (Datum) 0);
}

static List *
read_stored(TupleDesc columns)
{
	List *stored = NIL;

	for (int i = 0; i < columns->constr->num_defval; i++)
	{
		const AttrDefault *definition = &columns->constr->defval[i];
		Form_pg_attribute column =
			TupleDescAttr(columns, definition->adnum - 1);
		FuncExpr *call;
		int32 precision;

		if (column->attgenerated != ATTRIBUTE_GENERATED_STORED ||
			column->atttypid != TIMESTAMPTZOID)
			continue;

		call = stringToNode(definition->adbin);
		if (exprIsLengthCoercion((Node *) call, &precision) &&
			call->funcid == F_TIMESTAMPTZ_TIMESTAMPTZ_INT4 &&
			precision >= MILLISECOND_DIGITS)
			call = linitial(call->args);
		if (IsA(call, FuncExpr) && call->funcresulttype == TIMESTAMPTZOID)
			stored = lappend(stored,
							 makeTargetEntry((Expr *) call, definition->adnum,
											 NULL, false));
	}
	return stored;
}

/* A constraint that is not enforced is never valid. */
static List *
read_checked(const TupleConstr *constraints)
{
	List *checked = NIL;

	for (int i = 0; i < constraints->num_check; i++)
	{
		const ConstrCheck *check = &constraints->check[i];
		ListCell *cell;

		if (!check->ccvalid || check->ccnoinherit)
			continue;
		foreach (cell, make_ands_implicit(stringToNode(check->ccbin)))
		{
			FuncExpr *call = lfirst(cell);

			if (IsA(call, FuncExpr) && list_length(call->args) == 1)
				checked = lappend(checked, call);
		}
	}
	return checked;
}

static TableCalls
read_calls(Relation relation)
{
	TableCalls calls = {.table = RelationGetRelid(relation)};
	TupleDesc columns = RelationGetDescr(relation);
	MemoryContext outer;

	/* Nothing holds a foreign table's rows to its definition. */
	if (columns->constr == NULL ||
		relation->rd_rel->relkind == RELKIND_FOREIGN_TABLE)
		return calls;

	calls.stored = read_stored(columns);
	calls.checked = read_checked(columns->constr);
	if (calls.stored == NIL && calls.checked == NIL)
		return calls;

	/* NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result) */
	calls.context = AllocSetContextCreate(
		CacheMemoryContext, "ulid column calls", ALLOCSET_SMALL_SIZES);
	outer = MemoryContextSwitchTo(calls.context);
	calls.stored = copyObjectImpl(calls.stored);
	calls.checked = copyObjectImpl(calls.checked);
	MemoryContextSwitchTo(outer);
	return calls;
}

static const TableCalls *
calls_of(Oid table)
{
	TableCalls *entry = hash_search(tables, &table, HASH_FIND, NULL);

	if (entry == NULL)
	{
		Relation relation = table_open(table, NoLock);
		TableCalls calls = read_calls(relation);

		table_close(relation, NoLock);
		entry = hash_search(tables, &table, HASH_ENTER, NULL);
		*entry = calls;
	}
	latest = entry;
	return entry;
}

bool
has_stored_calls(Oid table)
{
	return (latest != NULL && latest->table == table ? latest
													 : calls_of(table))
			   ->stored != NIL;
}

FuncExpr *
stored_call(Oid table, AttrNumber column)
{
	ListCell *cell;

	foreach (cell, calls_of(table)->stored)
	{
		const TargetEntry *entry = lfirst(cell);

		if (entry->resno == column)
			return copyObjectImpl(entry->expr);
	}
	return NULL;
}

List *
checked_functions(Oid table, AttrNumber column)
{
	List *functions = NIL;
	ListCell *cell;

	foreach (cell, calls_of(table)->checked)
	{
		const FuncExpr *call = lfirst(cell);
		const Var *argument = (Var *) without_relabeling(linitial(call->args));

		if (IsA(argument, Var) && argument->varattno == column)
			functions = lappend_oid(functions, call->funcid);
	}
	return functions;
}
