// A hash table from numbers to numbers, for what comes and goes by the hundred thousand.
#ifndef TR_DIS_INDEX_H
#define TR_DIS_INDEX_H

#include <tread/base.h>

// Empty when zeroed. Its owner frees `cells`.
typedef struct number_index {
    struct index_cell *cells;
    size_t count, capacity;
    uint64_t salt;
} number_index;

// 0 when the key is missing.
uint32_t tr_index_get(const number_index *index, uint64_t key);
// Makes sure that one more key fits.
tread_status tr_index_make_room(number_index *index, tread_error *error);
// A value of 0 removes the key. A new key needs room.
void tr_index_put(number_index *index, uint64_t key, uint32_t value);

#endif
