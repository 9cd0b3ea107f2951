// Ride frequency and damping, from one small bounce.
#include "manoeuvre.h"

#include <math.h>

// The push would move an undamped chassis by this share of its free travel.
static const double BOUNCE_SHARE = 0.3;
static const double PERIODS = 3;

// m that the chassis can move either way with all springs in their linear range.
static double free_travel(const test_rig *rig)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < 2 * rig->tuning->axle_count; i++) {
        const tread_axle *axle = &rig->tuning->axles[i / 2];
        double compression = rig_wheel(rig, i).compression;
        double stop = axle->travel - (axle->bump_stop > 0 ? axle->bump_stop_length : 0);
        least = fmin(fmin(compression, stop - compression), least);
    }
    return least;
}

// Pitch would mix a second frequency in, so each tick's is taken out again.
static void step_level(test_rig *rig)
{
    double pitch = tread_angles_from_quat(rig->body.rotation).pitch;
    double spin = -pitch / TICK - rig->body.spin.x;
    push_rig(rig, (tread_vec3){0}, (tread_vec3){(float)(spin * rig->pitch_inertia), 0, 0});
    step_rig(rig);
}

// Samples of a damped spring obey next = a x this + b x last (Prony's method). These are the sums
// for the least squares of a and b.
typedef struct recurrence {
    double this_this, this_last, last_last, next_this, next_last;
} recurrence;

// The roots of z² = a z + b are exp(s x TICK), where s² + 2 ζ ω s + ω² = 0.
static oscillator solve(const recurrence *sums)
{
    double determinant = sums->this_this * sums->last_last - sums->this_last * sums->this_last;
    double a =
        (sums->next_this * sums->last_last - sums->next_last * sums->this_last) / determinant;
    double b =
        (sums->next_last * sums->this_this - sums->next_this * sums->this_last) / determinant;
    double decay = -log(-b) / 2, cosine = a / (2 * sqrt(-b));
    double squared = decay * decay + (cosine < 1 ? pow(acos(cosine), 2) : -pow(acosh(cosine), 2));
    return (oscillator){sqrt(squared) / (2 * M_PI * TICK), decay / sqrt(squared)};
}

// The height of a damped spring that leaves its rest at 1 m/s.
static double expected_height(oscillator spring, double time)
{
    double natural = 2 * M_PI * spring.frequency, ratio = spring.damping_ratio;
    double rate = natural * sqrt(fmax(fabs(1 - ratio * ratio), 1e-9));
    return exp(-ratio * natural * time) * (ratio < 1 ? sin(rate * time) : sinh(rate * time)) / rate;
}

void run_ride(study *vehicle, outcome *result)
{
    test_rig *rig = &vehicle->rig;
    oscillator expected = expected_bounce(rig->tuning);
    start_rig(rig, (rig_start){.drive = DRIVE_COASTING});
    run_rig(rig, 3);
    double speed = -BOUNCE_SHARE * free_travel(rig) * 2 * M_PI * expected.frequency;
    if (!(speed < 0)) {
        note(result, "at rest, a wheel is off the ground or on its bump stop");
        return;
    }
    label_chart(&result->plot, "time (s)", "height (mm)");
    chart_line *line = add_line(&result->plot, "measured", LINE_SOLID);
    chart_line *textbook = add_line(&result->plot, "textbook", LINE_DASHED);
    add_point(line, 0, 0);
    add_point(textbook, 0, 0);
    double rest = rig->body.center_of_mass.y, height = 0, last = 0;
    push_rig(rig, (tread_vec3){0, (float)(speed * rig->tuning->mass), 0}, (tread_vec3){0});
    recurrence sums = {0};
    for (int tick = 1; tick * TICK * expected.frequency <= PERIODS; tick++) {
        step_level(rig);
        double next = rig->body.center_of_mass.y - rest;
        sums.this_this += height * height;
        sums.this_last += height * last;
        sums.last_last += last * last;
        sums.next_this += next * height;
        sums.next_last += next * last;
        last = height;
        height = next;
        add_point(line, tick * TICK, 1000 * height);
        add_point(textbook, tick * TICK, 1000 * speed * expected_height(expected, tick * TICK));
    }
    oscillator measured = solve(&sums);
    if (!isfinite(measured.frequency) || !isfinite(measured.damping_ratio)) {
        note(result, "it does not move like a damped spring: the chassis may be on the ground, or "
                     "the suspension too stiff for a tick");
        return;
    }
    note(result, "in bounce");
    add_figure(result, (figure){"frequency", "natural frequency", "Hz", 2, measured.frequency,
                                expected.frequency});
    add_figure(result, (figure){"damping_ratio", "damping ratio", "", 2, measured.damping_ratio,
                                expected.damping_ratio});
}
