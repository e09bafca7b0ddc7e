/*
 * shared_state.c
 *	  Creates the generators' shared state, or attaches to it.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "miscadmin.h"
#if HAVE_DSM_REGISTRY
#include "storage/dsm_registry.h"
#endif

#include "pg/state/named_segment.h"
#include "pg/state/shared_state.h"

#define SEGMENT_NAME "ulid"

static void
initialize(void *address DSM_CALLBACK_ARGUMENT(void *unused))
{
	SharedState *shared = address;

	memset(shared, 0, sizeof(*shared));
	pg_atomic_init_u64(&shared->flake, 0);
	SpinLockInit(&shared->ulid_lock);
}

static SharedState *
attach(void)
{
#if HAVE_DSM_REGISTRY
	bool found;

	return GetNamedDSMSegment(SEGMENT_NAME, sizeof(SharedState), initialize,
							  &found DSM_CALLBACK_ARGUMENT(NULL));
#else
	static SharedState alone;

	/* Single-user mode has nobody to share with, and no dynamic segments. */
	if (!IsPostmasterEnvironment)
	{
		initialize(&alone);
		return &alone;
	}
	return attach_named_segment(SEGMENT_NAME, sizeof(SharedState), initialize);
#endif
}

SharedState *
shared_state(void)
{
	static SharedState *shared = NULL;

	if (unlikely(shared == NULL))
		shared = attach();
	return shared;
}
