// The turning circle: the diameter of the outermost wheel's path, on full lock at a crawl.
#include "manoeuvre.h"

#include <math.h>

// The crawl uses this share of the limit, so that the tyres hardly slip.
static const double CRAWL_SHARE = 0.02;
static const double LONGEST_CIRCLE = 200; // s

// A body that turns at a steady rate moves at right angles to the line from the centre.
static chart_point turning_centre(const test_rig *rig)
{
    double radius = rig->speed / rig->yaw_rate;
    return (chart_point){rig->east + radius * cos(rig->course),
                         rig->north - radius * sin(rig->course)};
}

static chart_point wheel_from(const test_rig *rig, uint32_t wheel, chart_point centre)
{
    tread_position hub = rig_wheel(rig, wheel).pose.position;
    return (chart_point){hub.x - centre.x, -hub.z - centre.y};
}

static double wheel_radius(const test_rig *rig, uint32_t wheel, chart_point centre)
{
    chart_point at = wheel_from(rig, wheel, centre);
    return hypot(at.x, at.y);
}

// Drives one lap, and returns the radius of the outermost wheel: its way over the angle turned,
// positive to the right.
static double drive_lap(test_rig *rig, chart *plot)
{
    chart_point centre = turning_centre(rig);
    uint32_t outer = 0, inner = 0;
    for (uint32_t i = 1; i < 2 * rig->tuning->axle_count; i++) {
        outer = wheel_radius(rig, i, centre) > wheel_radius(rig, outer, centre) ? i : outer;
        inner = wheel_radius(rig, i, centre) < wheel_radius(rig, inner, centre) ? i : inner;
    }
    chart_line *outer_line = add_line(plot, "outermost wheel", LINE_SOLID);
    chart_line *inner_line = add_line(plot, "innermost wheel", LINE_SOLID);
    double turned = 0, way = 0, end = rig->time + LONGEST_CIRCLE;
    while (fabs(turned) < 2 * M_PI && rig->time < end) {
        chart_point before = wheel_from(rig, outer, centre);
        step_rig(rig);
        turned += rig->yaw_rate * TICK;
        chart_point far = wheel_from(rig, outer, centre), near = wheel_from(rig, inner, centre);
        add_point(outer_line, far.x, far.y);
        add_point(inner_line, near.x, near.y);
        way += hypot(far.x - before.x, far.y - before.y);
    }
    return way / turned;
}

void run_turning_circle(study *vehicle, outcome *result)
{
    test_rig *rig = &vehicle->rig;
    const tread_vehicle_tuning *tuning = rig->tuning;
    bicycle model = make_bicycle(tuning, rig->yaw_inertia, 1, 0);
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    double expected = expected_turning_circle(tuning);
    double radius = model.wheelbase / tan(model.lock);
    double speed = sqrt(CRAWL_SHARE * expected_limit(tuning, 0) * GRAVITY * radius);
    start_rig(rig, (rig_start){.drive = DRIVE_TOWED, .speed = speed, .without_assist = true});
    rig->input.steer = 1;
    run_rig(rig, 4 + model.lock / tuning->steering.rate);
    if (!(fabs(rig->yaw_rate) * expected > rig->speed / 50)) {
        note(result, "on full lock it goes straight on");
        return;
    }
    label_chart(&result->plot, "east of the centre (m)", "north of the centre (m)");
    result->plot.is_map = true;
    double diameter = 2 * drive_lap(rig, &result->plot);
    if (has_overturned(rig)) {
        note(result, "on full lock it overturns");
        return;
    }
    result->speed = speed;
    note(result, "of the outermost wheel");
    if (diameter < 0) {
        note(result, "steering right turns it left");
    }
    add_figure(result, (figure){"diameter", "diameter", "m", 2, fabs(diameter), expected});
    chart_line *textbook = add_line(&result->plot, "textbook", LINE_DASHED);
    for (int i = 0; i <= 90; i++) {
        add_point(textbook, expected / 2 * cos(i * M_PI / 45), expected / 2 * sin(i * M_PI / 45));
    }
}
