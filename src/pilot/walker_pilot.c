// Piloting a walker. It turns toward its aim, and steps aside by what it has yet to turn.
#include "pilot/helm.h"
#include "walker/walker.h"

// It looks as far ahead as it goes in this time (s).
static const float SIGHT_TIME = 1.2f;

// The share of its deceleration and of its rate of turn that it counts on.
static const float MARGIN = 0.7f;

// The share of its top speed at which it goes sideways or backward.
static const float SHUFFLE = 0.15f;

static ability measure(const helm *self)
{
    const tread_walker_tuning *tuning = self->tuning;
    const walker *state = self->ref.state;
    vec3 velocity = v_sub(level_part(self->ref.collider->velocity), state->carry.velocity);
    vec3 half = box_half(self->ref.model->solid_bounds);
    return (ability){.velocity = level_part(velocity),
                     .up = state->slope,
                     .sight = maxf(v_length(velocity) * SIGHT_TIME, half.x + half.z),
                     .tolerance = half.x / 2,
                     .lag = 0.1f + self->now->seconds,
                     .braking = MARGIN * tuning->deceleration,
                     .cornering = tuning->deceleration,
                     .turn_rate = maxf(MARGIN * tuning->walk_turn_rate, 5 * DEGREES),
                     .clearance = tuning->step_height,
                     .patience = 1 + 1 / sqrtf(tuning->acceleration)};
}

static float heading_now(const body_ref *ref)
{
    return heading_from_back(m_from_quat(ref->collider->rotation).z) + 0.0f;
}

static vec3 steer(const helm *self, const bearing *course, void *data)
{
    const tread_walker_tuning *tuning = self->tuning;
    const walker *state = self->ref.state;
    tread_walker_input *input = data;
    bool is_backing = self->row->backing > 0;
    bool holds_heading =
        is_backing || course->speed == 0 || v_length(course->aim) < 2 * self->can.tolerance;
    float heading = heading_now(&self->ref);
    if (!holds_heading) {
        input->heading = heading_along(course->aim) + 0.0f;
    } else if (fabsf(wrap_angle(input->heading - heading)) > input->dead_zone + DEGREES) {
        input->heading = heading;
    }
    input->park = false;

    vec3 way = is_backing ? v_negate(self->row->lane_way) : v_normalize(course->aim, VEC3_ZERO);
    vec3 own = q_unrotate(tr_quat_from_heading(heading), way);
    float squarely = square(square(maxf(-own.z, 0)));
    float speed = minf(tuning->top_speed * (SHUFFLE + (1 - SHUFFLE) * squarely), course->speed);
    float share = minf(speed / maxf(tr_walker_speed_limit(state, tuning), 1e-6f), 1);
    input->forward = stick(-own.z * share);
    input->right = stick(own.x * share);
    // Standing up takes a while, and is no stall.
    return v_scale(way, tr_walker_is_locked(state) ? 0 : speed);
}

static void rest(const body_ref *ref, void *data)
{
    tread_walker_input *input = data;
    input->forward = input->right = 0;
    input->heading = heading_now(ref);
}

const pilot_kind tr_walker_pilot = {measure, steer, rest};
