// A hash table from bytes to numbers.
#ifndef TR_TEXT_LOOKUP_H
#define TR_TEXT_LOOKUP_H

#include <tread/base.h>

// Empty when zeroed.
typedef struct lookup {
    struct json_t *table;
} lookup;

// 0 when the key is missing.
uint64_t tr_lookup_get(const lookup *table, const void *key, size_t size);
tread_status tr_lookup_put(lookup *table, const void *key, size_t size, uint64_t value,
                           tread_error *error);
void tr_lookup_free(lookup *table);

#endif
