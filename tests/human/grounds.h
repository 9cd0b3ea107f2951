// Levels for the tests of humans.
#ifndef GROUNDS_H
#define GROUNDS_H

#include "support/people.h"

typedef float height_function(double x, double z, double parameter);

// A square heightfield about a place. `materials` has one for each cell, or is NULL.
tread_id place_field(tread_world *world, uint32_t cells, float cell, height_function *height,
                     double parameter, const uint8_t *materials, tread_placement_def def);
// A plane through the origin that rises toward -Z: a heightfield, or else a turned box.
tread_world *new_slope_world(double degrees, bool is_field, uint32_t material);
// A box on a floor at 0, across the way north, from `near` to `far` metres ahead of the origin.
tread_id place_across(tread_world *world, double near, double far, double bottom, double top);

// The height of the level under a place, by a ray from just above it.
double ground_under(const tread_world *world, tread_position place);
// Runs until a human stalls, for at most so long, and returns that event.
tread_event run_to_stall(tread_world *world, double seconds);

#endif
