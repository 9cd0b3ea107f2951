// A character for each way of climbing, in a corner of the pile-up.
#ifndef GOLDEN_CLIMBERS_H
#define GOLDEN_CLIMBERS_H

#include "script.h"

enum {
    CLIMBERS = 8
};

typedef struct climbers_memory {
    tread_id members[CLIMBERS], rope;
    uint32_t modes; // a bit for each that has been seen
} climbers_memory;

void build_climbers(tread_world *world, climbers_memory *memory);
void steer_climbers(tread_world *world, climbers_memory *memory, float zero);
void verify_climbers(const tread_world *world, const climbers_memory *memory);

#endif
