/*
 * uuid_version.h
 *	  Reads the variant and the version of a UUID (RFC 9562, section 4).
 */
#ifndef CORE_UUID_VERSION_H
#define CORE_UUID_VERSION_H

#include "core/id128.h"

static inline bool
uuid_has_rfc_variant(Id128 uuid)
{
	return uuid.lo >> 62 == 2;
}

/* Only UUIDs of the RFC's variant have a version. */
static inline int
uuid_version(Id128 uuid)
{
	return (int) (uuid.hi >> 12 & 15);
}

#endif /* CORE_UUID_VERSION_H */
