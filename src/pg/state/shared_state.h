/*
 * shared_state.h
 *	  The state that the generators share between the processes of a server.
 *
 * None of this relies on a CPU's memory ordering (see README.barrier):
 *
 * - The state is initialized and found under an LWLock, so a backend cannot
 *   see it half made.
 * - "ulid" is read and written only under its spinlock.
 * - "flake" is one atomic word, and no other memory is published through it.
 *   A read may be stale, but an id is returned only after a successful
 *   compare-and-exchange on the value that was read.
 */
#ifndef PG_SHARED_STATE_H
#define PG_SHARED_STATE_H

#include "port/atomics.h"
#include "storage/spin.h"

#include "core/ulid_gen.h"

/*
 * After the library's file is replaced, a running server has backends with the
 * old code and with the new, and both must advance the same sequences.  So
 * neither this layout nor the name and size of its segment may change.
 */
typedef struct SharedState
{
	pg_atomic_uint64 flake; /* the state of flake_advance() */
	slock_t ulid_lock;		/* protects "ulid" */
	UlidSequence ulid;
} SharedState;

/*
 * Returns the state.  A backend's first call attaches to it, and the server's
 * first call creates it.
 */
extern SharedState *shared_state(void);

#endif /* PG_SHARED_STATE_H */
