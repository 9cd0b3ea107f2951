// Eight walkers with one tuning, during a tick.
#ifndef TR_WALKER_BLOCK_H
#define TR_WALKER_BLOCK_H

#include "walker/control.h"

// The ground under a strut, as a plane. Vectors are in the world's axes.
typedef struct strut_block {
    vec3_block normal, ground_velocity;
    float height[LANE_COUNT]; // of the centre of mass above it, as it lay when the tick began
    float lift[LANE_COUNT];   // m/s² that the strut gives along the normal
    uint32_t on_body;         // one bit for each lane whose ground can be pushed
} strut_block;

// A velocity seen from above in x and z, with the spin about the hull's own Y in y.
typedef vec3_block flat_block;

typedef struct walker_block {
    const tread_walker_tuning *tuning;
    decays keep;
    uint32_t on_body; // of any strut
    strut_block struts[STRUT_COUNT];
    float sag[LANE_COUNT];   // the compression at which it stands, less its crouch
    float grips[LANE_COUNT]; // 1 if the legs can drive it, else 0
    float hold[LANE_COUNT];  // m/s² of push that the anchor takes
    vec3_block slope, balance;
    flat_block asked;        // in the last substep
    flat_block next, change; // what to ask before this substep's change, and that change
    footing footings[LANE_COUNT][STRUT_COUNT];
} walker_block;

// The bits of a member's news.
enum {
    WALKER_LANDED = 1 << 0,
    WALKER_STEPPED = 1 << 1,
    WALKER_ON_BODY = 1 << 2
};

typedef void walker_substep_kernel(const batch *walkers);
DECLARE_KERNEL(walker_substep_kernel, tr_walker_solve);

void tr_walker_prepare(const batch *walkers);
void tr_walker_finish(const batch *walkers);
void tr_walker_report(const tick *now, const member *self);

// Gives the bodies under the struts their reaction to the struts' lift, and to a change of velocity
// that the drive has made.
void tr_walker_push_ground(const batch *walkers, const vec3_block *driven);

#endif
