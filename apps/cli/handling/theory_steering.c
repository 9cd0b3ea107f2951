// Steering geometry, and the linear bicycle model.
#include "theory.h"

#include <math.h>

// The axle's angle at full input, with its sign.
static double full_angle(const tread_vehicle_tuning *tuning, uint32_t index, double speed)
{
    const tread_axle *axle = &tuning->axles[index];
    const tread_steering *steering = &tuning->steering;
    double opening = steering->drive_assist ? fmax(1 - speed / steering->assist_speed, 0) : 1;
    double narrowest = fminf(axle->lock_at_speed, axle->lock);
    return axle->steer_factor * (narrowest + (axle->lock - narrowest) * opening * opening);
}

uint32_t leading_axle(const tread_vehicle_tuning *tuning)
{
    uint32_t lead = 0;
    for (uint32_t i = 1; i < tuning->axle_count; i++) {
        lead = fabs(full_angle(tuning, i, 0)) > fabs(full_angle(tuning, lead, 0)) ? i : lead;
    }
    return lead;
}

// The lead's axis meets a second one at the centre of the turn: that of the axle that steers most
// against it, or else the middle of the fixed axles, or else the far axle's. This gives the
// curvature along the line of the lead's inner wheel.
static double ackermann_curvature(const tread_vehicle_tuning *tuning, double input, double speed)
{
    uint32_t lead = leading_axle(tuning), second = lead;
    double most_opposed = 0, fixed = 0, middle = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        double opposed = -full_angle(tuning, i, 0) * full_angle(tuning, lead, 0);
        second = opposed > most_opposed ? i : second;
        most_opposed = fmax(opposed, most_opposed);
        middle += opposed == 0 ? (axle_lead(tuning, i) - middle) / ++fixed : 0;
    }
    double tangent = tan(input * full_angle(tuning, lead, speed));
    if (second == lead && fixed > 0 && fabs(axle_lead(tuning, lead) - middle) >= 0.001) {
        return tangent / (axle_lead(tuning, lead) - middle);
    }
    if (second == lead) {
        second = 2 * lead < tuning->axle_count ? tuning->axle_count - 1 : 0;
    }
    return (tangent - tan(input * full_angle(tuning, second, speed))) /
           (axle_lead(tuning, lead) - axle_lead(tuning, second));
}

// Of a wheel that lies `across` to the right of the centre line.
static double wheel_angle(const tread_vehicle_tuning *tuning, uint32_t index, double across,
                          double input, double speed)
{
    if (full_angle(tuning, index, 0) == 0) {
        return 0;
    }
    uint32_t lead = leading_axle(tuning);
    double curvature = ackermann_curvature(tuning, input, speed);
    double about_centre =
        atan2(tan(input * full_angle(tuning, lead, speed)) +
                  curvature * (axle_lead(tuning, index) - axle_lead(tuning, lead)),
              1 + fabs(curvature) * tuning->axles[lead].track / 2 - curvature * across);
    double parallel = input * full_angle(tuning, index, speed);
    double lock = tuning->axles[index].lock;
    double angle = parallel + tuning->steering.ackermann * (about_centre - parallel);
    return fmin(fmax(angle, -lock), lock);
}

static double wheel_across(const tread_vehicle_tuning *tuning, uint32_t wheel)
{
    return (wheel % 2 == 0 ? -0.5 : 0.5) * tuning->axles[wheel / 2].track;
}

// For each metre forward, let the chassis move s to the right and turn by r. A wheel at (x, y)
// with angle a then scrubs sideways by s cos a + r (x cos a + y sin a) - sin a. The least squares
// of that, weighted by cornering stiffness, are Ackermann's centre wherever there is one.
double expected_turning_circle(const tread_vehicle_tuning *tuning)
{
    double loads[TREAD_MAX_AXLES] = {0};
    find_axle_loads(tuning, 0, 0, loads);
    double ss = 0, sr = 0, rr = 0, s_target = 0, r_target = 0;
    for (uint32_t wheel = 0; wheel < 2 * tuning->axle_count; wheel++) {
        uint32_t i = wheel / 2;
        double y = wheel_across(tuning, wheel), angle = wheel_angle(tuning, i, y, 1, 0);
        double weight = loads[i] * tuning->axles[i].tyre.stiffness_sideways;
        double by_slide = cos(angle), by_turn = axle_lead(tuning, i) * cos(angle) + y * sin(angle);
        ss += weight * by_slide * by_slide;
        sr += weight * by_slide * by_turn;
        rr += weight * by_turn * by_turn;
        s_target += weight * by_slide * sin(angle);
        r_target += weight * by_turn * sin(angle);
    }
    double slide = (s_target * rr - r_target * sr) / (ss * rr - sr * sr);
    double turn = (r_target * ss - s_target * sr) / (ss * rr - sr * sr);
    double radius = 0;
    for (uint32_t wheel = 0; wheel < 2 * tuning->axle_count; wheel++) {
        radius = fmax(radius, hypot(axle_lead(tuning, wheel / 2) + slide / turn,
                                    wheel_across(tuning, wheel) - 1 / turn));
    }
    return 2 * radius;
}

bicycle make_bicycle(const tread_vehicle_tuning *tuning, double yaw_inertia, double speed,
                     double assist_speed)
{
    const double small_input = 1e-6;
    bicycle model = {.mass = tuning->mass, .yaw_inertia = yaw_inertia, .speed = speed};
    model.lock = fabs(full_angle(tuning, leading_axle(tuning), assist_speed));
    double loads[TREAD_MAX_AXLES] = {0};
    find_axle_loads(tuning, speed, 0, loads);
    double *sums = model.stiffness, *steering = model.steering;
    for (uint32_t i = 0; i < tuning->axle_count && model.lock > 0; i++) {
        double x = axle_lead(tuning, i);
        double stiffness = loads[i] * tuning->axles[i].tyre.stiffness_sideways;
        double share =
            wheel_angle(tuning, i, 0, small_input, assist_speed) / (small_input * model.lock);
        sums[0] += stiffness;
        sums[1] += stiffness * x;
        sums[2] += stiffness * x * x;
        steering[0] += stiffness * share;
        steering[1] += stiffness * share * x;
    }
    // In a steady turn the tyres' forces add up to m v² / R and their moments to nothing.
    double turning = steering[1] * sums[0] - steering[0] * sums[1];
    model.direction = turning < 0 ? -1 : 1;
    steering[0] *= model.direction;
    steering[1] *= model.direction;
    model.wheelbase = (sums[0] * sums[2] - sums[1] * sums[1]) / fabs(turning);
    model.understeer = -model.mass * GRAVITY * sums[1] / fabs(turning);
    return model;
}

bool can_turn(const bicycle *model)
{
    const double widest_radius = 1e4; // m
    return model->wheelbase < widest_radius * model->lock;
}

double critical_speed(const bicycle *model)
{
    return model->understeer < 0 ? sqrt(model->wheelbase * GRAVITY / -model->understeer) : INFINITY;
}

double angle_for(const bicycle *model, double lateral)
{
    return lateral * (model->wheelbase * GRAVITY / pow(model->speed, 2) + model->understeer);
}

// By backward Euler, which stays stable at a crawl, where the tyres answer at once.
void advance_bicycle(const bicycle *model, bicycle_state *state, double angle, double seconds)
{
    const double longest_step = 0.001; // s
    int steps = (int)fmin(ceil(seconds / longest_step), 1000);
    double step = seconds / steps, per_speed = step / model->speed;
    double vv = model->mass + model->stiffness[0] * per_speed;
    double rv = model->stiffness[1] * per_speed;
    double vr = rv + model->mass * model->speed * step;
    double rr = model->yaw_inertia + model->stiffness[2] * per_speed;
    for (int i = 0; i < steps; i++) {
        double linear = model->mass * state->sideways_speed + model->steering[0] * angle * step;
        double angular = model->yaw_inertia * state->yaw_rate + model->steering[1] * angle * step;
        state->sideways_speed = (linear * rr - vr * angular) / (vv * rr - vr * rv);
        state->yaw_rate = (vv * angular - rv * linear) / (vv * rr - vr * rv);
        state->heading += state->yaw_rate * step;
        state->offset += (state->sideways_speed + model->speed * state->heading) * step;
    }
}
