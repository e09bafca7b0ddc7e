/*
 * id_time.c
 *	  Recognises the expressions that give the time of an id.
 *
 * Every spelling is known here and nowhere else:
 *
 *	  ulid_timestamp(id), ulid_flake_timestamp(id) and id::timestamptz
 *	  ulid_timestamp(id::ulid), on a uuid column
 *	  uuid_extract_timestamp(id), if a CHECK allows only version 7
 *	  a "stored time": a column that a CHECK keeps equal to any of those
 */
#include "postgres.h"

#include "pg/compat.h"

#include "catalog/pg_class.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/paths.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "pg/planner/id_time.h"

bool
describe_id(Expr *id, const KeyType *type, Oid sibling, IdReference *reference)
{
	const KeyCatalog *catalog = key_catalog(type, sibling);
	Oid stored_as;

	if (catalog == NULL)
		return false;

	reference->id = without_relabeling(id);
	reference->type = type;
	reference->catalog = catalog;
	stored_as = exprType((Node *) reference->id);
	if (stored_as != catalog->own.type && stored_as != UUIDOID)
		stored_as = getBaseType(stored_as);
	reference->comparisons =
		stored_as == UUIDOID ? &catalog->uuid : &catalog->own;
	return stored_as == reference->comparisons->type;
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

/* Returns uuid_is_v7() if a CHECK applies it to the column, or InvalidOid. */
static Oid
version_7_check(PlannerInfo *root, const Var *column)
{
	const RangeTblEntry *rte = table_of(root, column);
	ListCell *cell;

	if (rte == NULL)
		return InvalidOid;
	foreach (cell, checked_functions(rte->relid, column->varattno))
	{
		const KnownFunction *known = supported_function(lfirst_oid(cell));

		if (known != NULL && known->role == TESTS_VERSION_7)
			return lfirst_oid(cell);
	}
	return InvalidOid;
}

static bool
recognize_call(PlannerInfo *root, const FuncExpr *call, IdReference *reference)
{
	Var *column = first_column(call);
	const KnownFunction *known;

	if (column == NULL)
		return false;

	if (is_uuid_extract_timestamp(call->funcid))
	{
		Oid check = version_7_check(root, column);

		return OidIsValid(check) &&
			   describe_id((Expr *) column, &ulid_key, check, reference);
	}

	known = supported_function(call->funcid);
	return known != NULL && known->role == GIVES_TIME &&
		   has_default_epoch(call) &&
		   describe_id((Expr *) column, known->type, call->funcid, reference);
}

static bool
recognize_stored(PlannerInfo *root, const Var *column, IdReference *reference)
{
	const RangeTblEntry *rte = table_of(root, column);
	ListCell *cell;

	/*
	 * Every child has the parent's CHECK.  But a CHECK with "=" also needs NOT
	 * NULL, which a child may drop unless it is a partition.
	 */
	if (rte->inh && rte->relkind != RELKIND_PARTITIONED_TABLE)
		return false;

	foreach (cell, stored_calls(rte->relid, column->varattno))
	{
		Var *id = first_column(lfirst(cell));
		Var generic = *id;

		/*
		 * Make the call refer to the query's relation.  Copying the time's Var
		 * gives the id the same nulling outer joins.
		 */
		*id = *column;
		id->varnosyn = id->varno;
		id->varattno = id->varattnosyn = generic.varattno;
		id->vartype = generic.vartype;
		id->vartypmod = generic.vartypmod;
		if (recognize_call(root, lfirst(cell), reference))
		{
			reference->stored = lfirst(cell);
			return true;
		}
	}
	return false;
}

bool
recognize_time(PlannerInfo *root, Expr *expression, IdReference *reference)
{
	const PlaceHolderVar *holder = (PlaceHolderVar *) expression;
	bool found;

	if (!may_be_time(root, expression))
		return false;

	*reference = (IdReference){.called = InvalidOid};
	if (IsA(expression, Var))
		found = recognize_stored(root, (Var *) expression, reference);
	else if (IsA(expression, FuncExpr))
	{
		reference->called = ((FuncExpr *) expression)->funcid;
		found = recognize_call(root, (FuncExpr *) expression, reference);
	}
	else
	{
		/*
		 * This is a PlaceHolderVar, in which grouping sets and outer joins
		 * wrap a view's columns.  An outer join may set it to NULL while the
		 * id inside keeps its value.  It is then no longer the time of that
		 * id.
		 */
		found = !placeholder_is_nulled(holder) &&
				recognize_time(root, holder->phexpr, reference) &&
				bms_is_member((int) ((Var *) reference->id)->varno,
							  holder->phrels);
	}
	reference->written = expression;
	return found;
}

int
id_column(const IdReference *reference, IndexOptInfo *index)
{
	for (int i = 0; i < index->nkeycolumns; i++)
	{
		if (index->opcintype[i] == reference->comparisons->type &&
			match_index_to_operand((Node *) reference->id, i, index))
			return i;
	}
	return -1;
}

bool
has_written(IndexOptInfo *index, const IdReference *reference, int columns)
{
	for (int i = 0; i < columns; i++)
	{
		if (match_index_to_operand((Node *) reference->written, i, index))
			return true;
	}
	return false;
}
