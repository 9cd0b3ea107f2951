// The separating axis test between polyhedra.
#ifndef TR_SEPARATION_H
#define TR_SEPARATION_H

#include "geometry/convex.h"

typedef struct separation {
    float gap;
    vec3 normal;    // out of `owner`
    uint32_t index; // of the owner's face or edge
} separation;

// Each finds the axis of widest gap, but returns the first whose gap is beyond `enough`.
separation tr_face_separation(const convex *owner, const convex *other, float enough);
separation tr_edge_separation(const convex *owner, const convex *other, float enough);

#endif
