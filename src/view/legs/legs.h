// What a walker's legs remember.
#ifndef TR_LEGS_H
#define TR_LEGS_H

#include "view/support.h"
#include "walker/foothold.h"

#include <tread/legs.h>

enum {
    FOOT_LOOSE, // it goes with the hull, and reaches for the ground
    FOOT_SWINGING,
    FOOT_PLANTED
};

// The position is from the drawn origin, in the world's axes, so one that is still in the world at
// two ticks is still between them.
typedef struct near_pose {
    vec3 position;
    quat rotation;
} near_pose;

typedef struct walker_foot {
    support ground;
    dvec3 place; // of its sole, before a swing's arc is added
    quat rotation;
    near_pose before, after; // as drawn
    float lifted_at;         // how far through the swing of its set it left the ground
    float swing;             // from 0 there to 1
    float climb;             // m that its goal is still above it, smoothed
    uint32_t mode, material;
    tread_bool landed;
} walker_foot;

typedef struct legs_memory {
    tread_id entity;
    uint32_t cuts; // the track's, when last seen
    uint32_t count;
    tread_leg_pair pairs[TREAD_MAX_LEG_PAIRS];
    float ankle_height;
    gait_clock clock;
    flat_motion motion;      // of a proxy over its ground, smoothed
    float vigour;            // of its steps, from 0 to 1
    near_pose before, after; // of the hull
    walker_foot feet[TREAD_MAX_LEGS];
} legs_memory;

// What one tick knows.
typedef struct leg_tick {
    treading walker; // as drawn
    vec3 moved;      // by its origin in this tick
    float seconds;
    bool grounded;
} leg_tick;

// Puts a foot where it stands at rest.
void tr_foot_reset(legs_memory *legs, const leg_tick *now, uint32_t leg);
void tr_foot_advance(legs_memory *legs, const leg_tick *now, uint32_t leg);

#endif
