/*
 * hashed_lists.c
 *	  Lets core hash a long list of uuids, strings or bigints beside an id.
 *
 * Core evaluates "x = ANY (constant list)" with a hash table only if both
 * sides have the same hash function.  An id has the same hash values as these
 * other types, but not the same function.  So we put in the operator for two
 * ids while core decides, and then put the original operator back.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "pg/planner/hashed_lists.h"
#include "pg/planner/key_catalog.h"

void
hash_lists(List *quals)
{
	ListCell *cell;

	foreach (cell, quals)
	{
		ScalarArrayOpExpr *list = lfirst(cell);
		const KnownFunction *known;
		const KeyCatalog *catalog;
		Oid written;
		Oid function;

		if (IsA(list, BoolExpr))
			hash_lists(((BoolExpr *) list)->args);
		if (!IsA(list, ScalarArrayOpExpr) || is_built_in(list->opno))
			continue;

		/* Only "= ANY" and "<> ALL" can be answered from a hash table. */
		written = list->opno;
		function = get_opcode(list->useOr ? written : get_negator(written));
		known = OidIsValid(function) ? known_function(function) : NULL;
		if (known == NULL || known->role != COMPARES_IDS ||
			known->strategy != BTEqualStrategyNumber ||
			(catalog = key_catalog(known->type, function)) == NULL)
			continue;

		list->opno = catalog->own.operators[BTEqualStrategyNumber];
		if (!list->useOr)
			list->opno = get_negator(list->opno);
		convert_saop_to_hashed_saop((Node *) list);
		list->opno = written;
	}
}
