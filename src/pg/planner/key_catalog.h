/*
 * key_catalog.h
 *	  Finds the operators and functions that bounds on an id are built from.
 */
#ifndef PG_PLANNER_KEY_CATALOG_H
#define PG_PLANNER_KEY_CATALOG_H

#include "pg/planner/functions.h"

/* A type's default B-tree operators and their functions, by strategy. */
typedef struct Comparisons
{
	Oid type;
	Oid family;
	Oid operators[BTMaxStrategyNumber + 1];
	Oid functions[BTMaxStrategyNumber + 1];
} Comparisons;

typedef struct KeyCatalog
{
	Comparisons own;
	Comparisons uuid;
	Comparisons time; /* its family has timestamp and date too */
	Oid timestamptz_bound;
	Oid timestamp_bound;
	Oid date_bound;
	Oid prefix_bound; /* only for ulid */
} KeyCatalog;

/*
 * Returns the objects for a type in the schema of our function "sibling", or
 * NULL if they are not there.  The result belongs to a cache.
 */
extern const KeyCatalog *key_catalog(const KeyType *type, Oid sibling);

#endif /* PG_PLANNER_KEY_CATALOG_H */
