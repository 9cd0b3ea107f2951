// The steady circle and the rollover limit. Both wind the steering on slowly at a steady speed,
// without drive assist, so that they measure the chassis and not the aid.
#include "manoeuvre.h"

#include <math.h>

// In the linear range the steering would take about this long (s) to reach the limit.
static const double WINDING_TIME = 20;
static const double LONGEST_WINDING = 150; // s

typedef enum ending {
    END_SLIDES_WIDE,
    END_SPINS,
    END_LIFTS,
    END_FULL_LOCK
} ending;

static const struct {
    const char *at_limit, *verdict;
} ENDINGS[] = {
    [END_SLIDES_WIDE] = {"it runs wide", "it slides before it tips"},
    [END_SPINS] = {"it spins", "it slides before it tips"},
    [END_LIFTS] = {"it tips", "it tips before it slides"},
    [END_FULL_LOCK] = {"it runs out of lock", "it runs out of lock before it tips"},
};

typedef struct winding {
    ending end;
    double peak; // g
} winding;

// At `speed`, or faster if a third of the lock would not reach `limit` there.
static bicycle model_for_limit(const test_rig *rig, double speed, double limit)
{
    bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, speed, 0);
    double needed = sqrt(limit * GRAVITY * model.wheelbase / fmin(model.lock / 3, 0.25));
    speed = fmin(fmax(speed, needed), fmin(0.7 * critical_speed(&model), 200));
    return make_bicycle(rig->tuning, rig->yaw_inertia, speed, 0);
}

// Toward the side on which it tips more easily: 1 for right.
static double weaker_turn(const test_rig *rig)
{
    return rig->tuning->center_of_mass.x > 0 ? -1 : 1;
}

typedef double plotted_value(const test_rig *rig);

// The angle grows ever faster, so that a vehicle that understeers gets to its limit too.
static winding wind_on(test_rig *rig, const bicycle *model, double limit, double extra_grip,
                       chart_line *line, plotted_value *value)
{
    start_rig(rig, (rig_start){DRIVE_TOWED, model->speed, true, extra_grip});
    run_rig(rig, 1);
    double side = weaker_turn(rig), lateral = 0, peak = 0, angle = 0;
    for (int tick = 1; tick < LONGEST_WINDING * TICK_RATE && angle < model->lock; tick++) {
        angle = angle_for(model, limit) * expm1(tick * TICK / WINDING_TIME * M_LN2);
        steer_rig(rig, model, side * angle);
        step_rig(rig);
        // Smoothed over a few ticks, so that one jolt is no peak.
        lateral += (side * rig->lateral - lateral) / 4;
        if (lateral > peak) {
            peak = lateral;
            add_point(line, lateral, value(rig));
        }
        // In a spin the chassis turns faster than its path does, and the turn is no longer steady.
        double overtaking = side * rig->yaw_rate * rig->speed / GRAVITY - lateral;
        if (has_lifted(rig)) {
            return (winding){END_LIFTS, peak};
        }
        if (overtaking > limit / 10 || has_spun(rig)) {
            return (winding){END_SPINS, peak};
        }
        if (peak > limit / 4 && lateral < 0.97 * peak) {
            return (winding){END_SLIDES_WIDE, peak};
        }
    }
    return (winding){END_FULL_LOCK, peak};
}

typedef struct steady_turn {
    double angle_by_curvature; // m: L + K v² / g
    double speed;
} steady_turn;

// The mean of a left and a right turn, which takes out any pull to one side.
static steady_turn hold_turn(test_rig *rig, const bicycle *model, double speed, double angle)
{
    double angles = 0, curvatures = 0;
    for (int side = -1; side <= 1; side += 2) {
        start_rig(rig, (rig_start){.drive = DRIVE_TOWED, .speed = speed, .without_assist = true});
        steer_rig(rig, model, side * angle);
        run_rig(rig, 8 + fmin(angle / rig->tuning->steering.rate, 60));
        angles += rig_steering_angle(rig);
        curvatures += side * rig->yaw_rate / rig->speed;
    }
    return (steady_turn){angles / curvatures, rig->speed};
}

// From the same gentle turn at two speeds, in radians for each g.
static double measure_understeer(test_rig *rig, const bicycle *model, double limit)
{
    double angle = angle_for(model, limit / 10);
    steady_turn slow = hold_turn(rig, model, model->speed / 5, angle);
    steady_turn fast = hold_turn(rig, model, model->speed, angle);
    return GRAVITY * (fast.angle_by_curvature - slow.angle_by_curvature) /
           (fast.speed * fast.speed - slow.speed * slow.speed);
}

static double steering_degrees(const test_rig *rig)
{
    return rig_steering_angle(rig) * DEGREES;
}

void run_steady_circle(study *vehicle, outcome *result)
{
    test_rig *rig = &vehicle->rig;
    double speed = cornering_speed(vehicle, false, result);
    bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, speed, 0);
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    model = model_for_limit(rig, speed, expected_limit(rig->tuning, speed));
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    double limit = expected_limit(rig->tuning, model.speed);
    double understeer = measure_understeer(rig, &model, limit);
    if (has_lost_control(rig, result)) {
        return;
    }
    label_chart(&result->plot, "lateral acceleration (g)", "steering angle (°)");
    winding found = wind_on(rig, &model, limit, 0, add_line(&result->plot, "measured", LINE_SOLID),
                            steering_degrees);
    add_segment(&result->plot, "textbook, linear tyres", (chart_point){0, 0},
                (chart_point){limit, angle_for(&model, limit) * DEGREES});
    vehicle->on_pavement = ENDINGS[found.end].verdict;
    result->speed = model.speed;
    note(result, "at %.3g km/h; at the limit %s", model.speed * KMH, ENDINGS[found.end].at_limit);
    add_figure(result, (figure){"understeer_gradient", "understeer gradient", "°/g", 2,
                                understeer * DEGREES, model.understeer * DEGREES});
    add_figure(result, (figure){"grip_limit", "grip limit", "g", 2, found.peak, limit});
}

static double inner_load_percent(const test_rig *rig)
{
    double inner = 0;
    for (uint32_t i = weaker_turn(rig) > 0; i < 2 * rig->tuning->axle_count; i += 2) {
        inner += rig_wheel(rig, i).load;
    }
    return 100 * inner / total_load(rig->tuning, rig->speed);
}

void run_rollover(study *vehicle, outcome *result)
{
    const double most_grip = 10, spare_grip = 3, highest_limit = 20;
    test_rig *rig = &vehicle->rig;
    double speed = reachable_speed(vehicle, 20);
    bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, speed, 0);
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    if (expected_tip_limit(rig->tuning, speed) > highest_limit) {
        note(result, "its centre of mass is too low for any turn to tip it");
        return;
    }
    model = model_for_limit(rig, speed, expected_tip_limit(rig->tuning, speed));
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    double limit = expected_tip_limit(rig->tuning, model.speed);
    double grip = spare_grip * limit / expected_grip_limit(rig->tuning, model.speed);
    grip = fmin(fmax(grip, 1), most_grip);
    label_chart(&result->plot, "lateral acceleration (g)", "load on the inner wheels (%)");
    chart_line *line = add_line(&result->plot, "measured", LINE_SOLID);
    winding found = wind_on(rig, &model, limit, grip - 1, line, inner_load_percent);
    add_segment(&result->plot, "textbook, rigid", line->points[0], (chart_point){limit, 0});
    if (found.end != END_LIFTS) {
        note(result,
             "its inner wheels stay down up to %.2f g, the most that it reaches on %.2g "
             "times the grip of pavement",
             found.peak, grip);
        return;
    }
    result->speed = model.speed;
    note(result, "on %.2g times the grip of pavement", grip);
    if (vehicle->on_pavement != NULL) {
        note(result, "on pavement %s", vehicle->on_pavement);
    }
    add_figure(result, (figure){"limit", "inner wheels lift", "g", 2, found.peak, limit});
}
