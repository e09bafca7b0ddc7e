/*
 * read_columns.c
 *	  Reports which columns of a query's first table its join tree still names,
 *	  once the query has been planned.  Citus reads the same.
 */
#include "postgres.h"

#include "../../src/pg/compat.h"

#include "access/sysattr.h"
#include "optimizer/optimizer.h"
#include "optimizer/planner.h"

PG_MODULE_MAGIC;

#if PG_VERSION_NUM >= 190000
#define EXPLAIN_PARAMETER , ExplainState *explain
#define EXPLAIN_ARGUMENT , explain
#else
#define EXPLAIN_PARAMETER
#define EXPLAIN_ARGUMENT
#endif

static PlannedStmt *
plan_and_report(Query *query, const char *text, int options,
				ParamListInfo parameters EXPLAIN_PARAMETER)
{
	PlannedStmt *plan =
		standard_planner(query, text, options, parameters EXPLAIN_ARGUMENT);
	Bitmapset *columns = NULL;
	int member = -1;

	pull_varattnos((Node *) query->jointree, 1, &columns);
	while ((member = bms_next_member(columns, member)) >= 0)
		elog(NOTICE, "column %d", member + FirstLowInvalidHeapAttributeNumber);
	return plan;
}

void
_PG_init(void)
{
	planner_hook = plan_and_report;
}
