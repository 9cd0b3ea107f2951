// Plain geometry in doubles, which tries every triangle, to check queries against.
#ifndef REFERENCE_H
#define REFERENCE_H

#include "support/chance.h"
#include "support/game.h"

typedef tread_position point;

point widened(tread_vec3 v);
// a + b * factor
point moved(point a, point b, double factor);
// A point of a frame, in the world.
point in_world(tread_pose frame, point local);

typedef struct soup {
    point (*corners)[3];
    uint32_t count;
} soup;

// The piece's triangles in the world, in the order of its source. Free `corners`.
soup soup_of(const tread_piece *piece, tread_pose frame);
// INFINITY for a miss.
double soup_ray(soup triangles, point origin, point direction);
double soup_distance(soup triangles, point from);

// Places a piece, and returns its triangles. Releases the caller's reference.
soup place_soup(tread_world *world, tread_piece *piece, tread_pose frame);

tread_hit cast_ray(const tread_world *world, tread_ray ray);
tread_hit cast_shape(const tread_world *world, tread_shape shape, tread_quat rotation,
                     tread_ray ray);
size_t count_overlaps(const tread_world *world, tread_shape shape, tread_pose pose);
// A prop of one part.
tread_id spawn_shape(tread_world *world, tread_shape shape, tread_pose pose);

#endif
