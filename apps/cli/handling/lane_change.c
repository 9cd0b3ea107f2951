// The double lane change of ISO 3888-1: the highest speed at which no tyre leaves the lanes.
#include "driver.h"
#include "manoeuvre.h"

#include <math.h>

enum {
    LANE_COUNT = 3,
    FASTEST = 200,   // km/h
    COARSE_STEP = 10 // km/h
};

// In metres. A lane is 0.25 m wider than `widths` times the vehicle.
static const struct {
    double start, end, widths, right_edge;
} LAYOUT[LANE_COUNT] = {{0, 15, 1.1, 0}, {45, 70, 1.2, -3.5}, {95, 125, 1.3, 0}};

// The driver tries each of these at every speed.
typedef struct driving_style {
    double preview; // s
    double overlap; // m by which a swerve reaches into the lanes at its ends
} driving_style;

static const driving_style STYLES[] = {{0.4, 5}, {0.4, 2}, {0.7, 2}, {0.7, -2}, {1.1, -2}};

typedef struct course {
    double middle[LANE_COUNT], width[LANE_COUNT]; // the first lane's middle is at 0 east
    double entry;                                 // m north of the vehicle's start
    double length;                                // of the vehicle, over its axles
    driving_style style;
} course;

static course lay_out(const tread_vehicle_tuning *tuning)
{
    double width = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        width = fmax(tuning->axles[i].track + tuning->axles[i].wheel_width, width);
    }
    course lanes = {.entry = tuning->axles[0].offset + 10,
                    .length =
                        tuning->axles[0].offset - tuning->axles[tuning->axle_count - 1].offset};
    for (int i = 0; i < LANE_COUNT; i++) {
        lanes.width[i] = LAYOUT[i].widths * width + 0.25;
        lanes.middle[i] = LAYOUT[i].right_edge + (lanes.width[0] - lanes.width[i]) / 2;
    }
    return lanes;
}

// Half a cosine wave joins the middle of each lane to that of the next.
static double line_through(const course *lanes, double along)
{
    double east = 0;
    for (int i = 1; i < LANE_COUNT; i++) {
        double from = LAYOUT[i - 1].end - lanes->style.overlap;
        double to = LAYOUT[i].start + lanes->style.overlap;
        double share = fmin(fmax((along - from) / (to - from), 0), 1);
        east += (lanes->middle[i] - lanes->middle[i - 1]) * (1 - cos(M_PI * share)) / 2;
    }
    return east;
}

typedef struct attempt {
    const course *lanes;
    double shift; // of the centre of mass from the vehicle's middle
} attempt;

static double line_for(const void *context, double north)
{
    const attempt *run = context;
    return line_through(run->lanes, north - run->lanes->entry) + run->shift;
}

// `edges` get the outer edges of the first axle's tyres, and may be NULL.
static bool is_between_cones(const test_rig *rig, const course *lanes, chart_line *edges)
{
    bool is_clean = true;
    for (uint32_t wheel = 0; wheel < 2 * rig->tuning->axle_count; wheel++) {
        tread_position point = rig_wheel(rig, wheel).point;
        double along = -point.z - lanes->entry;
        double edge =
            point.x + (wheel % 2 ? 0.5 : -0.5) * rig->tuning->axles[wheel / 2].wheel_width;
        for (int i = 0; i < LANE_COUNT; i++) {
            is_clean &= along < LAYOUT[i].start || along > LAYOUT[i].end ||
                        fabs(edge - lanes->middle[i]) <= lanes->width[i] / 2;
        }
        if (edges != NULL && wheel < 2 && along >= 0 && along <= LAYOUT[LANE_COUNT - 1].end) {
            add_point(&edges[wheel], along, -edge);
        }
    }
    return is_clean;
}

static bool drive_through(test_rig *rig, const course *lanes, double speed, chart_line *edges)
{
    bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, speed, speed);
    if (!can_turn(&model)) {
        return false;
    }
    driver who = make_driver(&model, fmax(lanes->style.preview, lanes->length / (2 * speed)));
    attempt run = {lanes, rig->tuning->center_of_mass.x};
    start_rig(rig, (rig_start){.drive = DRIVE_TOWED, .speed = speed});
    double finish = lanes->entry + LAYOUT[LANE_COUNT - 1].end + lanes->length;
    while (rig->north < finish) {
        follow_line(&who, rig, line_for, &run);
        step_rig(rig);
        if (!is_between_cones(rig, lanes, edges) || has_lifted(rig) || has_spun(rig) ||
            rig->time * speed > 2 * (fabs(lanes->entry) + fabs(finish))) {
            return false;
        }
    }
    return true;
}

// Leaves the course with the style that got through.
static bool is_clean_at(test_rig *rig, course *lanes, int kmh)
{
    course tried = *lanes;
    for (size_t i = 0; i < sizeof STYLES / sizeof STYLES[0]; i++) {
        tried.style = STYLES[i];
        if (drive_through(rig, &tried, kmh / KMH, NULL)) {
            *lanes = tried;
            return true;
        }
    }
    return false;
}

// In km/h, or 0. Coming down from above is quick, as a run ends at its first cone.
static int find_clean_speed(test_rig *rig, course *lanes, int fastest)
{
    int clean = fastest, failed = fastest + 1;
    while (clean > 0 && !is_clean_at(rig, lanes, clean)) {
        failed = clean;
        clean = (clean - 1) / COARSE_STEP * COARSE_STEP;
    }
    while (clean > 0 && failed - clean > 1) {
        int middle = (clean + failed) / 2;
        *(is_clean_at(rig, lanes, middle) ? &clean : &failed) = middle;
    }
    return clean;
}

static void draw(test_rig *rig, const course *lanes, double speed, chart *plot)
{
    label_chart(plot, "along the course (m)", "to the left (m)");
    chart_line *edges = add_line(plot, "left front tyre", LINE_SOLID);
    add_line(plot, "right front tyre", LINE_SOLID);
    drive_through(rig, lanes, speed, edges);
    chart_line *cones = add_line(plot, "cones", LINE_DOTS);
    for (int i = 0; i < LANE_COUNT; i++) {
        for (int along = (int)LAYOUT[i].start; along <= LAYOUT[i].end; along += 5) {
            add_point(cones, along, -lanes->middle[i] - lanes->width[i] / 2);
            add_point(cones, along, -lanes->middle[i] + lanes->width[i] / 2);
        }
    }
}

void run_lane_change(study *vehicle, outcome *result)
{
    test_rig *rig = &vehicle->rig;
    bicycle model = make_bicycle(rig->tuning, rig->yaw_inertia, 1, 0);
    if (!can_corner(vehicle, &model, result)) {
        return;
    }
    course lanes = lay_out(rig->tuning);
    lanes.style = STYLES[0];
    int fastest = vehicle->top_speed > 0 ? (int)fmin(vehicle->top_speed * KMH, FASTEST) : FASTEST;
    if (fastest == 0) {
        note(result, "its top speed is below 1 km/h");
        return;
    }
    int clean = find_clean_speed(rig, &lanes, fastest);
    if (clean == 0) {
        int slowest = fastest < COARSE_STEP ? fastest : COARSE_STEP;
        draw(rig, &lanes, slowest / KMH, &result->plot);
        note(result, "the driver leaves the lanes at every speed down to %d km/h", slowest);
        return;
    }
    draw(rig, &lanes, clean / KMH, &result->plot);
    result->speed = clean / KMH;
    note(result, "%s",
         clean == FASTEST   ? "no higher speed is tried"
         : clean == fastest ? "that is its top speed"
                            : "any faster, the driver leaves the lanes");
    add_figure(result, (figure){"speed", "highest clean speed", "km/h", 0, clean, NAN});
}
