// The ray probes of a whole batch at once, for its bodies that are on open ground: near nothing but
// one heightfield, which is neither turned nor moving. They find what `tr_probe` would.
#ifndef TR_OPEN_GROUND_H
#define TR_OPEN_GROUND_H

#include "dynamics/probe.h"
#include "geometry/grid_rays.h"

typedef struct open_ground {
    grid_origins origins; // the bodies' centres of mass
    const collider *frames[LANE_COUNT];
} open_ground;

// In the world's axes. A probe that finds nothing has its body's Y for a normal.
typedef struct open_footings {
    vec3_block normals;
    lane_floats heights; // of the centre of mass over the ground's plane
    uint32_t triangles[LANE_COUNT];
    uint32_t found; // one bit for each lane
} open_footings;

// Each lane's probes are longer by its `beyond`. Returns a bit for each body that it has settled.
// The others are not on open ground, or may be on a bump, and need `tr_probe`.
typedef uint32_t open_ground_kernel(const batch *bodies, const probe *probes, uint32_t count,
                                    const float *beyond, open_ground *ground,
                                    open_footings *footings);
DECLARE_KERNEL(open_ground_kernel, tr_probe_open_ground);

#endif
