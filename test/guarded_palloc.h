/*
 * guarded_palloc.h
 *	  Lets Valgrind see where our allocations end, on a server built without it.
 *
 * "make test-valgrind" puts this in front of each source file.  A stock server
 * rounds small chunks up and packs them into blocks, which hides an overrun.
 * A large chunk is a malloc() block of its own, so its tail can be fenced off
 * until it is freed.
 */
#include "postgres.h"

#include <valgrind/memcheck.h>

#include "utils/memutils.h"

#define GUARD_BYTES (ALLOCSET_SEPARATE_THRESHOLD + 1)

static inline void *
guard_tail(char *chunk, Size size)
{
	VALGRIND_MAKE_MEM_NOACCESS(chunk + size, GUARD_BYTES);
	return chunk;
}

static inline void *
guarded_palloc(Size size)
{
	return guard_tail(palloc(size + GUARD_BYTES), size);
}

#define palloc(size) guarded_palloc(size)
