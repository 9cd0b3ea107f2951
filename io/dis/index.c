// Open addressing with linear probing, at most half full.
#include "dis/index.h"

#include "error.h"

#include <stdlib.h>

typedef struct index_cell {
    uint64_t key;
    uint32_t value;
} index_cell;

static size_t home_of(const number_index *index, uint64_t key)
{
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t mixed = (key ^ index->salt) * golden;
    return (size_t)((mixed ^ mixed >> 32) * golden >> 32) & (index->capacity - 1);
}

// Where the key is, or would go.
static size_t find(const number_index *index, uint64_t key)
{
    size_t at = home_of(index, key);
    while (index->cells[at].value != 0 && index->cells[at].key != key) {
        at = (at + 1) & (index->capacity - 1);
    }
    return at;
}

uint32_t tr_index_get(const number_index *index, uint64_t key)
{
    return index->count > 0 ? index->cells[find(index, key)].value : 0;
}

tread_status tr_index_make_room(number_index *index, tread_error *error)
{
    if (index->count < index->capacity / 2) {
        return TREAD_OK;
    }
    number_index grown = {.count = index->count,
                          .capacity = index->capacity > 0 ? 2 * index->capacity : 64};
    grown.cells = calloc(grown.capacity, sizeof *grown.cells);
    if (grown.cells == NULL) {
        return tr_io_fail_memory(error);
    }
    // Keys come from the network, whose senders must not know which of them collide.
    grown.salt = (uintptr_t)grown.cells;
    for (size_t i = 0; i < index->capacity; i++) {
        if (index->cells[i].value != 0) {
            grown.cells[find(&grown, index->cells[i].key)] = index->cells[i];
        }
    }
    free(index->cells);
    *index = grown;
    return TREAD_OK;
}

// Moves back each later cell that a search would no longer reach.
static void close_gap(number_index *index, size_t gap)
{
    size_t mask = index->capacity - 1;
    for (size_t at = (gap + 1) & mask; index->cells[at].value != 0; at = (at + 1) & mask) {
        if (((at - home_of(index, index->cells[at].key)) & mask) >= ((at - gap) & mask)) {
            index->cells[gap] = index->cells[at];
            gap = at;
        }
    }
    index->cells[gap].value = 0;
}

void tr_index_put(number_index *index, uint64_t key, uint32_t value)
{
    if (index->capacity == 0) {
        return;
    }
    size_t at = find(index, key);
    bool was_there = index->cells[at].value != 0;
    if (value != 0) {
        index->cells[at] = (index_cell){key, value};
        index->count += !was_there;
    } else if (was_there) {
        close_gap(index, at);
        index->count--;
    }
}
