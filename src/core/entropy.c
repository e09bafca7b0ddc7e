/*
 * entropy.c
 *	  The entropy pool's slow path.
 */
#include "core/entropy.h"

bool
entropy_refill(Entropy *pool)
{
	pool->left = 0;
	if (!pool->source(pool->bytes, sizeof(pool->bytes)))
		return false;
	pool->left = sizeof(pool->bytes);
	return true;
}
