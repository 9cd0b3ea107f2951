// The characters of the pile-up.
#ifndef GOLDEN_CROWD_H
#define GOLDEN_CROWD_H

#include "script.h"

enum {
    CROWD_SIZE = 72 // enough for two threads to share
};

typedef struct crowd_memory {
    tread_id members[CROWD_SIZE];
    uint32_t events[TREAD_EVENT_STUCK + 1]; // theirs, by type
    uint32_t vehicle_hits, ticks_riding;
} crowd_memory;

void build_crowd(tread_world *world, crowd_memory *memory);
// Before and after each tick.
void steer_crowd(tread_world *world, const crowd_memory *memory, float zero);
void watch_crowd(const tread_world *world, crowd_memory *memory);
void verify_crowd(const crowd_memory *memory);

#endif
