// One walker in a world of its own, in which nothing sleeps.
#ifndef OUTING_H
#define OUTING_H

#include "support/scene.h"

// Runs the statement that follows at 20, 60 and 144 Hz.
#define AT_EACH_RATE(rate)                                                                         \
    for (uint32_t rate = 20; (rate) != 0; (rate) = (rate) == 20 ? 60 : (rate) == 60 ? 144 : 0)

typedef struct outing {
    tread_world *world;
    tread_id id;
    uint32_t rate;
    tread_walker_tuning tuning; // change it before `enter`
    tread_walker_input input;   // `go` sends it
} outing;

typedef double height_function(double x, double z);

// With no level yet.
outing new_outing(uint32_t rate, const char *preset);
void enter(outing *self, tread_entity_def def);
// The biped at the origin of a level floor, facing north.
outing on_the_flat(uint32_t rate);
// It stands on the slope of place_slope, at the origin.
void enter_on_slope(outing *self, double slope_degrees, double heading_degrees);
// A square of so many cells, centred on the origin.
tread_piece *new_terrain(height_function *height, uint32_t cells, float cell_size);

void go(outing *self, double seconds);
void go_one_tick(outing *self);

tread_walker_state walker_of(const outing *self);
tread_position center_of(const outing *self);
// Clockwise, in degrees: from -180 to 180, and for each second.
double heading_of(const outing *self);
double turn_rate_of(const outing *self);
// Degrees between the hull's own up and a direction.
double lean_from(const outing *self, tread_vec3 up);
tread_vec3 slope_normal(double degrees);
// Seen from above.
double flat_distance(tread_position a, tread_position b);
// Changes its velocity.
void blast(outing *self, tread_vec3 velocity);

#define UP ((tread_vec3){0, 1, 0})

#endif
