/*
 * pairs.h
 *	  Pairs quals with their bounds.
 */
#ifndef PG_PLANNER_PAIRS_H
#define PG_PLANNER_PAIRS_H

#include "pg/planner/derive.h"

/* A qual, and the RestrictInfos beside it that are its bounds. */
typedef struct Pair
{
	RestrictInfo *qual;
	List *bounds;
	IdTest test;  /* the first in the qual */
	List *others; /* this and the next two are as in a Derivation */
	bool is_lossy;
	bool has_hashed_list;
} Pair;

/*
 * Returns a Pair for each restriction in the list whose bounds are there.  This
 * does not test for volatile operands, so the result is only fit for estimates.
 */
extern List *find_pairs(PlannerInfo *root, List *quals);

/*
 * Adds the bounds that a relation's baserestrictinfo lacks, and returns a Pair
 * for each qual that has any.
 *
 * "replaces" says that pruning is over, and that the caller will keep only one
 * form of each exact pair.  If it is false, a qual gets no bounds unless it is
 * repeatable and is_pruning_safe() allows them.
 */
extern List *complete_pairs(PlannerInfo *root, RelOptInfo *rel, bool replaces);

/* Returns a Pair of a join clause and new bounds on the table's id, or NULL. */
extern Pair *pair_join_clause(PlannerInfo *root, RestrictInfo *clause,
							  Index relid);

/*
 * Returns whether a join clause comes from an equivalence class of more than
 * two members.  Core may then join by one member in an Append, and by another
 * in the scans below it.
 *
 * That matters for pruning at run time.  An Append prunes again only when a
 * parameter of its scans changes.  If it prunes by a parameter that no scan
 * uses, it keeps the partitions that it chose for the first outer row.
 */
extern bool has_other_forms(const RestrictInfo *clause);

#endif /* PG_PLANNER_PAIRS_H */
