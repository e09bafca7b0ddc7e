/*
 * put_back.c
 *	  Raises an error if our hook leaves a change in a table's planner data.
 *
 * Load it after ulid, so that its hook surrounds ours.  It compares whole
 * structures, and so also notices a field that we do not write today.  It also
 * notices a dependency that is left in GEQO's memory, before that is freed.
 */
#include "postgres.h"

#include "../../src/pg/compat.h"

#include "optimizer/paths.h"
#include "utils/memutils.h"

PG_MODULE_MAGIC;

/* Each time, add_path() may keep a path that costs a hundredth more. */
#define COST_FUZZ 1.05

#if PG_VERSION_NUM >= 180000
#define has_fewer_disabled_nodes(a, b) \
	((a)->disabled_nodes < (b)->disabled_nodes)
#else
#define has_fewer_disabled_nodes(a, b) false
#endif

static set_rel_pathlist_hook_type previous_hook = NULL;

typedef struct IndexCopy
{
	IndexOptInfo index;
	Oid types[INDEX_MAX_KEYS];
	Oid families[INDEX_MAX_KEYS];
	List *columns;
} IndexCopy;

static void
expect(bool holds, const char *what)
{
	if (!holds)
		elog(ERROR, "not put back: %s", what);
}

static IndexCopy *
copy_index(const IndexOptInfo *index)
{
	IndexCopy *copy = palloc0(sizeof(IndexCopy));

	memcpy(&copy->index, index, sizeof(*index));
	copy->columns = copyObjectImpl(index->indextlist);
	for (int i = 0; i < index->nkeycolumns; i++)
	{
		copy->types[i] = index->opcintype[i];
		copy->families[i] = index->sortopfamily ? index->sortopfamily[i] : 0;
	}
	return copy;
}

/*
 * Our hook chooses the index's quals, and its bounds may prove a predicate.  Core
 * fills in the height when it first costs a scan.
 */
static void
check_index(IndexCopy *before, const IndexOptInfo *index)
{
	const IndexCopy *after = copy_index(index);

	expect(equal(before->columns, after->columns), "indextlist");
	before->columns = after->columns;
	before->index.indrestrictinfo = index->indrestrictinfo;
	before->index.tree_height = index->tree_height;
	if (index->indpred != NIL)
		before->index.predOK |= index->predOK;
	expect(memcmp((char *) before, (char *) after, sizeof(*after)) == 0,
		   "a field of IndexOptInfo");
}

/* Returns a copy of each path's costs, since add_path() frees what it drops. */
static List *
copy_paths(List *paths)
{
	List *copies = NIL;
	ListCell *cell;

	foreach (cell, paths)
		copies = lappend(
			copies, memcpy(palloc(sizeof(Path)), lfirst(cell), sizeof(Path)));
	return copies;
}

/* Returns whether each old path is still there, or one that is as cheap. */
static bool
loses_none(List *old_paths, List *paths)
{
	ListCell *old;
	ListCell *cell;

	foreach (old, old_paths)
	{
		Path *gone = lfirst(old);
		bool is_matched = false;

		foreach (cell, paths)
		{
			Path *path = lfirst(cell);

			is_matched |= path->total_cost <= gone->total_cost * COST_FUZZ ||
						  has_fewer_disabled_nodes(path, gone);
		}
		if (!is_matched)
			return false;
	}
	return true;
}

/* A path's clauses must all be the query's own. */
static void
check_parameters(const RelOptInfo *rel)
{
	ListCell *info;
	ListCell *cell;

	foreach (info, rel->ppilist)
	{
		const ParamPathInfo *parameters = lfirst(info);

#if PG_VERSION_NUM >= 160000
		expect(bms_num_members(parameters->ppi_serials) <=
				   list_length(parameters->ppi_clauses),
			   "ppi_serials");
#endif
		foreach (cell, parameters->ppi_clauses)
		{
			const RestrictInfo *clause = lfirst(cell);

			expect(clause->parent_ec != NULL || clause->left_ec != NULL ||
					   list_member_ptr(rel->joininfo, clause),
				   "ppi_clauses");
		}
	}
}

static void
on_pathlist(PlannerInfo *root, RelOptInfo *rel, Index rti, RangeTblEntry *rte)
{
	RelOptInfo before;
	List *paths = copy_paths(rel->pathlist);
	List *partial_paths = copy_paths(rel->partial_pathlist);
	List *indexes = NIL;
	ListCell *copy;
	ListCell *index;

	memcpy(&before, rel, sizeof(before));
	foreach (index, rel->indexlist)
		indexes = lappend(indexes, copy_index(lfirst(index)));

	previous_hook(root, rel, rti, rte);

	expect(loses_none(paths, rel->pathlist), "pathlist");
	expect(loses_none(partial_paths, rel->partial_pathlist),
		   "partial_pathlist");
	if (!rte->inh)
		check_parameters(rel);

	/* Our hook is meant to change these. */
	before.pathlist = rel->pathlist;
	before.partial_pathlist = rel->partial_pathlist;
	before.ppilist = rel->ppilist;
	before.rows = rel->rows;
	before.baserestrictinfo = rel->baserestrictinfo;
	before.baserestrictcost = rel->baserestrictcost;
	expect(memcmp((char *) &before, (char *) rel, sizeof(before)) == 0,
		   "a field of RelOptInfo");

	forboth (copy, indexes, index, rel->indexlist)
		check_index(lfirst(copy), lfirst(index));
}

static void
on_join(PlannerInfo *root, RelOptInfo *join, RelOptInfo *outer,
		RelOptInfo *inner, JoinType type, JoinPathExtraData *extra)
{
	List *items = root->glob->invalItems;

	expect(items == NIL ||
			   GetMemoryChunkContext(llast(items)) == root->planner_cxt,
		   "the memory context of a dependency");
}

void
_PG_init(void)
{
	previous_hook = set_rel_pathlist_hook;
	set_rel_pathlist_hook = on_pathlist;
	set_join_pathlist_hook = on_join;
}
