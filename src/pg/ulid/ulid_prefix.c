/*
 * ulid_prefix.c
 *	  Search by the start of a ULID's text.
 */
#include "postgres.h"

#include "core/ulid_text.h"
#include "pg/ulid/ulid_datum.h"

SQL_FUNCTION(ulid_starts_with);
SQL_FUNCTION(ulid_prefix_bound);

static bool
prefix_end(const text *prefix, bool last, Id128 *id)
{
	return ulid_prefix_end(VARDATA_ANY(prefix), VARSIZE_ANY_EXHDR(prefix),
						   last, id);
}

Datum
ulid_starts_with(PG_FUNCTION_ARGS)
{
	Id128 id = PG_GETARG_ID128(0);
	text *prefix = PG_GETARG_TEXT_PP(1);
	Id128 first;
	Id128 last;

	PG_RETURN_BOOL(
		prefix_end(prefix, false, &first) && id128_compare(id, first) >= 0 &&
		prefix_end(prefix, true, &last) && id128_compare(id, last) <= 0);
}

/*
 * Returns the first or the last id with this prefix, or NULL if none has it.
 */
Datum
ulid_prefix_bound(PG_FUNCTION_ARGS)
{
	Id128 id;

	if (!prefix_end(PG_GETARG_TEXT_PP(0), PG_GETARG_BOOL(1), &id))
		PG_RETURN_NULL();
	PG_RETURN_ID128(id);
}
