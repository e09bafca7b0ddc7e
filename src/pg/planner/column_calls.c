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
#include "utils/syscache.h"

#include "pg/planner/column_calls.h"

/* A timestamptz of this precision, or more, holds an id's time exactly. */
#define MILLISECOND_DIGITS 3

/* The first two lists have a TargetEntry for each column and its FuncExpr. */
typedef struct TableCalls
{
	Oid table;
	List *tied;		 /* CHECK (column = call) */
	List *generated; /* column GENERATED ALWAYS AS (call) STORED */
	List *checked;	 /* CHECK (call), as FuncExprs */
} TableCalls;

static MemoryContext context = NULL;
static HTAB *tables = NULL;

/* The entry that was used last, or NULL. */
static const TableCalls *latest = NULL;

static void
forget_tables(Datum unused, SysCacheId cache, uint32 hash)
{
	MemoryContextReset(context);
	tables = NULL;
	latest = NULL;
}

/*
 * A relcache callback would say which table has changed.  But there are only
 * ten slots for those, Citus and a walsender take nine, and one too many is
 * fatal.  All that we read changes together with a column or a constraint.
 */
void
watch_tables(void)
{
	/* NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result) */
	context = AllocSetContextCreate(TopMemoryContext, "ulid column calls",
									ALLOCSET_SMALL_SIZES);
	CacheRegisterSyscacheCallback(ATTNUM, forget_tables, (Datum) 0);
	CacheRegisterSyscacheCallback(CONSTROID, forget_tables, (Datum) 0);
}

/* Returns the call that gives a timestamptz expression its value, or NULL. */
static FuncExpr *
time_call(Node *expression)
{
	FuncExpr *call = (FuncExpr *) expression;
	int32 precision;

	if (exprIsLengthCoercion(expression, &precision) &&
		call->funcid == F_TIMESTAMPTZ_TIMESTAMPTZ_INT4 &&
		precision >= MILLISECOND_DIGITS)
		call = linitial(call->args);
	return IsA(call, FuncExpr) && call->funcresulttype == TIMESTAMPTZOID &&
				   first_column(call) != NULL
			   ? call
			   : NULL;
}

static List *
add_call(List *entries, AttrNumber column, FuncExpr *call)
{
	return lappend(entries,
				   makeTargetEntry((Expr *) call, column, NULL, false));
}

static void
read_default(TableCalls *calls, TupleDesc columns,
			 const AttrDefault *definition)
{
	Form_pg_attribute column = TupleDescAttr(columns, definition->adnum - 1);
	FuncExpr *call;

	if (column->attgenerated == ATTRIBUTE_GENERATED_STORED &&
		column->atttypid == TIMESTAMPTZOID &&
		(call = time_call(stringToNode(definition->adbin))) != NULL)
		calls->generated = add_call(calls->generated, definition->adnum, call);
}

/* A CHECK lets a NULL pass, so the equality holds only where there is none. */
static void
read_equality(TableCalls *calls, TupleDesc columns, const Var *column,
			  Node *value)
{
	FuncExpr *call = time_call(value);

	if (IsA(column, Var) && call != NULL && column->varattno > 0 &&
		column_is_never_null(columns, column->varattno) &&
		column_is_never_null(columns, first_column(call)->varattno))
		calls->tied = add_call(calls->tied, column->varattno, call);
}

/* A constraint that is not enforced is never valid. */
static void
read_check(TableCalls *calls, TupleDesc columns, const ConstrCheck *check)
{
	ListCell *cell;

	if (!check->ccvalid || check->ccnoinherit)
		return;
	foreach (cell, make_ands_implicit(stringToNode(check->ccbin)))
	{
		FuncExpr *call = lfirst(cell);
		const OpExpr *equality = lfirst(cell);

		if (IsA(call, FuncExpr) && list_length(call->args) == 1 &&
			first_column(call) != NULL)
			calls->checked = lappend(calls->checked, call);
		else if (IsA(equality, OpExpr) &&
				 equality->opfuncid == F_TIMESTAMPTZ_EQ)
		{
			read_equality(calls, columns, linitial(equality->args),
						  lsecond(equality->args));
			read_equality(calls, columns, lsecond(equality->args),
						  linitial(equality->args));
		}
	}
}

static TableCalls
read_calls(Oid table)
{
	TableCalls calls = {.table = table};
	Relation relation = table_open(table, NoLock);
	TupleDesc columns = RelationGetDescr(relation);
	const TupleConstr *constraints = columns->constr;

	/* Nothing holds a foreign table's rows to its definition. */
	if (constraints != NULL &&
		relation->rd_rel->relkind != RELKIND_FOREIGN_TABLE)
	{
		for (int i = 0; i < constraints->num_defval; i++)
			read_default(&calls, columns, &constraints->defval[i]);
		for (int i = 0; i < constraints->num_check; i++)
			read_check(&calls, columns, &constraints->check[i]);
	}
	table_close(relation, NoLock);
	return calls;
}

static TableCalls *
remember_calls(TableCalls calls)
{
	HASHCTL control = {.keysize = sizeof(Oid),
					   .entrysize = sizeof(TableCalls),
					   .hcxt = context};
	MemoryContext outer = MemoryContextSwitchTo(context);
	TableCalls *entry;

	calls.tied = copyObjectImpl(calls.tied);
	calls.generated = copyObjectImpl(calls.generated);
	calls.checked = copyObjectImpl(calls.checked);
	MemoryContextSwitchTo(outer);

	if (tables == NULL)
		tables = hash_create("ulid column calls", 16, &control,
							 HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	entry = hash_search(tables, &calls.table, HASH_ENTER, NULL);
	*entry = calls;
	return entry;
}

static const TableCalls *
calls_of(Oid table)
{
	if (latest != NULL && latest->table == table)
		return latest;
	latest =
		tables != NULL ? hash_search(tables, &table, HASH_FIND, NULL) : NULL;
	if (latest == NULL)
		latest = remember_calls(read_calls(table));
	return latest;
}

bool
has_stored_calls(Oid table)
{
	const TableCalls *calls = calls_of(table);

	return calls->tied != NIL || calls->generated != NIL;
}

List *
stored_calls(Oid table, AttrNumber column, StoredBy means)
{
	const TableCalls *calls = calls_of(table);
	List *found = NIL;
	ListCell *cell;

	foreach (cell, means == BY_CHECK ? calls->tied : calls->generated)
	{
		const TargetEntry *entry = lfirst(cell);

		if (entry->resno == column)
			found = lappend(found, copyObjectImpl(entry->expr));
	}
	return found;
}

List *
checked_functions(Oid table, AttrNumber column)
{
	List *functions = NIL;
	ListCell *cell;

	foreach (cell, calls_of(table)->checked)
	{
		const FuncExpr *call = lfirst(cell);

		if (first_column(call)->varattno == column)
			functions = lappend_oid(functions, call->funcid);
	}
	return functions;
}
