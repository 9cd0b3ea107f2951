// The leg drive: the velocity and the rate of turn that a walker's legs are asked for.
#include "walker/control.h"

// Below this command (m/s), progress is too small to judge.
static const float CREEPING_SPEED = 1e-3f;

// A turn that has died away to this (rad/s) ends, so that the walker can sleep.
static const float SLOWEST_TURN = 1e-3f;

// What goes beyond the legs' own limits stays a shove from outside, and dies away as one.
void tr_walker_let_go(const control *self)
{
    const tread_walker_tuning *tuning = self->tuning;
    float most_turn = maxf(tuning->spot_turn_rate, tuning->walk_turn_rate);
    self->state->command =
        (flat_motion){no_longer_than(to_own(self->back, self->real.velocity), tuning->top_speed),
                      clampf(self->real.turn, -most_turn, most_turn)};
    self->state->blocked = false;
}

// Progress is judged against the last command, so a start from rest is not blocked. The command
// stops at 0, and leaves being thrown back to die away.
static void give_way(const control *self)
{
    walker *state = self->state;
    vec3 present = state->command.velocity;
    float speed = v_length(present);
    vec3 real = to_own(self->back, self->real.velocity);
    float share = speed > CREEPING_SPEED ? v_dot(real, present) / square(speed) : 1;
    state->blocked = share < self->tuning->blocked_share;
    if (state->blocked) {
        vec3 change = v_scale(present, (1 - maxf(share, 0)) * (self->keep->blocked - 1));
        state->command.velocity = v_add(present, change);
        state->asked.velocity = v_add(state->asked.velocity, to_world(self->back, change));
    }
}

// On ground that is too steep it may still go along or down.
static vec3 within_slope_limit(const control *self, vec3 wish)
{
    const walker_model *model = self->model;
    vec3 normal = self->under.normal;
    if (normal.y >= model->steepest_cosine) {
        return wish;
    }
    float refused =
        (model->steepest_cosine - normal.y) / (model->steepest_cosine - model->stalling_cosine);
    vec3 downhill = to_own(self->back, v_normalize(level_part(normal), VEC3_ZERO));
    return v_step(wish, downhill, maxf(-v_dot(wish, downhill), 0) * minf(refused, 1));
}

// Along the line to the target, the command shrinks as far as the point nearest to rest and grows
// from there. The tick is split at that point, so the result is the same at any rate.
static vec3 ramp(const tread_walker_tuning *tuning, vec3 present, vec3 target, float seconds)
{
    vec3 gap = v_sub(target, present);
    vec3 direction = v_normalize(gap, VEC3_ZERO);
    float slowing = maxf(-v_dot(present, direction), 0);
    float slowing_time = minf(slowing / tuning->deceleration, seconds);
    float change =
        tuning->deceleration * slowing_time + tuning->acceleration * (seconds - slowing_time);
    return change >= v_length(gap) ? target : v_step(present, direction, change);
}

void tr_walker_drive(const control *self)
{
    walker *state = self->state;
    give_way(self);
    vec3 wish = no_longer_than((vec3){state->input.right, 0, 0 - state->input.forward}, 1);
    vec3 target =
        v_scale(within_slope_limit(self, wish), tr_walker_speed_limit(state, self->tuning));
    state->command.velocity = ramp(self->tuning, state->command.velocity, target, self->seconds);
}

static float wanted_turn(const control *self)
{
    const tread_walker_tuning *tuning = self->tuning;
    const walker *state = self->state;
    // Aiming from the middle of the tick keeps a low tick rate from overshooting.
    float error =
        wrap_angle(state->input.heading - self->heading - state->command.turn * self->seconds / 2);
    float beyond = error - clampf(error, -state->input.dead_zone, state->input.dead_zone);
    float walking = minf(v_length(state->command.velocity) / tuning->walk_turn_speed, 1);
    float most =
        tuning->spot_turn_rate + (tuning->walk_turn_rate - tuning->spot_turn_rate) * walking;
    return clampf(beyond * state->input.turn_gain, -most, most);
}

void tr_walker_turn(const control *self)
{
    walker *state = self->state;
    float wanted = tr_walker_is_locked(state) ? 0 : wanted_turn(self);
    float turn = wanted + (state->command.turn - wanted) * self->keep->turn;
    state->command.turn = maxf(fabsf(turn), fabsf(wanted)) < SLOWEST_TURN ? 0 : turn;
}
