// Piloting a vehicle, by pure pursuit: it steers onto the arc that leads through its aim.
#include "pilot/vehicle_controls.h"

// It looks ahead by as far as it goes in this time (s) and in half that which its steering takes to
// reach the lock, and by at least so many turning radii, which a right angle needs.
static const float SIGHT_TIME = 0.5f;
static const float SIGHT_RADII = 1.1f;

// The shares of its grip, and of what would tip it, that it plans with.
static const float GRIP_MARGIN = 0.45f;
static const float TIPPING_MARGIN = 0.35f;
// It never steers for more than so many times the cornering that it plans with.
static const float HARDEST_CORNERING = 1.6f;

// s in which it makes up a lack of speed.
static const float PEDAL_TIME = 0.3f;

// s in which its steering follows the arc, and its pace recovers. A noisy track, or a target that
// moves in steps, would have them flutter otherwise.
static const float WHEEL_TIME = 0.08f;
static const float PACE_TIME = 0.5f;

// Above this speed (m/s) it adds this share of what its rate of turn lacks, which makes up for
// understeer and catches a slide.
static const float FEELING_SPEED = 3;
static const float FEEL = 0.5f;

static const float REVERSING_SPEED = 3; // m/s

// It stops reversing once its goal needs less than this share of the tightest turn.
static const float EASY_TURN = 0.75f;

static ability measure(const helm *self)
{
    const vehicle_model *model = model_of(&self->ref);
    const vehicle *car = self->ref.state;
    mat3 axes = m_from_quat(self->ref.collider->rotation);
    vec3 facing = v_normalize(level_part(v_negate(axes.z)), (vec3){0, 0, -1});
    vec3 half = box_half(model->body.solid_bounds);
    float tightest = 1 / tr_tightest_turn(model, 0).curvature;
    float radius = clampf(tightest, half.z, 20 * half.z);
    float town_speed = model->steering.assist_speed / 4;
    float widening = (1 / tr_tightest_turn(model, town_speed).curvature - tightest) / town_speed;
    uint32_t lead = model->geometry.lead != NONE ? model->geometry.lead : 0;
    float steering_time = minf(model->axles[lead].tuning.lock / model->steering.rate, 4);
    float sight_time = SIGHT_TIME + steering_time / 2 + self->now->seconds;

    // A slope takes its share of both margins.
    grip tyres = tr_find_grip(self);
    float downhill = maxf(v_dot(self->now->gravity, axes.z) * (car->speed < 0 ? 1.0f : -1.0f), 0);
    float sidehill = fabsf(v_dot(self->now->gravity, axes.x));
    float braking = maxf(tyres.locking - downhill, tyres.locking / 8);
    float cornering = minf(GRIP_MARGIN * maxf(tyres.sideways - sidehill, tyres.sideways / 4),
                           TIPPING_MARGIN * maxf(tyres.tipping - sidehill, tyres.tipping / 4));
    return (ability){
        .velocity = v_scale(facing, car->speed),
        .facing = facing,
        .up = axes.y,
        .sight = maxf(fabsf(car->speed) * sight_time, maxf(SIGHT_RADII * radius, 2 * half.z)),
        .tolerance = half.x,
        .lag = PEDAL_TIME + self->now->seconds,
        .braking = maxf(GRIP_MARGIN * braking, 0.05f),
        .cornering = maxf(cornering, 0.05f),
        .turn_rate = TREAD_MAX_SPIN,
        .turning_radius = radius,
        .widening = maxf(widening, 0),
        .clearance = model->axles[0].tuning.wheel_radius,
        .patience = 1 + 1 / sqrtf(maxf(tyres.driving, 0.1f))};
}

// A place in its own terms.
typedef struct spot {
    float right, ahead; // m
} spot;

static spot spot_of(const helm *self, vec3 place)
{
    return (spot){v_dot(place, right_of(self->can.facing)), v_dot(place, self->can.facing)};
}

// Turning about a centre r to the right of the pivot, its origin gets to (x, y) if
// (x - r)² + (y + p)² = r² + p². Very near, that would swing the wheel about for nothing.
static float arc_through(const helm *self, turning tightest, spot place)
{
    float span = square(place.right) + place.ahead * (place.ahead + 2 * tightest.pivot);
    return 2 * place.right / maxf(span, square(self->can.tolerance));
}

// No arc comes near a place that is inside its turning circle: it would go round it for ever.
static bool is_out_of_reach(const helm *self, turning tightest, spot place)
{
    float radius = 1 / tightest.curvature;
    float from_center =
        sqrtf(square(fabsf(place.right) - radius) + square(place.ahead + tightest.pivot));
    return from_center < sqrtf(square(radius) + square(tightest.pivot)) - self->can.tolerance / 2;
}

// An end that lies close behind is reversed to.
static bool can_reverse_to(const helm *self, const bearing *course, turning tightest)
{
    spot goal = spot_of(self, course->goal);
    return course->goal_is_end && goal.ahead < 0 &&
           fabsf(goal.right) < -goal.ahead + self->can.tolerance &&
           !is_out_of_reach(self, tightest, goal);
}

static bool should_reverse(const helm *self, const bearing *course, turning tightest)
{
    if (self->row->backing > 0 || !course->has_goal) {
        return self->row->backing > 0 && self->row->reversing;
    }
    spot goal = spot_of(self, course->goal);
    if (can_reverse_to(self, course, tightest)) {
        return true;
    }
    if (self->row->reversing) {
        bool is_near = v_length(course->goal) < 3 * self->can.turning_radius;
        return is_near && (goal.ahead < 0 || fabsf(arc_through(self, tightest, goal)) >
                                                 EASY_TURN * tightest.curvature);
    }
    return is_out_of_reach(self, tightest, goal);
}

static float choose_curvature(const helm *self, const bearing *course, turning tightest)
{
    if (!self->row->reversing) {
        spot aim = spot_of(self, course->aim);
        float arc = arc_through(self, tightest, aim);
        // Abeam, the arc is a half circle. Further round it widens again, so the lock takes over.
        float behind = clampf(-4 * aim.ahead / maxf(v_length(course->aim), 1e-3f), 0, 1);
        return arc + behind * ((aim.right < 0 ? -1.0f : 1.0f) * tightest.curvature - arc);
    }
    if (can_reverse_to(self, course, tightest)) {
        return arc_through(self, tightest, spot_of(self, course->goal));
    }
    // The opposite lock swings its nose round.
    float angle = angle_between(self->can.facing, course->has_goal ? course->goal : course->aim);
    return -4 * angle * tightest.curvature;
}

static float follow(const helm *self, float value, float target, float time)
{
    return value + (target - value) * self->now->seconds / (self->now->seconds + time);
}

static float choose_pace(const helm *self, const bearing *course, float curvature)
{
    float speed =
        minf(tr_circling_speed(&self->can, 1 / maxf(fabsf(curvature), 1e-6f)), course->speed);
    self->row->pace = minf(follow(self, self->row->pace, speed, PACE_TIME), speed);
    return self->row->pace;
}

static vec3 steer(const helm *self, const bearing *course, void *data)
{
    const vehicle_model *model = model_of(&self->ref);
    const vehicle *car = self->ref.state;
    tread_vehicle_input *input = data;
    turning tightest = tr_tightest_turn(model, 0);
    bool reverses = should_reverse(self, course, tightest);
    self->row->reversing = reverses;

    float curvature =
        clampf(choose_curvature(self, course, tightest), -tightest.curvature, tightest.curvature);
    float speed = choose_pace(self, course, curvature);
    speed = reverses ? -minf(speed, REVERSING_SPEED) : speed;

    // While it still rolls the other way, that lock would swing it the wrong way.
    curvature *= speed * car->speed < 0 && self->speed > FEELING_SPEED / 3 ? -1 : 1;
    float safest = HARDEST_CORNERING * self->can.cornering / maxf(square(car->speed), 1e-3f);
    curvature = follow(self, self->row->curvature, clampf(curvature, -safest, safest), WHEEL_TIME);
    self->row->curvature = clampf(curvature, -TIGHTEST_CURVE, TIGHTEST_CURVE) + 0.0f;
    if (car->speed > FEELING_SPEED) {
        float actual = -v_dot(self->ref.collider->spin, self->can.up) / car->speed;
        curvature += FEEL * minf(car->speed / FEELING_SPEED - 1, 1) * (curvature - actual);
    }
    // In the air the wheel would spin it.
    input->steer =
        car->air_time > 0 || course->speed == 0 ? 0 : tr_steer_for(model, car->speed, curvature);
    grip tyres = tr_find_grip(self);
    tr_work_pedals(self, &tyres, speed, input);
    return v_scale(self->can.facing, speed);
}

static void rest(const body_ref *ref, void *data)
{
    (void)ref;
    tread_vehicle_input *input = data;
    input->throttle = input->steer = 0;
    input->brake = input->handbrake = 1;
    input->gear = 0;
}

const pilot_kind tr_vehicle_pilot = {measure, steer, rest};
