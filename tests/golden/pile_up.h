// The scene that holds every kind of entity: pile_up_build.c sets it up and pile_up.c plays it.
#ifndef GOLDEN_PILE_UP_H
#define GOLDEN_PILE_UP_H

#include "climbers.h"
#include "crowd.h"
#include "fight.h"
#include "humans.h"
#include "pilots.h"
#include "walkers.h"

enum {
    VEHICLE_TUNINGS = 8, // each preset, with each kind of wheel
    PROP_TUNINGS = 6,
    RACERS = 3 * VEHICLE_TUNINGS,
    FIELD_SIDE = 15,
    FIELD_PROPS = FIELD_SIDE * FIELD_SIDE
};

// The rammer drives north into a wall here (m).
#define WALL_Z 40.0f

typedef struct pile_up_memory {
    tread_id vehicle_tunings[VEHICLE_TUNINGS], prop_tunings[PROP_TUNINGS];
    tread_id racers[RACERS];     // they drive at the centre
    tread_id field[FIELD_PROPS]; // they fall apart from each other, so threads can share them
    tread_id plaza, trigger, platform, rider, wall, rammer, proxy;
    tread_position rider_start;
    crowd_memory crowd;
    climbers_memory climbers;
    walkers_memory walkers;
    humans_memory humans;
    pilots_memory pilots;
    fight_memory fight;

    uint64_t digest;
    uint32_t crashed_tunings; // a bit for each one that has hit another vehicle
    uint32_t most_awake, wheels_on_plaza, query_hits;
    uint32_t entered, left, landed, pushed, wall_hits;
    uint32_t spawns, removals, impulses, tuning_changes, rollbacks;
} pile_up_memory;

void build_pile_up(tread_world *world);

#endif
