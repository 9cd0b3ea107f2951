// Public structs, which a caller built against another release may have shorter or longer.
#ifndef TR_IO_SIZED_H
#define TR_IO_SIZED_H

#include <stdint.h>
#include <string.h>

// What `from` lacks is zeroed. `to` may be NULL.
static inline void tr_sized_copy_out(void *to, size_t to_size, const void *from, size_t from_size)
{
    if (to != NULL) {
        memset(to, 0, to_size);
        memcpy(to, from, to_size < from_size ? to_size : from_size);
    }
}

// Lays a struct that starts with its size over defaults. `from` may be NULL.
static inline void tr_sized_copy_in(void *defaults, size_t size, const void *from)
{
    if (from != NULL) {
        uint32_t given = *(const uint32_t *)from;
        memcpy(defaults, from, given < size ? given : size);
    }
}

#endif
