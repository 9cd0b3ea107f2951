// One walker, while it decides how to move in a tick.
#ifndef TR_WALKER_CONTROL_H
#define TR_WALKER_CONTROL_H

#include "dynamics/probe.h"
#include "walker/walker.h"

// What is left of a gap after some time. Walkers with one tuning share these.
typedef struct decays {
    float blocked, turn;       // in a tick
    float shove, gyro, assist; // in a substep
} decays;

// What its struts stand on, taken together. Vectors are in the world's axes.
typedef struct underfoot {
    tread_id ground;   // 0 if no strut has any
    flat_motion carry; // of that ground
    float lift;        // m/s at which it rises
    vec3 point;        // the mean of the struts', from the centre of mass
    vec3 normal;       // likewise
    vec3 balance;      // how far it moves its feet to be over them, in its own axes
    bool grips;        // the legs can drive it
} underfoot;

typedef struct control {
    const group *bodies;
    mover *moving;
    walker *state;
    const tread_walker_tuning *tuning;
    const walker_model *model;
    const decays *keep;
    float seconds;
    float heading;
    vec3 back; // level, and opposite to the heading
    underfoot under;
    flat_motion real; // how it moves over its ground, in the world's axes
} control;

// Between the world's axes and those of a level body whose +Z is `back`.
ALWAYS_INLINE vec3 to_world(vec3 back, vec3 own)
{
    return (vec3){own.x * back.z + own.z * back.x, 0, own.z * back.z - own.x * back.x};
}

ALWAYS_INLINE vec3 to_own(vec3 back, vec3 v)
{
    return (vec3){v.x * back.z - v.z * back.x, 0, v.z * back.z + v.x * back.x};
}

// How the hull is asked to move: when the last tick ended, and when this one starts and ends.
typedef struct intent {
    flat_motion last, start, end;
} intent;

// Runs all of the stages below.
intent tr_walker_decide(control *self, footing *footings);

// Probes with each strut, and fills in `under`. A strut's footing has its true velocity only on
// ground that can carry the walker.
void tr_walker_feel_ground(control *self, footing *footings);
void tr_walker_find_slope(const control *self);

// Makes the command what really happens, so that taking hold again does not jerk it.
void tr_walker_let_go(const control *self);
void tr_walker_drive(const control *self);
void tr_walker_turn(const control *self);

void tr_walker_follow_park_request(const control *self);
// Whether the anchor resists a push now.
bool tr_walker_is_braced(const control *self);
// How it must move to get back to its anchor.
flat_motion tr_walker_hold_anchor(const control *self);

#endif
