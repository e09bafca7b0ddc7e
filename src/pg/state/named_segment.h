/*
 * named_segment.h
 *	  A stand-in for GetNamedDSMSegment(), which came with PostgreSQL 17.
 */
#ifndef PG_NAMED_SEGMENT_H
#define PG_NAMED_SEGMENT_H

/*
 * Maps the server's one segment of this name for the rest of the session,
 * creating it if need be.  Call it once in a backend.
 */
extern void *attach_named_segment(const char *name, size_t size,
								  void (*initialize)(void *address));

#endif /* PG_NAMED_SEGMENT_H */
