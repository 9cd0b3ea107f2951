// Finds the pieces that a state names by hash.
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "save/image.h"

// Sorted keys, each with an index in its low half.
typedef struct lookup {
    uint64_t *keys;
    uint32_t count;
} lookup;

// The place of the first key whose high half is at least this.
static uint32_t first_at(lookup sorted, uint32_t high)
{
    uint32_t low = 0;
    for (uint32_t end = sorted.count; low < end;) {
        uint32_t middle = low + (end - low) / 2;
        bool is_before = key_high(sorted.keys[middle]) < high;
        low = is_before ? middle + 1 : low;
        end = is_before ? end : middle;
    }
    return low;
}

static tread_piece *find_piece(lookup sorted, tread_piece *const *known, uint64_t hash)
{
    for (uint32_t i = first_at(sorted, key_low(hash));
         i < sorted.count && key_high(sorted.keys[i]) == key_low(hash); i++) {
        if (known[key_low(sorted.keys[i])]->hash == hash) {
            return known[key_low(sorted.keys[i])];
        }
    }
    return NULL;
}

static tread_status match(const image *state, lookup pieces, lookup triggers,
                          tread_piece *const *known, tread_piece **found, tread_error *error)
{
    for (uint32_t i = 0; i < state->counts[TABLE_PLACEMENTS]; i++) {
        const placement *row = image_row(state, TABLE_PLACEMENTS, i);
        found[i] = find_piece(pieces, known, row->piece);
        if (found[i] == NULL) {
            return tr_fail(error, TREAD_NOT_FOUND, "the state needs the piece with hash %016llx",
                           (unsigned long long)row->piece);
        }
        uint32_t trigger = first_at(triggers, id_slot(row->id));
        if (found[i]->is_heightfield && trigger < triggers.count &&
            key_high(triggers.keys[trigger]) == id_slot(row->id)) {
            return tr_fail(error, TREAD_BAD_DATA,
                           "the state is damaged: a trigger is a heightfield");
        }
    }
    return TREAD_OK;
}

tread_status tr_image_find_pieces(const image *state, tread_piece *const *known, size_t known_count,
                                  const tread_allocator *allocator, tread_piece **found,
                                  tread_error *error)
{
    uint32_t trigger_count = state->counts[TABLE_TRIGGERS];
    uint64_t total = (uint64_t)known_count + trigger_count;
    uint64_t *keys =
        total < MAX_SLOTS * 4 ? tr_allocate(allocator, 2 * total * sizeof *keys) : NULL;
    if (keys == NULL) {
        return tr_fail_memory(error);
    }
    lookup triggers = {keys, trigger_count};
    for (uint32_t i = 0; i < trigger_count; i++) {
        keys[i] = sort_key(id_slot(((const mark *)image_row(state, TABLE_TRIGGERS, i))->id), i);
    }
    lookup pieces = {keys + trigger_count, 0};
    for (uint32_t i = 0; i < known_count; i++) {
        if (known[i] != NULL) {
            pieces.keys[pieces.count++] = sort_key(key_low(known[i]->hash), i);
        }
    }
    tr_sort(triggers.keys, keys + total, triggers.count);
    tr_sort(pieces.keys, keys + total, pieces.count);
    tread_status status = match(state, pieces, triggers, known, found, error);
    tr_release(keys);
    return status;
}
