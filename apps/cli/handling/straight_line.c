// Top speed, acceleration and braking.
#include "driver.h"
#include "manoeuvre.h"

#include <math.h>

static const double USUAL_SPEED = 100 / 3.6; // m/s
static const double LONGEST_RUN = 400;       // s
static const double STANDSTILL = 0.02;       // m/s

static bool can_drive(const study *vehicle, outcome *result)
{
    if (!is_driven(vehicle->rig.tuning)) {
        note(result, "no axle is driven");
    }
    return is_driven(vehicle->rig.tuning);
}

static chart_line *launch(test_rig *rig, outcome *result)
{
    start_rig(rig, (rig_start){.drive = DRIVE_ENGINE});
    rig->input.throttle = 1;
    label_chart(&result->plot, "time (s)", "speed (km/h)");
    chart_line *line = add_line(&result->plot, "measured", LINE_SOLID);
    add_point(line, 0, 0);
    return line;
}

void run_top_speed(study *vehicle, outcome *result)
{
    if (!can_drive(vehicle, result)) {
        return;
    }
    test_rig *rig = &vehicle->rig;
    chart_line *line = launch(rig, result);
    // The speed has stopped rising once it takes this long (s) to gain this share.
    const double patience = 5 + 2 * rig->tuning->gearbox.shift_time, least_gain = 0.001;
    double top = 0, mark = 0, mark_time = 0;
    bool is_lost = false;
    driver who = {0};
    while (rig->time < mark_time + patience && rig->time < LONGEST_RUN && !is_lost) {
        hold_straight(&who, rig);
        step_rig(rig);
        add_point(line, rig->time, rig->speed * KMH);
        top = fmax(rig->speed, top);
        if (top > mark * (1 + least_gain)) {
            mark = top;
            mark_time = rig->time;
        }
        is_lost = has_lost_control(rig, result);
    }
    vehicle->top_speed = top < STANDSTILL ? 0 : top;
    if (is_lost) {
        return;
    }
    if (top < STANDSTILL) {
        note(result, "it does not move off: it lacks the torque or the grip");
        return;
    }
    speed_limit expected = expected_top_speed(rig->tuning);
    result->speed = top;
    add_figure(result, (figure){"speed", "speed", "km/h", 1, top * KMH, expected.speed * KMH});
    add_segment(&result->plot, "textbook", (chart_point){0, expected.speed * KMH},
                (chart_point){rig->time, expected.speed * KMH});
    if (rig->time >= LONGEST_RUN) {
        note(result, "still rising after %.0f s", LONGEST_RUN);
    } else if (expected.gear > 0) {
        note(result, "in theory, set by %s in gear %u",
             expected.is_rev_limit ? "the rev limit" : "drag", expected.gear);
    }
}

void run_acceleration(study *vehicle, outcome *result)
{
    if (!can_drive(vehicle, result)) {
        return;
    }
    test_rig *rig = &vehicle->rig;
    double target = reachable_speed(vehicle, USUAL_SPEED), before = 0;
    chart_line *line = launch(rig, result);
    driver who = {0};
    while (rig->speed < target) {
        if (has_lost_control(rig, result)) {
            return;
        }
        if (rig->time > LONGEST_RUN) {
            note(result, "it does not reach %.3g km/h in %.0f s", target * KMH, LONGEST_RUN);
            return;
        }
        before = rig->speed;
        hold_straight(&who, rig);
        step_rig(rig);
        add_point(line, rig->time, fmin(rig->speed, target) * KMH);
    }
    double time = rig->time - TICK * (rig->speed - target) / (rig->speed - before);
    result->speed = target;
    note(result, "from 0 to %.3g km/h", target * KMH);
    add_figure(result,
               (figure){"time", "time", "s", 2, time, expected_time_to(rig->tuning, target)});
    chart_line *textbook = add_line(&result->plot, "textbook", LINE_DASHED);
    for (int i = 0; i <= 40; i++) {
        add_point(textbook, expected_time_to(rig->tuning, target * i / 40), target * i / 40 * KMH);
    }
}

static uint32_t count_locked_wheels(const test_rig *rig)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * rig->tuning->axle_count; i++) {
        count += rig_wheel(rig, i).spin_speed == 0;
    }
    return count;
}

static bool has_brakes(const tread_vehicle_tuning *tuning)
{
    bool any = false;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        any |= tuning->axles[i].brake_torque > 0;
    }
    return any;
}

void run_braking(study *vehicle, outcome *result)
{
    test_rig *rig = &vehicle->rig;
    if (!has_brakes(rig->tuning)) {
        note(result, "no axle has brakes");
        return;
    }
    double speed = reachable_speed(vehicle, USUAL_SPEED);
    start_rig(rig, (rig_start){.drive = DRIVE_COASTING, .speed = speed});
    rig->input.brake = 1;
    label_chart(&result->plot, "distance (m)", "speed (km/h)");
    chart_line *line = add_line(&result->plot, "measured", LINE_SOLID);
    add_point(line, 0, speed * KMH);
    uint32_t locked = 0;
    // The chassis rocks back as it stops, which may skip the standstill.
    while (rig->speed > STANDSTILL * fmin(speed, 1) && fabs(rig->course) < M_PI / 2) {
        step_rig(rig);
        add_point(line, rig->distance, rig->speed * KMH);
        locked = rig->speed > speed / 2 ? count_locked_wheels(rig) : locked;
        if (has_overturned(rig) || rig->time > LONGEST_RUN) {
            note(result, "from %.3g km/h it %s", speed * KMH,
                 has_overturned(rig) ? "overturns"
                                     : "does not stop: it lacks the brakes or the grip");
            return;
        }
    }
    double expected = expected_stopping_distance(rig->tuning, speed);
    double in_g = speed * speed / (2 * GRAVITY);
    result->speed = speed;
    note(result, "from %.3g km/h", speed * KMH);
    if (locked > 0) {
        note(result, "%u wheels lock", locked);
    }
    if (fabs(rig->heading) > 45 / DEGREES) {
        note(result, "it spins");
    }
    add_figure(result, (figure){"distance", "distance", "m", 2, rig->distance, expected});
    add_figure(result, (figure){"deceleration", "mean deceleration", "g", 2, in_g / rig->distance,
                                in_g / expected});
    chart_line *textbook = add_line(&result->plot, "textbook", LINE_DASHED);
    for (int i = 40; i > 0; i--) {
        double left = expected_stopping_distance(rig->tuning, speed * i / 40);
        add_point(textbook, expected - left, speed * i / 40 * KMH);
    }
    add_point(textbook, expected, 0);
}
