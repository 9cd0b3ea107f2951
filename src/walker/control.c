// What a walker decides once in a tick.
#include "walker/control.h"

static flat_motion sum_of(flat_motion a, flat_motion b)
{
    return (flat_motion){v_limit(v_add(a.velocity, b.velocity), TREAD_MAX_SPEED),
                         clampf(a.turn + b.turn, -TREAD_MAX_SPIN, TREAD_MAX_SPIN)};
}

static flat_motion opposite_of(flat_motion a)
{
    return (flat_motion){v_negate(a.velocity), -a.turn};
}

// Returns the change in the motion of its ground that it takes on at once, as its feet are planted.
// That of new ground it takes on gradually, as it would a shove.
static flat_motion follow_ground(control *self, bool had_footing)
{
    walker *state = self->state;
    const underfoot *under = &self->under;
    const collider *entity = self->moving->ref.collider;
    flat_motion change = {0};
    if (under->ground != 0) {
        change = sum_of(under->carry, opposite_of(state->carry));
        state->carry = under->carry;
    }
    if (under->ground != 0 && (under->ground != state->ground || !had_footing)) {
        state->anchored = state->anchored && under->ground == state->ground;
        state->ground = under->ground;
        state->asked = sum_of(state->asked, change);
        change = (flat_motion){0};
    }
    flat_motion own = {level_part(entity->velocity), -v_dot(entity->spin, self->moving->axes.y)};
    self->real = sum_of(sum_of(own, change), opposite_of(state->carry));
    return change;
}

// The command in the world's axes, after it has turned for some time.
static flat_motion commanded(const control *self, float seconds)
{
    flat_motion own = self->state->command;
    float angle = (own.turn + self->state->carry.turn) * seconds;
    vec3 back = to_world(self->back, (vec3){-angle, 0, 1 - square(angle) / 2});
    return (flat_motion){to_world(v_normalize(back, self->back), own.velocity), own.turn};
}

intent tr_walker_decide(control *self, footing *footings)
{
    walker *state = self->state;
    bool had_footing = state->ground != 0 && state->air_time == 0;
    tr_walker_follow_park_request(self);
    tr_walker_feel_ground(self, footings);
    tr_walker_find_slope(self);
    flat_motion carried = follow_ground(self, had_footing);

    if (!had_footing || !self->under.grips) {
        tr_walker_let_go(self);
        state->asked = sum_of(commanded(self, 0), state->carry);
        carried = (flat_motion){0};
    }
    if (self->under.grips) {
        tr_walker_drive(self);
        tr_walker_turn(self);
    }
    intent result = {.last = state->asked, .start = sum_of(state->asked, carried)};
    result.end =
        sum_of(sum_of(commanded(self, self->seconds), state->carry), tr_walker_hold_anchor(self));
    state->asked = result.end;
    return result;
}
