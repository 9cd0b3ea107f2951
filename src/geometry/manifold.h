// Where two convex shapes touch, or are about to.
#ifndef TR_MANIFOLD_H
#define TR_MANIFOLD_H

#include "geometry/convex.h"

enum {
    MANIFOLD_POINTS = 4
};

typedef struct manifold_point {
    vec3 point; // on a
    float gap;  // to b along the normal; negative in overlap
} manifold_point;

typedef struct manifold {
    vec3 normal;  // from b toward a
    vec3 advance; // how far a travels, relative to b, before the points meet
    uint32_t count;
    manifold_point points[MANIFOLD_POINTS];
} manifold;

// Both shapes are in one frame. Points count if they are within `margin`, or if `motion`, which is
// a's relative to b over the coming tick, would bring them together. `a` is not a triangle.
bool tr_collide(const convex *a, const convex *b, vec3 motion, float margin, manifold *result);

// The same, but held to one face of b, whether or not that is the shortest way out.
bool tr_collide_with_face(const convex *a, const convex *b, uint32_t face, vec3 advance,
                          float margin, manifold *result);

// Keeps the deepest point and the three that span the most area with it.
void tr_manifold_reduce(manifold *result, const manifold_point *points, uint32_t count);

float tr_manifold_gap(const manifold *contact);

#endif
