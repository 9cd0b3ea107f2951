// The list of manoeuvres, and what they share.
#include "manoeuvre.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

const manoeuvre MANOEUVRES[MANOEUVRE_COUNT] = {
    {"top_speed", "Top speed", "Full throttle until the speed stops rising.", run_top_speed},
    {"acceleration", "Acceleration", "Full throttle from rest.", run_acceleration},
    {"braking", "Braking", "The full pedal, in neutral.", run_braking},
    {"steady_circle", "Steady circle", "The steering winds on slowly at a steady speed.",
     run_steady_circle},
    {"step_steer", "Step steer", "The steering jumps to a small angle and stays there.",
     run_step_steer},
    {"turning_circle", "Turning circle", "Full lock at a crawl, seen from above.",
     run_turning_circle},
    {"rollover", "Rollover", "An ever tighter turn, with grip to spare.", run_rollover},
    {"ride", "Ride", "The chassis is pushed down, and kept level as it bounces.", run_ride},
    {"lane_change", "Lane change", "The ISO 3888-1 course; the plot stretches its width.",
     run_lane_change},
};

void add_figure(outcome *result, figure value)
{
    result->figures[result->figure_count++] = value;
}

void note(outcome *result, const char *format, ...)
{
    size_t used = strlen(result->note);
    if (used > 0 && used + 2 < sizeof result->note) {
        memcpy(result->note + used, "; ", 3);
        used += 2;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->note + used, sizeof result->note - used, format, arguments);
    va_end(arguments);
}

double reachable_speed(const study *vehicle, double wanted)
{
    // The last tenth of the top speed takes most of the time.
    double easy = 0.9 * vehicle->top_speed;
    if (easy == 0 || easy >= wanted) {
        return wanted;
    }
    double step = pow(10, floor(log10(easy * KMH))) / KMH;
    return floor(easy / step) * step;
}

double cornering_speed(const study *vehicle, bool with_assist, outcome *result)
{
    const double usual_speed = 20, safe_share = 0.7;
    const test_rig *rig = &vehicle->rig;
    double speed = reachable_speed(vehicle, usual_speed);
    bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, speed, with_assist ? speed : 0);
    double critical = critical_speed(&model);
    if (critical < vehicle->top_speed || safe_share * critical < speed) {
        note(result, "oversteer makes it unstable above %.3g km/h", critical * KMH);
    }
    return fmin(speed, safe_share * critical);
}

bool can_corner(const study *vehicle, const bicycle *model, outcome *result)
{
    const double least_limit = 0.01; // g
    const tread_vehicle_tuning *tuning = vehicle->rig.tuning;
    const tread_axle *lead = &tuning->axles[leading_axle(tuning)];
    const char *reason = lead->steer_factor * lead->lock == 0 ? "no axle steers"
                         : model->lock == 0 ? "drive assist leaves no lock at this speed"
                         : total_load(tuning, model->speed) == 0 ? "lift takes it off the ground"
                         : !can_turn(model)
                             ? "its steering hardly turns it: the axles steer alike, or too little"
                         : expected_grip_limit(tuning, model->speed) < least_limit
                             ? "its tyres have no sideways grip at one end"
                         : expected_tip_limit(tuning, model->speed) < least_limit
                             ? "its centre of mass is not between its wheels"
                             : NULL;
    if (reason != NULL) {
        note(result, "%s", reason);
    }
    return reason == NULL;
}

bool has_lost_control(const test_rig *rig, outcome *result)
{
    if (has_overturned(rig)) {
        note(result, "it overturns at %.3g km/h", rig->speed * KMH);
    } else if (has_spun(rig)) {
        note(result, "it spins at %.3g km/h", rig->speed * KMH);
    }
    return has_overturned(rig) || has_spun(rig);
}
