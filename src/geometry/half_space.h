// The motion nearest to a wanted one that a few planes allow.
#ifndef TR_HALF_SPACE_H
#define TR_HALF_SPACE_H

#include "geometry/convex.h"

typedef struct allowed {
    vec3 point;
    uint32_t binding; // one bit for each plane that holds it back
} allowed;

// Finds the point nearest to `wanted` that is on or in front of every plane. False if there is
// none. Normals are of unit length, and there are at most 32 planes.
bool tr_nearest_allowed(vec3 wanted, const plane *planes, uint32_t count, allowed *result);

#endif
