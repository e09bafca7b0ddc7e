/*
 * flake_node.h
 *	  Which node a server may put in its flakes.
 */
#ifndef PG_FLAKE_NODE_H
#define PG_FLAKE_NODE_H

#include "fmgr.h"

/* Defines the setting ulid.flake_node. */
extern void define_flake_node(void);

/* Returns that setting, or raises an error if it names no node. */
extern int configured_node(void);

/*
 * Raises an error on a Citus worker, unless "node" is the worker's own.  This
 * uses the caller's fn_extra.
 */
extern void check_worker_node(FmgrInfo *caller, int node);

#endif /* PG_FLAKE_NODE_H */
