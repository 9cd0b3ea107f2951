// A fast 64-bit hash that is the same on every platform. It finds accidents, not attacks.
#ifndef TR_HASH_H
#define TR_HASH_H

#include <stddef.h>
#include <stdint.h>

// Chain calls by passing one's result as the next one's seed. A change within any one aligned
// 8-byte word always changes the result.
uint64_t tr_hash(uint64_t seed, const void *bytes, size_t size);

// Scrambles a number, one to one. Fed a counter, it is a random generator (SplitMix64's finaliser).
uint64_t tr_mix(uint64_t value);

// The odd number nearest 2^64 over the golden ratio: the step for such a counter.
#define HASH_STEP 0x9e3779b97f4a7c15u

#endif
