// Where entities stand: the ground that they cover, free places in an area, and the surface there.
#ifndef TR_SCENARIO_SCATTER_H
#define TR_SCENARIO_SCATTER_H

#include "scenario/loader.h"

// A rectangle seen from above: x, then z.
typedef struct ground_area {
    double min[2], max[2];
} ground_area;

// What an entity of that tuning covers, round its own origin.
ground_area tr_footprint_of(tread_kind kind, const void *tuning, tread_quat rotation);

// Appends to `taken`, an array of ground_area, `count` places for a footprint. They lie within
// `area`, and clear of each other and of all that were there. The error has no place.
tread_status tr_scatter(const ground_area *area, const ground_area *footprint, size_t count,
                        uint64_t seed, growing_array *taken, tread_error *error);

// Puts a def on the highest surface at its x and z, in a world that holds the level alone. With
// `angles` it also leans with the slope, keeping their heading. The error has no place.
tread_status tr_stand_on_level(const scenario_loader *loader, const tread_angles *angles,
                               tread_entity_def *def, tread_error *error);
// The same for an upright capsule, which overlaps nothing: it steps aside from a wall.
tread_status tr_stand_capsule(const scenario_loader *loader, const tread_shape *capsule,
                              tread_entity_def *def, tread_error *error);

#endif
