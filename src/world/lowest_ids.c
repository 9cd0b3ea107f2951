// The array is a heap, with the highest slot on top.
#include "world/lowest_ids.h"

// Puts an id in place of the top one.
static void sink(tread_id *heap, size_t size, tread_id id)
{
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < size; place = child) {
        child += child + 1 < size && id_slot(heap[child + 1]) > id_slot(heap[child]);
        if (id_slot(heap[child]) < id_slot(id)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = id;
}

void tr_lowest_offer(lowest_ids *list, tread_id id)
{
    size_t place = list->count++;
    if (place < list->capacity) {
        for (; place > 0 && id_slot(list->ids[(place - 1) / 2]) < id_slot(id);
             place = (place - 1) / 2) {
            list->ids[place] = list->ids[(place - 1) / 2];
        }
        list->ids[place] = id;
    } else if (list->capacity > 0 && id_slot(id) < id_slot(list->ids[0])) {
        sink(list->ids, list->capacity, id);
    }
}

void tr_lowest_sort(const lowest_ids *list)
{
    for (size_t size = list->count < list->capacity ? list->count : list->capacity; size > 1;
         size--) {
        tread_id highest = list->ids[0];
        sink(list->ids, size - 1, list->ids[size - 1]);
        list->ids[size - 1] = highest;
    }
}
