// Distances and sweeps between convex shapes.
#ifndef TR_DISTANCE_H
#define TR_DISTANCE_H

#include "geometry/convex.h"

typedef struct closest {
    bool cores_touch; // then the normal means nothing, and the gap is only an upper bound
    float gap;        // between the surfaces; negative in overlap
    vec3 normal;      // from b toward a
    vec3 point;       // on b's surface
} closest;

// With `a` moved by `shift`.
closest tr_closest(cloud a, vec3 shift, cloud b);

typedef struct sweep_hit {
    float distance; // 0 when they overlap at the start
    vec3 normal;    // from what was struck toward what moves
    vec3 point;
} sweep_hit;

// Moves `a` along a unit direction until it touches `b`.
bool tr_sweep(cloud a, vec3 direction, float length, cloud b, sweep_hit *hit);

bool tr_convex_cast_ray(const convex *shape, vec3 origin, vec3 direction, float length,
                        sweep_hit *hit);

#endif
