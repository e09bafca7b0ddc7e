/*
 * index_paths.c
 *	  Asks core for index paths a second time.
 *
 * The code that matches clauses to indexes is private to core, and its one
 * entry point works on a whole RelOptInfo.  So callers change the fields that
 * they need to, and put them back afterwards.  An error in between needs no
 * cleanup, since it ends the planning.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "optimizer/paths.h"

#include "pg/planner/index_paths.h"

void
add_index_paths(PlannerInfo *root, RelOptInfo *rel, List *indexes)
{
	List *all = rel->indexlist;

	rel->indexlist = indexes;
	create_index_paths(root, rel);
	rel->indexlist = all;
}

List *
make_index_paths(PlannerInfo *root, RelOptInfo *rel, List *indexes)
{
	List *existing = rel->pathlist;
	List *partial = rel->partial_pathlist;
	List *made;

	rel->pathlist = NIL;
	rel->partial_pathlist = NIL;
	add_index_paths(root, rel, indexes);
	made = rel->pathlist;
	rel->pathlist = existing;
	rel->partial_pathlist = partial;
	return made;
}
