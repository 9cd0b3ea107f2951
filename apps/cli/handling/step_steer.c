// The step steer, after ISO 7401.
#include "manoeuvre.h"

#include <math.h>

enum {
    STEP_TICKS = 8 * TICK_RATE
};

// The step aims for this share of the limit, where tyres are still close to linear.
static const double STEP_SHARE = 0.25;

typedef struct response {
    double yaw_rates[STEP_TICKS + 1];
} response;

static double steady_rate(const response *step)
{
    return step->yaw_rates[STEP_TICKS];
}

static double response_time(const response *step)
{
    const double *rates = step->yaw_rates;
    double target = 0.9 * steady_rate(step);
    int tick = 1;
    while (tick < STEP_TICKS && rates[tick] < target) {
        tick++;
    }
    return (tick - (rates[tick] - target) / (rates[tick] - rates[tick - 1])) * TICK;
}

static double overshoot_percent(const response *step)
{
    double peak = 0;
    for (int tick = 0; tick <= STEP_TICKS; tick++) {
        peak = fmax(step->yaw_rates[tick], peak);
    }
    return 100 * (peak / steady_rate(step) - 1);
}

static void draw(chart_line *line, const response *step, double seconds)
{
    for (int tick = 0; tick <= STEP_TICKS && tick * TICK <= seconds; tick++) {
        add_point(line, tick * TICK, step->yaw_rates[tick] * DEGREES);
    }
}

void run_step_steer(study *vehicle, outcome *result)
{
    test_rig *rig = &vehicle->rig;
    const tread_vehicle_tuning *tuning = rig->tuning;
    double speed = cornering_speed(vehicle, true, result);
    bicycle model = make_bicycle(tuning, rig->yaw_inertia, speed, speed);
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    // Past a few degrees, the geometry is no longer linear either.
    double angle = fmin(angle_for(&model, STEP_SHARE * expected_limit(tuning, speed)),
                        fmin(model.lock, 5 / DEGREES));
    start_rig(rig, (rig_start){.drive = DRIVE_TOWED, .speed = speed});
    run_rig(rig, 2);
    double pull = rig->yaw_rate;
    steer_rig(rig, &model, angle);
    response measured = {{0}}, textbook = {{0}};
    for (int tick = 1; tick <= STEP_TICKS; tick++) {
        step_rig(rig);
        measured.yaw_rates[tick] = rig->yaw_rate - pull;
    }
    if (has_lost_control(rig, result)) {
        return;
    }
    double drift = fabs(steady_rate(&measured) - measured.yaw_rates[STEP_TICKS - TICK_RATE]);
    if (has_lifted(rig) || !(drift < 0.02 * steady_rate(&measured))) {
        note(result, "at %.3g km/h it does not settle into a turn within %d s", speed * KMH,
             STEP_TICKS / TICK_RATE);
        return;
    }
    double reached = rig_steering_angle(rig);
    bicycle_state state = {0};
    for (int tick = 1; tick <= STEP_TICKS; tick++) {
        advance_bicycle(&model, &state, fmin(tuning->steering.rate * tick * TICK, reached), TICK);
        textbook.yaw_rates[tick] = state.yaw_rate;
    }
    result->speed = speed;
    note(result, "%.2g° at %.3g km/h", reached * DEGREES, speed * KMH);
    add_figure(result, (figure){"yaw_gain", "yaw gain", "1/s", 2, steady_rate(&measured) / reached,
                                GRAVITY / (speed * angle_for(&model, 1))});
    add_figure(result, (figure){"response_time", "response time", "s", 3, response_time(&measured),
                                response_time(&textbook)});
    add_figure(result, (figure){"overshoot", "overshoot", "%", 1, overshoot_percent(&measured),
                                overshoot_percent(&textbook)});
    double shown = ceil(5 * response_time(&measured));
    label_chart(&result->plot, "time (s)", "yaw rate (°/s)");
    draw(add_line(&result->plot, "measured", LINE_SOLID), &measured, shown);
    draw(add_line(&result->plot, "textbook", LINE_DASHED), &textbook, shown);
}
