/*
 * column_calls.c
 *	  Finds the calls that a table's CHECKs make on its columns.
 *
 * The relcache has a CHECK's expression only as text.  Parsing that for each
 * query would add a tenth to the planning time of a short one, so the results
 * are cached here.
 *
 * Reading a catalog can process an invalidation, which frees the whole cache.
 * So no function here reads a catalog while it holds a pointer to an entry.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "access/table.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/fmgroids.h"
#include "utils/hsearch.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/planner/column_calls.h"

/* A timestamptz of this precision, or more, holds an id's time exactly. */
#define MILLISECOND_DIGITS 3

typedef struct TableCalls
{
	Oid table;
	List *stored;  /* CHECK (column = call), as a TargetEntry for each */
	List *checked; /* CHECK (call), as FuncExprs */
} TableCalls;

static MemoryContext context = NULL;
static HTAB *tables = NULL;

/* The entry that was used last, or NULL. */
static const TableCalls *latest = NULL;

uint64 table_changes = 1;

static void
forget_tables(Datum unused, SysCacheId cache, uint32 hash)
{
	MemoryContextReset(context);
	tables = NULL;
	latest = NULL;
	table_changes++;
}

/*
 * Arranges to empty the cache whenever any column or constraint changes.
 * Creating or attaching a partition changes columns too.
 *
 * A relcache callback would tell us which table has changed.  But core has
 * only ten slots for those, Citus and a walsender take nine, and asking for
 * one too many is a FATAL error.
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

/*
 * Returns the expression if it is a call that makes a timestamptz from a
 * column, and otherwise NULL.  This looks through a cast to a precision that
 * keeps milliseconds.
 */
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

/*
 * Records a comparison in a CHECK, if it says that a column equals a call on
 * an id.  "side" says which operand to try as the column.
 *
 * A CHECK passes if its result is NULL, so "=" proves that the two are equal
 * only if neither column can be NULL.  The id must not be a virtual column,
 * since core has already expanded those by the time that we would refer to it.
 */
static void
read_equality(TableCalls *calls, TupleDesc columns, const OpExpr *comparison,
			  int side)
{
	const Var *column = list_nth(comparison->args, side);
	FuncExpr *call = time_call(list_nth(comparison->args, 1 - side));
	AttrNumber id;

	if (!IsA(column, Var) || column->varattno <= 0 || call == NULL)
		return;
	id = first_column(call)->varattno;
	if (!column_is_virtual(columns, id) &&
		(IsA(comparison, DistinctExpr) ||
		 (column_is_never_null(columns, column->varattno) &&
		  column_is_never_null(columns, id))))
		calls->stored = lappend(
			calls->stored,
			makeTargetEntry((Expr *) call, column->varattno, NULL, false));
}

/* Returns the comparison in "a = b" or "a IS NOT DISTINCT FROM b", or NULL. */
static const OpExpr *
equality_of_times(Expr *clause)
{
	const OpExpr *comparison =
		(OpExpr *) (is_notclause(clause) ? get_notclausearg(clause) : clause);

	return nodeTag(comparison) ==
					   (is_notclause(clause) ? T_DistinctExpr : T_OpExpr) &&
				   comparison->opfuncid == F_TIMESTAMPTZ_EQ
			   ? comparison
			   : NULL;
}

/*
 * Records what one CHECK guarantees.  It counts only if it holds for every row
 * of the table and its children.  A constraint that is NOT ENFORCED is never
 * marked valid.
 */
static void
read_check(TableCalls *calls, TupleDesc columns, const ConstrCheck *check)
{
	ListCell *cell;

	if (!check->ccvalid || check->ccnoinherit)
		return;
	foreach (cell, make_ands_implicit(stringToNode(check->ccbin)))
	{
		FuncExpr *call = lfirst(cell);
		const OpExpr *equality = equality_of_times(lfirst(cell));

		if (equality != NULL)
		{
			read_equality(calls, columns, equality, 0);
			read_equality(calls, columns, equality, 1);
		}
		else if (IsA(call, FuncExpr) && list_length(call->args) == 1 &&
				 first_column(call) != NULL)
			calls->checked = lappend(calls->checked, call);
	}
}

/*
 * Returns whether the table is foreign, or has a descendant that is.  Nothing
 * enforces a CHECK on such rows.
 *
 * A valid primary key rules out foreign partitions, which saves looking at each
 * partition.  From version 18 on, rd_pkindex is set for an invalid key too.
 */
static bool
has_foreign_rows(Relation table)
{
	ListCell *cell;

	if (table->rd_rel->relkind == RELKIND_PARTITIONED_TABLE &&
		list_length(RelationGetIndexList(table)) > 0 &&
		OidIsValid(table->rd_pkindex) && get_index_isvalid(table->rd_pkindex))
		return false;
	foreach (cell, find_all_inheritors(RelationGetRelid(table), NoLock, NULL))
	{
		if (get_rel_relkind(lfirst_oid(cell)) == RELKIND_FOREIGN_TABLE)
			return true;
	}
	return false;
}

static TableCalls
read_calls(Oid table)
{
	TableCalls calls = {.table = table};
	Relation relation = table_open(table, NoLock);
	TupleDesc columns = RelationGetDescr(relation);

	for (int i = 0; columns->constr && i < columns->constr->num_check; i++)
		read_check(&calls, columns, &columns->constr->check[i]);
	if ((calls.stored != NIL || calls.checked != NIL) &&
		has_foreign_rows(relation))
		calls = (TableCalls){.table = table};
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

	calls.stored = copyObjectImpl(calls.stored);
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
	return calls_of(table)->stored != NIL;
}

List *
stored_calls(Oid table, AttrNumber column)
{
	List *found = NIL;
	ListCell *cell;

	foreach (cell, calls_of(table)->stored)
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
