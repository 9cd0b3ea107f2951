// What a character does of its own accord in a tick.
#include "character/actor.h"

// On the ground, this much (m/s) more upward speed than the slope explains means that it is thrown.
static const float THROWN_SPEED = 0.05f;

vec3 tr_gravity_on(const actor *self)
{
    vec3 gravity =
        self->tuning->own_gravity ? (vec3){0, -self->tuning->gravity, 0} : self->now->gravity;
    return v_scale(gravity, self->state->control.gravity_scale);
}

// Sweeping the short capsule up and down covers just what the tall one would fill.
void tr_take_stance(actor *self, bool crouches)
{
    if (crouches == (self->ref.body->second_shape != 0)) {
        return;
    }
    float change = self->tuning->height - self->tuning->crouch_height;
    float lift = is_grounded(self) ? 0 : self->tuning->crouch_lift * change;
    if (!crouches) {
        float lacking = change * (1 - free_share(self, (vec3){0, change, 0}));
        float below = is_grounded(self) ? 0 : change * free_share(self, (vec3){0, -change, 0});
        if (lacking > below) {
            return;
        }
        lift = -clampf(lift, lacking, below);
    }
    self->feet.y += (double)lift;
    self->state->lift += lift;
    tr_actor_set_stance(self, crouches);
}

// How fast the slope takes it up. The friction model keeps its velocity level, as its original
// does.
static float climb_speed(const actor *self, vec3 surface)
{
    return self->tuning->ground_model == TREAD_GROUND_FRICTION
               ? 0
               : rise_along(surface, v_sub(self->velocity, self->state->carry));
}

static void leave_ground(actor *self)
{
    self->state->ground = NO_FOOTING;
    self->state->may_jump = false;
}

static void follow_jump(actor *self)
{
    character *state = self->state;
    const tread_character_tuning *tuning = self->tuning;
    bool is_pressed = state->input.jump && (!state->jump_held || tuning->auto_jump);
    bool is_wanted = is_pressed || state->jump_wait > 0;
    bool is_able = is_grounded(self) || (state->may_jump && state->air_time < tuning->coyote_time);
    state->jump_wait = is_pressed ? tuning->jump_buffer : state->jump_wait;
    if (!is_wanted || !is_able || tuning->jump_speed == 0) {
        return;
    }
    // Running up a slope it may be rising faster than a jump already, and must still get clear.
    float rising = self->velocity.y - state->carry.y;
    self->velocity.y = state->carry.y + maxf(tuning->jump_speed, rising + tuning->jump_speed / 2);
    self->old_velocity.y = self->velocity.y;
    self->news->jump_speed = tuning->jump_speed;
    self->news->jumped_off = state->ground.entity;
    state->jump_wait = 0;
    leave_ground(self);
}

// Returns the move relative to the carry. Half of gravity before the move and half after it is the
// exact parabola, so a jump is as high at any tick rate.
static vec3 follow_input(actor *self)
{
    const character *state = self->state;
    float seconds = self->now->seconds;
    vec3 gravity = tr_gravity_on(self);
    // A level velocity from the game is one to walk with, downhill too.
    float rising = self->velocity.y - state->carry.y;
    if (is_grounded(self) &&
        (gravity.y > 0 || (fabsf(rising) > TOUCHING &&
                           rising > climb_speed(self, state->ground.surface) + THROWN_SPEED))) {
        leave_ground(self);
    }
    follow_jump(self);

    vec3 own = v_sub(self->velocity, state->carry);
    vec3 level = level_part(own);
    vec3 move = tr_steer(self, &level);
    if (!is_grounded(self)) {
        level.y = own.y;
        move = v_step(v_step(move, VEC3_UP, own.y * seconds), gravity, seconds * seconds / 2);
        level = v_step(level, gravity, seconds);
    }
    self->velocity = v_limit(v_add(level, state->carry), TREAD_MAX_SPEED);
    return move;
}

static vec3 follow_game(actor *self)
{
    vec3 move = self->state->control.displacement;
    self->wish = VEC3_ZERO;
    if (move.y > 0) {
        leave_ground(self);
    }
    self->velocity =
        v_limit(v_step(self->state->carry, move, 1 / self->now->seconds), TREAD_MAX_SPEED);
    return move;
}

// Being shoved has taken it some of the way that its own velocity would.
static vec3 less_shove(vec3 move, vec3 shove)
{
    float length = v_length(shove);
    vec3 direction = v_normalize(shove, VEC3_ZERO);
    return v_step(move, direction, -clampf(v_dot(move, direction), 0, length));
}

// Returns whether it has moved of its own accord, or means to.
static bool travel(actor *self, vec3 nudge)
{
    character *state = self->state;
    vec3 move = state->control.external ? follow_game(self) : follow_input(self);
    if (self->rode == 0) {
        move = v_step(move, state->carry, maxf(self->now->seconds - state->lead, 0));
    }
    move = v_limit(v_add(less_shove(move, self->shove), nudge), LONGEST_MOVE);
    footing last = state->ground;
    tr_slide_and_step(self, move);

    if (is_grounded(self)) {
        last = state->ground;
        if (last.entity != self->rode) {
            state->carry = tr_ground_velocity(self, last.entity);
        }
    } else if (self->obstacle != NULL && !is_moving(self->obstacle)) {
        // What it steers by in the air is no longer the ground that it left.
        state->carry = VEC3_ZERO;
    }
    if (last.entity != 0) {
        self->velocity.y = state->carry.y + climb_speed(self, last.surface);
    }
    return !v_is_zero(move);
}

static void count_time(actor *self)
{
    character *state = self->state;
    float seconds = self->now->seconds;
    bool is_falling = !is_grounded(self) && !is_holding(state);
    state->air_time = is_falling ? minf(state->air_time + seconds, LONGEST_TIME) : 0;
    state->coast_time = is_falling ? maxf(state->coast_time - seconds, 0) : 0;
    state->may_jump = state->may_jump || is_grounded(self);
    state->jump_wait = maxf(state->jump_wait - seconds, 0);
    state->regrab_wait = maxf(state->regrab_wait - seconds, 0);
    state->lead = self->now->alone ? maxf(state->lead - seconds, 0) : 0;
    state->jump_held = state->input.jump;
    if (!is_holding(state)) {
        state->mode = state->control.external ? TREAD_MODE_EXTERNAL
                      : is_falling            ? TREAD_MODE_AIR
                                              : TREAD_MODE_WALK;
    }
    if (state->mode != self->news->old_mode) {
        state->old_mode = self->news->old_mode;
        state->mode_time = 0;
    }
    state->mode_time = minf(state->mode_time + seconds, self->tuning->traversal.blend_time);
}

// Toward a hold, and afterwards back to where it looks, it turns at a limited rate. A rail's bends
// turn it as fast as they come.
static void turn(actor *self)
{
    character *state = self->state;
    quat *rotation = &self->ref.collider->rotation;
    if (!is_holding(state) && !state->is_turning) {
        *rotation = self->view;
        return;
    }
    float wanted = is_holding(state) ? heading_along(self->facing) : state->input.heading;
    float heading = heading_of(*rotation);
    float missing = wrap_angle(wanted - heading);
    float most = state->mode == TREAD_MODE_RAIL && is_holding(state)
                     ? PI
                     : self->tuning->traversal.turn_speed * self->now->seconds;
    *rotation = tr_quat_from_heading(
        fabsf(missing) <= most ? wanted : heading + clampf(missing, -most, most));
    state->is_turning = is_holding(state) || fabsf(missing) > most;
}

// Whether every tick from now on would be like this one, until something near it changes.
static bool is_idle(const actor *self, dvec3 start)
{
    const character *state = self->state;
    if (!is_grounded(self) || !v_is_zero(self->velocity) ||
        !v_is_zero(d_relative(self->feet, start))) {
        return false;
    }
    const collider *ground = collider_at(self->now->world, id_slot(state->ground.entity));
    return !is_moving(ground) && id_kind(ground->id) != TREAD_KIND_CHARACTER && !state->stuck &&
           state->pinned_by == 0 && state->jump_wait == 0 && state->lift == 0 &&
           !state->input.grab && !state->is_turning && state->regrab_wait == 0 &&
           state->shunned == 0 && state->mode_time == self->tuning->traversal.blend_time &&
           (state->input.crouch != 0) == (self->ref.body->second_shape != 0);
}

void tr_act(actor *self)
{
    character *state = self->state;
    const dvec3 start = self->ref.collider->position;
    self->rode = carrier_of(state);
    self->old_velocity = self->velocity;
    self->view = tr_quat_from_heading(state->input.heading);
    self->wish = q_rotate(self->view, (vec3){state->input.right, 0, -state->input.forward});
    self->wish = v_scale(self->wish, 1 / maxf(v_length(self->wish), 1));
    state->lift = 0;

    vec3 nudge;
    bool is_busy = true;
    vec3 own = self->rode != 0 ? v_sub(self->velocity, state->carry) : self->velocity;
    float seconds = self->now->seconds;
    tr_actor_look_around(self, (v_length(own) + self->tuning->acceleration * seconds) * seconds);
    if (!tr_leave_overlap(self, &nudge)) {
        state->ground = NO_FOOTING;
        state->held = (hold){0};
        self->velocity = state->carry = VEC3_ZERO;
    } else if (!self->now->world->engine->traverse(self)) {
        tr_take_stance(self, state->input.crouch);
        is_busy = travel(self, nudge);
        tr_weigh_on_ground(self, -tr_gravity_on(self).y);
    }
    turn(self);
    count_time(self);
    self->ref.body->asleep =
        !is_busy && world_settings(self->now->world)->sleep && is_idle(self, start);
}
