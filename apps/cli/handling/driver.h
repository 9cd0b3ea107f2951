// A driver who follows a line northward by looking ahead, after MacAdam's preview model: the angle
// chosen is the one that, if held, would keep the bicycle model closest to the line.
#ifndef CLI_DRIVER_H
#define CLI_DRIVER_H

#include "rig.h"

enum {
    PREVIEW_POINTS = 8
};

typedef struct driver {
    bicycle model;
    double interval; // s between the points ahead
    // Where the model ends up, to the right, for one unit of each.
    double by_angle[PREVIEW_POINTS], by_sideways_speed[PREVIEW_POINTS], by_yaw_rate[PREVIEW_POINTS];
} driver;

// How far east the line lies.
typedef double driving_line(const void *course, double north);

// `preview` is in seconds.
driver make_driver(const bicycle *model, double preview);
void follow_line(const driver *who, test_rig *rig, driving_line *line, const void *course);
// Follows the line that the vehicle started on, at any speed. `who` starts zeroed.
void hold_straight(driver *who, test_rig *rig);

#endif
