// Keeps the ids with the lowest slots, of any number in any order, in the caller's own array.
#ifndef TR_LOWEST_IDS_H
#define TR_LOWEST_IDS_H

#include "world/rows.h"

typedef struct lowest_ids {
    tread_id *ids;
    size_t capacity;
    size_t count; // of all that were offered
} lowest_ids;

void tr_lowest_offer(lowest_ids *list, tread_id id);
// After the last offer.
void tr_lowest_sort(const lowest_ids *list);

#endif
