// An array that grows at its end.
#ifndef TR_TEXT_ARRAY_H
#define TR_TEXT_ARRAY_H

#include <tread/base.h>

// Empty when zeroed. Its owner frees `items`.
typedef struct growing_array {
    void *items;
    size_t count, capacity;
} growing_array;

// Adds `count` items of `size` bytes each: copies of `items`, or zeros if that is NULL.
tread_status tr_array_append(growing_array *array, const void *items, size_t count, size_t size,
                             tread_error *error);

#endif
