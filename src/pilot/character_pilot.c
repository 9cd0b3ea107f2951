// Piloting a character. It goes straight for its aim, and turns to face it on the way.
#include "character/character.h"
#include "pilot/helm.h"

// It looks as far ahead as it goes in this time (s).
static const float SIGHT_TIME = 0.15f;

// rad/s. Its feet do not wait for this.
static const float TURN_RATE = 540 * DEGREES;

// The share of its acceleration that it counts on, and the most (m/s²) that looks like running.
static const float MARGIN = 0.5f;
static const float HARDEST_ACCELERATION = 15;

// s in which one that has no drag makes up a lack of speed.
static const float GLIDE_TIME = 0.25f;

static const tread_material *ground_of(const helm *self)
{
    const character *state = self->ref.state;
    return material_or_last(self->now->world, state->ground.material);
}

static ability measure(const helm *self)
{
    const tread_character_tuning *tuning = self->tuning;
    const character *state = self->ref.state;
    float grip = maxf(ground_of(self)->grip, 0.01f);
    vec3 velocity = level_part(v_sub(self->ref.collider->velocity, state->carry));

    // Drag takes off a share of the speed, so it coasts for the inverse of that.
    float acceleration = tuning->acceleration * grip;
    float lag = 0;
    if (tuning->ground_model == TREAD_GROUND_FRICTION) {
        acceleration = tuning->gain * grip * tuning->run_speed;
    } else if (tuning->ground_model == TREAD_GROUND_DRAG) {
        acceleration = tuning->drag > 0 ? tuning->drag * grip * tuning->run_speed : acceleration;
        lag = tuning->drag > 0 ? 1 / maxf(tuning->drag * grip, 0.1f) : GLIDE_TIME;
    }
    acceleration = clampf(MARGIN * acceleration, 0.001f, HARDEST_ACCELERATION);
    float seconds = self->now->seconds;
    return (ability){
        .velocity = velocity,
        .up = state->ground.surface,
        .sight = maxf(v_length(velocity) * (SIGHT_TIME + lag / 2 + seconds), 2 * tuning->radius),
        .tolerance = tuning->radius / 2,
        .lag = lag + seconds,
        .braking = acceleration,
        .cornering = acceleration,
        .turn_rate = TURN_RATE,
        .clearance = tuning->step_height,
        .patience = 0.4f + 1 / sqrtf(acceleration),
        .is_bogged = ground_of(self)->walk_speed == 0};
}

// The velocity to ask for, to get one.
static vec3 wish_for(const helm *self, vec3 velocity)
{
    const tread_character_tuning *tuning = self->tuning;
    float grip = maxf(ground_of(self)->grip, 0.01f);
    if (tuning->ground_model == TREAD_GROUND_DRAG && tuning->drag == 0) {
        return v_scale(v_sub(velocity, self->can.velocity),
                       tuning->run_speed / (tuning->acceleration * grip * GLIDE_TIME));
    }
    if (tuning->ground_model != TREAD_GROUND_FRICTION || !self->ref.body->grounded) {
        return velocity;
    }
    // After friction it gains along the wish: in proportion to it, and only up to its speed. So
    // this is the least wish that makes up what friction will leave it short of.
    float seconds = self->now->seconds;
    float loss = maxf(self->speed, tuning->stop_speed) * tuning->friction * grip * seconds;
    vec3 left = no_longer_than(self->can.velocity, maxf(self->speed - loss, 0));
    vec3 lack = v_sub(velocity, left);
    vec3 way = v_normalize(lack, VEC3_ZERO);
    float by_gain = v_length(lack) / maxf(tuning->gain * grip * seconds, 1e-6f);
    return v_scale(way, maxf(by_gain, v_dot(velocity, way)));
}

static vec3 steer(const helm *self, const bearing *course, void *data)
{
    const tread_character_tuning *tuning = self->tuning;
    const character *state = self->ref.state;
    tread_character_input *input = data;
    float heading = heading_of(self->ref.collider->rotation);
    if (course->speed > 0 && v_length(course->aim) > self->can.tolerance) {
        float most = TURN_RATE * self->now->seconds;
        heading += clampf(wrap_angle(heading_along(course->aim) - heading), -most, most);
        input->heading = wrap_angle(heading) + 0.0f;
    }
    vec3 way = self->row->backing > 0 ? v_negate(self->row->lane_way)
                                      : v_normalize(course->aim, VEC3_ZERO);

    // Soft ground slows it as it would a player who held the stick so far.
    float top_speed = tuning->run_speed * state->control.speed_scale *
                      (self->ref.body->second_shape ? tuning->crouch_factor : 1);
    input->sprint = course->speed > top_speed && tuning->sprint_factor > 1;
    top_speed *= input->sprint ? tuning->sprint_factor : 1;
    vec3 velocity = v_scale(way, state->control.external ? 0 : minf(course->speed, top_speed));
    vec3 push = no_longer_than(v_scale(wish_for(self, velocity), 1 / maxf(top_speed, 1e-6f)), 1);
    push = q_unrotate(tr_quat_from_heading(input->heading), push);
    input->forward = stick(-push.z);
    input->right = stick(push.x);
    return velocity;
}

static void rest(const body_ref *ref, void *data)
{
    (void)ref;
    tread_character_input *input = data;
    input->forward = input->right = 0;
    input->sprint = false;
}

const pilot_kind tr_character_pilot = {measure, steer, rest};
