// The fight in the pile-up.
#ifndef GOLDEN_FIGHT_H
#define GOLDEN_FIGHT_H

#include "script.h"

enum {
    GUNNERS = 3
};

typedef struct fight_memory {
    tread_id guns[GUNNERS];
    tread_id driver, carrier;
    uint32_t harms[TREAD_SOURCE_FALL + 1]; // by source
    uint32_t parts_lost, wrecks;
} fight_memory;

// Gives health to the vehicles, and guns to the first few.
void build_fight(tread_world *world, fight_memory *memory, const tread_id *vehicles,
                 uint32_t count);
// Before and after each tick.
void steer_fight(tread_world *world, const fight_memory *memory);
void watch_fight(const tread_world *world, fight_memory *memory);
void verify_fight(const fight_memory *memory);

#endif
