// The piloted bodies of the pile-up.
#ifndef GOLDEN_PILOTS_H
#define GOLDEN_PILOTS_H

#include "script.h"

enum {
    PILOT_COUNT = 10 // each preset of vehicle, walker and character
};

typedef struct pilots_memory {
    tread_id members[PILOT_COUNT];
    uint32_t points_reached, arrivals, stalls;
} pilots_memory;

void build_pilots(tread_world *world, pilots_memory *memory);
// Before and after each tick.
void steer_pilots(tread_world *world, const pilots_memory *memory);
void watch_pilots(const tread_world *world, pilots_memory *memory);
void verify_pilots(const pilots_memory *memory);

#endif
