#include "text/array.h"

#include "error.h"

#include <stdlib.h>
#include <string.h>

tread_status tr_array_append(growing_array *array, const void *items, size_t count, size_t size,
                             tread_error *error)
{
    if (count == 0) {
        return TREAD_OK;
    }
    if (count > array->capacity - array->count) {
        size_t capacity = array->capacity * 2 + count;
        void *grown = capacity <= SIZE_MAX / size ? realloc(array->items, capacity * size) : NULL;
        if (grown == NULL) {
            return tr_io_fail_memory(error);
        }
        array->items = grown;
        array->capacity = capacity;
    }
    char *end = (char *)array->items + array->count * size;
    if (items != NULL) {
        memcpy(end, items, count * size);
    } else {
        memset(end, 0, count * size);
    }
    array->count += count;
    return TREAD_OK;
}
