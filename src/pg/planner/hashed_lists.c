/*
 * hashed_lists.c
 *	  Lets core hash a long list of uuids, strings or bigints beside an id.
 *
 * Core does so only if both sides have the same hash function.  An id hashes as
 * those types do, so core is asked to decide as if the list were of ids.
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
