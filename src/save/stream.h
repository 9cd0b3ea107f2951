// Writing and reading the numbers and texts of a saved file. A failure sticks, so callers check
// once, at the end.
#ifndef TR_STREAM_H
#define TR_STREAM_H

#include "base/platform.h"

#include <tread/base.h>

typedef struct writer {
    tread_allocator allocator;
    unsigned char *bytes;
    size_t size, capacity;
    bool failed; // for want of memory
} writer;

// Adds `size` bytes for the caller to fill. NULL on failure.
void *tr_put_space(writer *to, uint64_t size);
void tr_put_bytes(writer *to, const void *bytes, uint64_t size);
// Seven bits to a byte, the lowest first; the top bit says that more follow.
void tr_put_number(writer *to, uint64_t number);
// Its length, and then its bytes.
void tr_put_text(writer *to, const char *text);

typedef struct reader {
    const unsigned char *next, *end;
    bool failed; // it ran out, or met something impossible; then it gives zeros
} reader;

ALWAYS_INLINE size_t bytes_left(const reader *from)
{
    return (size_t)(from->end - from->next);
}

void tr_give_up(reader *from);
// NULL on failure.
const unsigned char *tr_take_bytes(reader *from, uint64_t size);
void tr_take_into(reader *from, void *to, size_t size);
uint64_t tr_take_number(reader *from);
// Fails if it is more than `most`.
uint32_t tr_take_count(reader *from, uint64_t most);
// Fails unless it fits, with its terminating zero.
void tr_take_text(reader *from, char *text, size_t capacity);

#endif
