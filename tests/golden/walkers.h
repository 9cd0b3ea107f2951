// The walkers of the pile-up.
#ifndef GOLDEN_WALKERS_H
#define GOLDEN_WALKERS_H

#include "script.h"

enum {
    WALKER_COUNT = 6
};

typedef struct walkers_memory {
    tread_id members[WALKER_COUNT];
    uint32_t footfalls, landings, hits, ticks_anchored, ticks_blocked;
} walkers_memory;

void build_walkers(tread_world *world, walkers_memory *memory);
// Before and after each tick.
void steer_walkers(tread_world *world, const walkers_memory *memory, float zero);
void watch_walkers(const tread_world *world, walkers_memory *memory);
void verify_walkers(const walkers_memory *memory);

#endif
