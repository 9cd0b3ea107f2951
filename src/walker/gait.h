// When each foot steps. The simulation keeps this clock for its footfalls, and
// drawing keeps one of its own for a proxy.
#ifndef TR_WALKER_GAIT_H
#define TR_WALKER_GAIT_H

#include "walker/walker.h"

// All feet are down for this share of a step, before those whose turn it is lift.
#define SHARED_SUPPORT 0.15f

// Neighbours step apart: two legs walk, four trot and six move in tripods.
ALWAYS_INLINE uint32_t set_of_leg(uint32_t leg)
{
    return (leg + leg / 2) % 2;
}

// A broken leg is held up, unless there is only one other.
ALWAYS_INLINE bool is_carried(const walker *state, uint32_t leg)
{
    return state->leg_health[leg] == 0 && state->leg_count > 2;
}

// A vector of a pair's right leg, for either of its legs.
ALWAYS_INLINE vec3 on_side_of(uint32_t leg, vec3 right)
{
    return (vec3){leg % 2 == 0 ? -right.x : right.x, right.y, right.z};
}

// Where a foot stands at rest, in the walker's own frame.
ALWAYS_INLINE vec3 foot_home(const tread_walker_tuning *tuning, uint32_t leg)
{
    const tread_leg_pair *pair = &tuning->leg_pairs[leg / 2];
    return on_side_of(leg, (vec3){pair->spread, 0, -pair->offset});
}

// How a walker goes over its ground.
typedef struct gait {
    flat_motion motion; // in the world's axes
    float pace;         // m/s of the foot's place that moves fastest
    float cadence;      // steps in a second
    float leeway;       // m that it may stray without a step
} gait;

gait tr_gait_of(const tread_walker_tuning *tuning, const walker_model *model, flat_motion motion);

// That of a walker with this velocity, and this spin about its own Y, on the ground that it has.
ALWAYS_INLINE gait gait_on_ground(const body_ref *ref, const tread_walker_tuning *tuning,
                                  vec3 velocity, float spin)
{
    const flat_motion *carry = &((const walker *)ref->state)->carry;
    return tr_gait_of(
        tuning, walker_model_of(ref),
        (flat_motion){v_sub(level_part(velocity), carry->velocity), -spin - carry->turn});
}

// Returns whether a step has ended. The feet that landed are then those not of the clock's set.
bool tr_gait_advance(gait_clock *clock, const gait *going, float seconds);

#endif
