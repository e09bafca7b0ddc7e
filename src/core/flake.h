/*
 * flake.h
 *	  The Ulid-Flake layout: a zero bit, 43 bits of milliseconds since an
 *	  epoch, and a 20-bit tail.
 *
 * The tail is all random in the plain layout.  In the scalable layout it is 15
 * random bits and then a 5-bit node number.
 */
#ifndef CORE_FLAKE_H
#define CORE_FLAKE_H

#include "core/id128.h"

#define FLAKE_TAIL_BITS 20
#define FLAKE_NODE_BITS 5
#define FLAKE_MAX_MS ((int64_t) LOW_BITS(43))
#define FLAKE_MAX_TAIL ((uint32_t) LOW_BITS(FLAKE_TAIL_BITS))
#define FLAKE_MAX_NODE ((int) LOW_BITS(FLAKE_NODE_BITS))

/* In place of a node number, this selects the plain layout. */
#define FLAKE_NO_NODE (-1)

/* 2024-01-01 00:00 UTC, in Unix milliseconds. */
#define FLAKE_DEFAULT_EPOCH_MS INT64_C(1704067200000)

static inline uint64_t
flake_make(int64_t ms, uint32_t tail)
{
	return (uint64_t) ms << FLAKE_TAIL_BITS | tail;
}

static inline int64_t
flake_ms(uint64_t flake)
{
	return (int64_t) (flake >> FLAKE_TAIL_BITS);
}

static inline uint32_t
flake_tail(uint64_t flake)
{
	return (uint32_t) flake & FLAKE_MAX_TAIL;
}

static inline int
flake_node(uint64_t flake)
{
	return (int) (flake & FLAKE_MAX_NODE);
}

static inline uint32_t
flake_randomness(uint64_t flake, bool scalable)
{
	return flake_tail(flake) >> (scalable ? FLAKE_NODE_BITS : 0);
}

static inline uint32_t
flake_max_randomness(bool scalable)
{
	return flake_randomness(FLAKE_MAX_TAIL, scalable);
}

/* "randomness" must fit the layout that "node" selects. */
static inline uint32_t
flake_make_tail(uint32_t randomness, int node)
{
	if (node == FLAKE_NO_NODE)
		return randomness;
	return randomness << FLAKE_NODE_BITS | (uint32_t) node;
}

#endif /* CORE_FLAKE_H */
