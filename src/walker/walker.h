// Walkers: their state, and the model that is cooked from their tuning.
#ifndef TR_WALKER_H
#define TR_WALKER_H

#include "world/command.h"

#include <tread/walker.h>

extern const kind_def tr_walker_kind;
extern const command_type tr_set_payload, tr_set_leg_health;
extern const preset tr_walker_presets[];
extern const tread_table tr_walker_tuning_table, tr_walker_tuning_rows, tr_walker_input_table,
    tr_walker_rows;

// The bounds of the state's fields.
#define MAX_PAYLOAD 1e9f     // kg
#define MAX_AIR_TIME 3600.0f // s
#define MAX_LEG_LOAD 1e12f   // N

// However many legs are drawn, it stands on one unseen strut at each corner of its stance.
enum {
    STRUT_COUNT = 4
};

// Velocity seen from above, and turning.
typedef struct flat_motion {
    vec3 velocity; // y is 0
    float turn;    // rad/s, clockwise
} flat_motion;

// The legs step in two sets, by turns.
typedef struct gait_clock {
    float progress; // of this step, from 0 to 1
    float strayed;  // m that its feet's places have moved since a foot last landed
    uint32_t set;   // whose turn it is
    tread_bool stepping;
} gait_clock;

typedef struct walker {
    tread_id id;
    tread_id ground;
    dvec3 anchor; // of its centre of mass, in the frame of its ground
    tread_walker_input input;
    vec3 anchor_back;    // opposite to its heading there, likewise
    flat_motion command; // of the legs, in its own frame: x is right and -z forward
    flat_motion carry;   // of the ground under it
    flat_motion asked;   // of the hull at the end of the last tick, all told
    vec3 slope;
    gait_clock gait;
    float crouch;
    float payload;
    float air_time;
    float load;
    tread_bool anchored, blocked;
    tread_bool propped; // something that is not a foot rests on the ground
    uint32_t leg_count;
    float leg_health[TREAD_MAX_LEGS];
} walker;

// Springs and dampers are for each strut, and for each kilogram of the walker.
typedef struct walker_model {
    body_model body;
    vec3 struts[STRUT_COUNT]; // where each meets the ground at rest, from the centre of mass
    float spring, damping;
    float sag;             // m: the compression at rest
    float foot_radius;     // m from its middle to its furthest foot
    float steepest_cosine; // of the slope that it climbs at full speed
    float stalling_cosine; // of one that it cannot climb
    float slipping_cosine; // of one on which it has no footing
    float steepest_rise;   // the tangent of that
    float upright_cosine;  // of the lean at which the assist begins to take over
    float assisted_cosine; // and at which it has
} walker_model;

// A strut looks for ground from this far (m) above the step height, and a leg that is this far (m)
// from the ground still has a footing.
#define STRUT_HEADROOM 0.25f
#define LEG_SLACK 0.35f

ALWAYS_INLINE body_ref walker_at(const tread_world *world, uint32_t slot_index)
{
    body_ref ref = body_at(world, slot_index);
    ref.state = table_get(&world->tables[TABLE_STATES + TREAD_KIND_WALKER], slot_index);
    return ref;
}

ALWAYS_INLINE const walker_model *walker_model_of(const body_ref *ref)
{
    return (const walker_model *)(const void *)ref->model;
}

// The heading of a body whose own +Z is `back`.
ALWAYS_INLINE float heading_from_back(vec3 back)
{
    return tread_atan2(-back.x, back.z);
}

// How far (m) parking has lowered it.
ALWAYS_INLINE float crouch_drop(const walker *state, const tread_walker_tuning *tuning)
{
    return smooth_step(state->crouch) * tuning->crouch_depth;
}

tread_status tr_walker_cook(const void *data, void *result, tread_error *error);

bool tr_walker_is_locked(const walker *state);
float tr_walker_speed_limit(const walker *state, const tread_walker_tuning *tuning);

#endif
