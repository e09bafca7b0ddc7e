/*
 * shared_state.h
 *	  All that the generators share between the processes of one server.
 */
#ifndef PG_SHARED_STATE_H
#define PG_SHARED_STATE_H

#include "port/atomics.h"
#include "storage/spin.h"

#include "core/ulid_gen.h"

/*
 * An updated library can meet its predecessor in a running server, and both
 * must advance the same sequences.  So neither this layout nor the name and
 * size of its segment may change.
 */
typedef struct SharedState
{
	pg_atomic_uint64 flake; /* the state of flake_advance() */
	slock_t ulid_lock;		/* protects "ulid" */
	UlidSequence ulid;
} SharedState;

/* Attaches on a backend's first call, and creates on the server's first. */
extern SharedState *shared_state(void);

#endif /* PG_SHARED_STATE_H */
