// Asking for the level round many bodies at once, before each of them searches it. No result
// depends on this.
#ifndef TR_PREFETCH_H
#define TR_PREFETCH_H

#include "world/world.h"

typedef struct level_prefetch {
    uint32_t count;
    piece_area areas[MOST_AREAS];
} level_prefetch;

// What fewer bodies than this touch stays in the cache from tick to tick.
ALWAYS_INLINE bool prefetch_pays(const tread_world *world)
{
    const uint32_t many_bodies = 256;
    return world->tables[TABLE_BODIES].count >= many_bodies;
}

// Notes the level in a body's box.
void tr_prefetch_note(const tread_world *world, uint32_t slot_index, level_prefetch *wanted);
void tr_prefetch_noted(const tread_world *world, level_prefetch *wanted);

#endif
