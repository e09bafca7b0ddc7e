/*
 * hog_segments.c
 *	  Holds every free slot for dynamic shared memory for one transaction.
 */
#include "postgres.h"

#include "fmgr.h"
#include "storage/dsm.h"
#include "utils/resowner.h"

PG_MODULE_MAGIC;

PG_FUNCTION_INFO_V1(hog_segments);

Datum
hog_segments(PG_FUNCTION_ARGS)
{
	ResourceOwner owner = CurrentResourceOwner;
	int count = 0;

	CurrentResourceOwner = TopTransactionResourceOwner;
	while (dsm_create(1, DSM_CREATE_NULL_IF_MAXSEGMENTS) != NULL)
		count++;
	CurrentResourceOwner = owner;
	PG_RETURN_INT32(count);
}
