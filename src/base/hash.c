#include "base/hash.h"

#include <string.h>

uint64_t tr_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9u;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebu;
    return value ^ (value >> 31);
}

// One to one in each argument, which is what makes a changed word certain to show.
static uint64_t absorb(uint64_t chain, const unsigned char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    chain = (chain ^ word) * HASH_STEP;
    return chain ^ (chain >> 29);
}

uint64_t tr_hash(uint64_t seed, const void *bytes, size_t size)
{
    // Four independent chains keep the multiplier busy.
    uint64_t chains[4] = {1, 2, 3, 4};
    const unsigned char *next = bytes;
    size_t left = size;
    for (; left >= sizeof chains; left -= sizeof chains, next += sizeof chains) {
        chains[0] = absorb(chains[0], next);
        chains[1] = absorb(chains[1], next + 8);
        chains[2] = absorb(chains[2], next + 16);
        chains[3] = absorb(chains[3], next + 24);
    }
    unsigned char tail[sizeof chains] = {0};
    if (left > 0) {
        memcpy(tail, next, left);
    }
    uint64_t hash = tr_mix(seed + HASH_STEP) ^ size;
    for (size_t i = 0; i < 4; i++) {
        hash = tr_mix(hash ^ absorb(chains[i], tail + 8 * i));
    }
    return hash;
}
