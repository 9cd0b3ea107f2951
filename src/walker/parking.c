// Crouching to park, and the anchor that holds a parked walker in its place.
#include "walker/control.h"

// It is free to move again once its crouch is under this.
static const float LOCKING_CROUCH = 0.05f;

// It has come to rest when it is slower than these (m/s, rad/s).
static const float RESTING_SPEED = 0.1f;
static const float RESTING_TURN = 1 * DEGREES;

bool tr_walker_is_locked(const walker *state)
{
    return state->input.park || state->crouch >= LOCKING_CROUCH;
}

void tr_walker_follow_park_request(const control *self)
{
    walker *state = self->state;
    float change = self->seconds / self->tuning->park_time;
    float crouch = clampf(state->crouch + (state->input.park ? change : -change), 0, 1);
    self->moving->restless |= crouch != state->crouch;
    state->crouch = crouch;
    state->anchored = state->anchored && self->tuning->anchor && tr_walker_is_locked(state);
}

static bool is_at_rest(flat_motion motion)
{
    return v_length(motion.velocity) < RESTING_SPEED && fabsf(motion.turn) < RESTING_TURN;
}

bool tr_walker_is_braced(const control *self)
{
    return self->tuning->anchor && tr_walker_is_locked(self->state) && self->under.grips &&
           is_at_rest(self->state->command);
}

// An anchor is dropped only at rest, so one that is blasted off its spot stays where it stops.
flat_motion tr_walker_hold_anchor(const control *self)
{
    const tread_walker_tuning *tuning = self->tuning;
    walker *state = self->state;
    if (self->under.ground == 0 || !tr_walker_is_braced(self)) {
        return (flat_motion){0};
    }
    const collider *frame = collider_at(self->bodies->tick->world, id_slot(self->under.ground));
    dvec3 here = place_in(frame, self->moving->center);
    if (!state->anchored) {
        state->anchored = is_at_rest(self->real);
        state->anchor = here;
        state->anchor_back = direction_in(frame, self->back);
        return (flat_motion){0};
    }
    vec3 gap = level_part(direction_out(frame, d_relative(state->anchor, here)));
    float angle =
        wrap_angle(heading_from_back(direction_out(frame, state->anchor_back)) - self->heading);
    if (v_length(gap) > tuning->anchor_distance || fabsf(angle) > tuning->anchor_angle) {
        state->anchored = false;
        return (flat_motion){0};
    }
    return (flat_motion){
        no_longer_than(v_scale(gap, tuning->anchor_gain), tuning->anchor_speed),
        clampf(angle * tuning->anchor_gain, -tuning->anchor_turn_rate, tuning->anchor_turn_rate)};
}
