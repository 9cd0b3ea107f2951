// An image: all the tables of a state, wherever their rows happen to lie.
#ifndef TR_IMAGE_H
#define TR_IMAGE_H

#include "world/world.h"

typedef struct image {
    const unsigned char *rows[TABLE_COUNT]; // aligned to 8 bytes
    uint32_t counts[TABLE_COUNT];
} image;

// 0 for a table that is not used.
uint32_t tr_row_size(uint32_t table_index);

ALWAYS_INLINE const void *image_row(const image *state, uint32_t table_index, uint32_t index)
{
    return state->rows[table_index] + (size_t)index * tr_row_size(table_index);
}

// It is good until the world changes.
image tr_image_of(const tread_world *world);

// The bytes of a snapshot: a header, and then the tables.
uint64_t tr_image_size(const image *state);
void tr_image_write(const image *state, void *bytes);
// Checks only the header and the size. `bytes` is aligned to 8.
tread_status tr_image_read(const void *bytes, size_t size, image *state, tread_error *error);

// Checks every field, and every reference between rows.
tread_status tr_image_check(const image *state, const tread_allocator *allocator,
                            tread_error *error);

// Finds the piece of each placement among `known`, and checks that it can serve. `found` has room
// for one for each placement.
tread_status tr_image_find_pieces(const image *state, tread_piece *const *known, size_t known_count,
                                  const tread_allocator *allocator, tread_piece **found,
                                  tread_error *error);

// The image is sound, and `pieces` has the piece of each of its placements.
tread_status tr_image_restore(tread_world *world, const image *state, tread_piece *const *pieces,
                              tread_error *error);

#endif
