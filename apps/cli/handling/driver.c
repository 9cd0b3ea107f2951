#include "driver.h"

#include <math.h>

static void predict(const driver *who, bicycle_state state, double angle, double *offsets)
{
    for (int i = 0; i < PREVIEW_POINTS; i++) {
        advance_bicycle(&who->model, &state, angle, who->interval);
        offsets[i] = state.offset;
    }
}

driver make_driver(const bicycle *model, double preview)
{
    driver who = {.model = *model, .interval = preview / PREVIEW_POINTS};
    predict(&who, (bicycle_state){0}, 1, who.by_angle);
    predict(&who, (bicycle_state){.sideways_speed = 1}, 0, who.by_sideways_speed);
    predict(&who, (bicycle_state){.yaw_rate = 1}, 0, who.by_yaw_rate);
    return who;
}

void follow_line(const driver *who, test_rig *rig, driving_line *line, const void *course)
{
    double sideways_speed = rig->speed * sin(rig->sideslip);
    double wanted = 0, effect = 0;
    for (int i = 0; i < PREVIEW_POINTS; i++) {
        double ahead = rig->speed * who->interval * (i + 1);
        double unsteered = rig->east + ahead * sin(rig->heading) +
                           sideways_speed * who->by_sideways_speed[i] +
                           rig->yaw_rate * who->by_yaw_rate[i];
        wanted += who->by_angle[i] * (line(course, rig->north + ahead) - unsteered);
        effect += who->by_angle[i] * who->by_angle[i];
    }
    steer_rig(rig, &who->model, isfinite(wanted / effect) ? wanted / effect : 0);
}

static double straight_line(const void *tuning, double north)
{
    (void)north;
    return ((const tread_vehicle_tuning *)tuning)->center_of_mass.x;
}

void hold_straight(driver *who, test_rig *rig)
{
    const double slowest = 3, preview = 0.7; // m/s and s
    if (rig->speed > slowest && fabs(rig->speed - who->model.speed) > rig->speed / 20) {
        bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, rig->speed, rig->speed);
        *who = make_driver(&model, preview);
    }
    rig->input.steer = 0;
    if (rig->speed > slowest && can_turn(&who->model)) {
        follow_line(who, rig, straight_line, rig->tuning);
    }
}
