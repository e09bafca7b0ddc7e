/*
 * target.c
 *	  The libFuzzer target, built once for each parser: -DAGREES=agrees_ulid.
 */
#include <stdlib.h>

#include "model/model.h"

extern int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!AGREES((const char *) data, size))
		abort();
	return 0;
}
