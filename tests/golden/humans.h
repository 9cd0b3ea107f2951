// The humans of the pile-up.
#ifndef GOLDEN_HUMANS_H
#define GOLDEN_HUMANS_H

#include "script.h"

enum {
    HUMAN_COUNT = 36
};

typedef struct humans_memory {
    tread_id members[HUMAN_COUNT];
    uint32_t points_reached, stalls, strikes, entries;
} humans_memory;

void build_humans(tread_world *world, humans_memory *memory);
// Before and after each tick.
void steer_humans(tread_world *world, const humans_memory *memory, float zero);
void watch_humans(const tread_world *world, humans_memory *memory);
void verify_humans(const humans_memory *memory);

#endif
