// A public level, loaded into Tread and into Embree side by side.
#ifndef MESH_PEER_H
#define MESH_PEER_H

#include "exact.h"
#include "support/test.h"

#include <embree3/rtcore.h>

enum {
    LEVEL_COUNT = 5
};

typedef struct level {
    const char *name;
    tread_world *world;
    tread_mesh_def mesh;
    tread_bounds bounds;
    RTCDevice device;
    RTCScene scene;
} level;

level open_level(int index);
// Takes over the caller's reference to the piece, which is a mesh.
level level_of(const char *name, tread_piece *piece);
void close_level(level *pair);

// A point on a triangle. Each triangle is as likely as any other, so detail gets most of them.
vector random_surface_point(const level *pair);
// Where Embree's robust mode finds a ray's first hit, or infinity.
double embree_ray(const level *pair, const tread_ray *ray);
// How far a point is from the level, in doubles, over the triangles that Embree finds near it.
double embree_clearance(const level *pair, vector point);
// The same for a segment, but at most `limit`.
double embree_segment_clearance(const level *pair, vector from, vector to, double limit);

#endif
