// Memory from the user's allocator, aligned to a cache line.
#ifndef TR_MEMORY_H
#define TR_MEMORY_H

#include "base/platform.h"

#include <tread/base.h>

#define CACHE_LINE 64

// A copy of the user's allocator, or malloc and free for NULL.
tread_allocator tr_allocator(const tread_allocator *given);

// NULL when out of memory. Sizes are 64-bit so that a product cannot wrap on a 32-bit target.
void *tr_allocate(const tread_allocator *allocator, uint64_t size);
void *tr_allocate_zeroed(const tread_allocator *allocator, uint64_t size);

// Each block remembers its allocator. NULL is ignored.
void tr_release(void *memory);

// Moves the first `used` bytes of `memory`, which may be NULL, to a new block. On failure it
// returns NULL and the old block stays.
void *tr_reallocate(const tread_allocator *allocator, void *memory, uint64_t used, uint64_t size);

// The capacity to grow to: doubling, so that many small additions cost little.
uint32_t tr_grown_capacity(uint32_t capacity, uint32_t needed);

// Cuts arrays out of one block. Run the same cuts twice: with no block, to measure it, then for
// real.
typedef struct carver {
    unsigned char *block;
    uint64_t used;
} carver;

// NULL while measuring.
void *tr_carve(carver *from, uint64_t count, uint64_t size);

#define CARVE(from, count, type) ((type *)tr_carve((from), (count), sizeof(type)))

// Gives a caller as much of a struct as its own build has room for, and zeroes what it has beyond.
void tr_copy_out(void *to, size_t to_size, const void *from, size_t from_size);

// The same for a growable struct, whose first word gets the caller's size.
void tr_copy_out_growable(void *to, size_t to_size, const void *from, size_t from_size);

// Lays a caller's growable struct over defaults, as far as its size word says that it reaches.
tread_status tr_copy_in(void *defaults, size_t size, const void *from, tread_error *error);

#endif
