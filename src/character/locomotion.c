// From input to velocity: the three ground models, and steering in the air. All is level here.
#include "character/actor.h"

// With no input, what drag has left of a speed is dropped below this (m/s).
static const float LEAST_SPEED = 0.001f;

// The velocity that the input asks for.
typedef struct wish {
    vec3 direction; // of unit length, or zero
    float speed;
    float grip; // of the ground
} wish;

static wish find_wish(const actor *self)
{
    const tread_character_input *input = &self->state->input;
    const tread_character_tuning *tuning = self->tuning;
    float stick = self->state->coast_time > 0 ? 0 : v_length(self->wish);
    wish wanted = {v_normalize(self->wish, VEC3_ZERO),
                   stick * tuning->run_speed * self->state->control.speed_scale, 1};
    wanted.speed *= input->sprint ? tuning->sprint_factor : 1;
    wanted.speed *= self->ref.body->second_shape ? tuning->crouch_factor : 1;
    if (is_grounded(self)) {
        const tread_world *world = self->now->world;
        const tread_material *ground = world_material(
            world, minu(self->state->ground.material, world->tables[TABLE_MATERIALS].count - 1));
        wanted.speed *= ground->walk_speed;
        wanted.grip = ground->grip;
    }
    wanted.speed = minf(wanted.speed, TREAD_MAX_SPEED);
    return wanted;
}

// The velocity changes at a steady rate until it has changed by `change`, and then stays.
static vec3 ramp(vec3 *velocity, vec3 change, float acceleration, float seconds)
{
    float length = v_length(change);
    float most = acceleration * seconds;
    vec3 start = *velocity;
    if (length > most) {
        *velocity = v_step(start, change, most / length);
        return v_scale(v_add(start, *velocity), seconds / 2);
    }
    *velocity = v_add(start, change);
    float ramping = length > 0 ? length / acceleration : 0;
    return v_step(v_scale(*velocity, seconds), change, -ramping / 2);
}

// (1 - e^-x) / x. Near 0 that loses its digits, so there it is the series.
static float mean_decay(float x)
{
    return x > 0.25f ? (1 - tread_exp(-x)) / x
                     : 1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6))));
}

// The exact solution of dv/dt = f (w - v): what v lacks of w decays as e^(-f t).
static vec3 drag(const actor *self, wish wanted, vec3 *velocity)
{
    const tread_character_tuning *tuning = self->tuning;
    float seconds = self->now->seconds;
    if (tuning->drag == 0) {
        float share = tuning->run_speed > 0 ? wanted.speed / tuning->run_speed : 0;
        float gain = tuning->acceleration * wanted.grip * share * seconds;
        return ramp(velocity, v_scale(wanted.direction, gain), gain / seconds, seconds);
    }
    vec3 goal = v_scale(wanted.direction, wanted.speed);
    vec3 excess = v_sub(*velocity, goal);
    float decay = tuning->drag * wanted.grip * seconds;
    float mean = mean_decay(decay);
    *velocity = v_step(*velocity, excess, -mean * decay);
    if (wanted.speed == 0 && v_length(*velocity) < LEAST_SPEED) {
        *velocity = VEC3_ZERO;
    }
    return v_scale(v_step(goal, excess, mean), seconds);
}

static void rub(const actor *self, float grip, vec3 *velocity)
{
    const tread_character_tuning *tuning = self->tuning;
    float speed = v_length(*velocity);
    if (speed == 0) {
        return;
    }
    float loss = maxf(speed, tuning->stop_speed) * tuning->friction * grip * self->now->seconds;
    if (tuning->edge_friction != 1 && tr_is_near_drop(self, v_normalize(*velocity, VEC3_ZERO))) {
        loss *= tuning->edge_friction;
    }
    *velocity = v_scale(*velocity, maxf(speed - loss, 0) / speed);
}

// In the air only the speed to reach is capped, and not the gain. Air strafing follows from that.
static vec3 rub_and_gain(const actor *self, wish wanted, vec3 *velocity)
{
    const tread_character_tuning *tuning = self->tuning;
    float goal = minf(wanted.speed, tuning->air_speed);
    float gain = tuning->air_gain;
    if (is_grounded(self)) {
        rub(self, wanted.grip, velocity);
        goal = wanted.speed;
        gain = tuning->gain * wanted.grip;
    }
    float missing = goal - v_dot(*velocity, wanted.direction);
    *velocity = v_step(*velocity, wanted.direction,
                       clampf(missing, 0, gain * wanted.speed * self->now->seconds));
    return v_scale(*velocity, self->now->seconds);
}

// Pushing at a steep slope would lift it up that, so it steers only along one.
static vec3 clear_of_slopes(const actor *self, vec3 change)
{
    contact_set touching;
    plane planes[MOST_CONTACTS];
    uint32_t count = 0;
    feel_around(self, &touching);
    for (const capsule_contact *each = touching.at; each < touching.at + touching.count; each++) {
        if (each->normal.y > 0.01f && !is_walkable(self, each->normal) && !tr_is_lip(self, each)) {
            planes[count++] = (plane){v_normalize(level_part(each->normal), VEC3_ZERO), 0};
        }
    }
    return tr_slide_along(change, planes, count).point;
}

// It adds speed along the wished direction, and leaves the rest alone. That could add up for ever,
// so past the speed of two such directions at right angles it only turns.
static vec3 steer_in_air(const actor *self, wish wanted, vec3 *velocity)
{
    float missing = wanted.speed > 0 ? wanted.speed - v_dot(*velocity, wanted.direction) : 0;
    vec3 push = missing > 0 ? clear_of_slopes(self, wanted.direction) : VEC3_ZERO;
    float most = maxf(v_length(*velocity), sqrtf(2) * wanted.speed);
    vec3 move = ramp(velocity, v_scale(push, missing),
                     self->tuning->air_acceleration * v_length(push), self->now->seconds);
    float speed = v_length(*velocity);
    *velocity = speed > most ? v_scale(*velocity, most / speed) : *velocity;
    return move;
}

vec3 tr_steer(const actor *self, vec3 *velocity)
{
    const tread_character_tuning *tuning = self->tuning;
    float seconds = self->now->seconds;
    wish wanted = find_wish(self);
    if (tuning->ground_model == TREAD_GROUND_FRICTION) {
        return rub_and_gain(self, wanted, velocity);
    }
    if (!is_grounded(self)) {
        return steer_in_air(self, wanted, velocity);
    }
    if (tuning->ground_model == TREAD_GROUND_DRAG) {
        return drag(self, wanted, velocity);
    }
    return ramp(velocity, v_sub(v_scale(wanted.direction, wanted.speed), *velocity),
                tuning->acceleration * wanted.grip, seconds);
}
