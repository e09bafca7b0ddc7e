/*
 * named_segment.c
 *	  A stand-in for GetNamedDSMSegment(), which came with PostgreSQL 17.
 *
 * A library that is not preloaded has no place in the main shared memory, so
 * the handle of a pinned dynamic segment is published in a file.  The file is
 * in pg_dynshmem, which base backups and pg_rewind leave out.
 *
 * A restart or a crash destroys the segment but leaves the file, whose handle
 * may later be given to an unrelated segment.  So the file and the segment
 * both hold a random token, and a segment without that token is not ours.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "pg/state/named_segment.h"

#if !HAVE_DSM_REGISTRY

#include <fcntl.h>
#include <unistd.h>

#include "storage/dsm.h"
#include "storage/fd.h"
#include "storage/lwlock.h"

#include "pg/errors.h"

/* The file's contents. */
typedef struct Notice
{
	dsm_handle handle;
	uint8 token[16];
} Notice;

/*
 * The segment starts with a copy of the notice.  The caller's data follows at
 * a multiple of 8 bytes, because it may hold a 64-bit atomic.  MAXALIGN()
 * would give only 4 on 32-bit x86.
 */
#define HEADER_SIZE 24

StaticAssertDecl(HEADER_SIZE >= sizeof(Notice) && HEADER_SIZE % 8 == 0,
				 "the header must hold a notice and keep 8-byte alignment");

/*
 * Opens the file, which is created empty if it is missing.  After an error, the
 * transaction's abort closes it.
 *
 * On Windows this library may have another C runtime than the server, and then
 * shares neither its errno nor its open files.  So only the server's functions
 * may touch the file, and nothing here may depend on the value of errno.
 */
static int
open_notice(const char *path)
{
	return OpenTransientFile(path, O_RDWR | O_CREAT | PG_BINARY);
}

/*
 * Returns false if the file is empty or incomplete.  Any other failure is an
 * error, since the caller would otherwise create a second segment.
 */
static bool
read_notice(const char *path, Notice *notice)
{
	int file = open_notice(path);
	ssize_t length =
		file < 0 ? -1 : pg_pread(file, notice, sizeof(*notice), 0);

	if (length < 0 || CloseTransientFile(file) != 0)
		ereport(ERROR, errcode_for_file_access(),
				errmsg("could not read file \"%s\": %m", path));
	return length == sizeof(*notice);
}

static void
write_notice(const char *path, const Notice *notice)
{
	int file = open_notice(path);
	ssize_t length =
		file < 0 ? -1 : pg_pwrite(file, notice, sizeof(*notice), 0);

	if (length < 0 || CloseTransientFile(file) != 0)
		ereport(ERROR, errcode_for_file_access(),
				errmsg("could not write file \"%s\": %m", path));
	if (length != sizeof(*notice))
		ereport(
			ERROR, errcode(ERRCODE_DISK_FULL),
			errmsg("could not write file \"%s\": wrote only %d of %zu bytes",
				   path, (int) length, sizeof(*notice)));
}

/* Attaches to the published segment, or returns NULL if there is none. */
static dsm_segment *
attach_published(const char *path, size_t size)
{
	Notice notice;
	dsm_segment *segment;

	/*
	 * This backend has not attached to our segment yet.  So if it has the
	 * handle mapped, the handle now belongs to something else.
	 */
	if (!read_notice(path, &notice) || dsm_find_mapping(notice.handle) != NULL)
		return NULL;

	segment = dsm_attach(notice.handle);
	if (segment != NULL &&
		(dsm_segment_map_length(segment) < HEADER_SIZE + size ||
		 memcmp(dsm_segment_address(segment), &notice, sizeof(notice)) != 0))
	{
		dsm_detach(segment);
		return NULL;
	}
	return segment;
}

/* The segment is pinned last, so that any earlier error destroys it. */
static dsm_segment *
create_and_publish(const char *path, size_t size, void (*initialize)(void *))
{
	dsm_segment *segment = dsm_create(HEADER_SIZE + size, 0);
	Notice *notice = dsm_segment_address(segment);

	notice->handle = dsm_segment_handle(segment);
	if (!pg_strong_random(notice->token, sizeof(notice->token)))
		report_generator_failure("ulid", GEN_NO_ENTROPY);
	initialize((char *) notice + HEADER_SIZE);
	write_notice(path, notice);
	dsm_pin_segment(segment);
	return segment;
}

void *
attach_named_segment(const char *name, size_t size,
					 void (*initialize)(void *address))
{
	char path[MAXPGPATH];
	dsm_segment *segment;

	snprintf(path, sizeof(path), PG_DYNSHMEM_DIR "/%s.handle", name);

	/* After an error, the transaction's abort releases the lock. */
	LWLockAcquire(AddinShmemInitLock, LW_EXCLUSIVE);
	segment = attach_published(path, size);
	if (segment == NULL)
		segment = create_and_publish(path, size, initialize);
	dsm_pin_mapping(segment);
	LWLockRelease(AddinShmemInitLock);

	return (char *) dsm_segment_address(segment) + HEADER_SIZE;
}

#endif /* !HAVE_DSM_REGISTRY */
