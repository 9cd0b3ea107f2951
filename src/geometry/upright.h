// An upright capsule against triangles, eight at a time.
//
// One measure serves for everything: the gap to each triangle, and the direction in which it grows.
// Both shapes are convex, so along a straight move the gap is a convex function of time. Its
// tangent never overshoots, and Newton's method makes a sweep of it.
#ifndef TR_UPRIGHT_H
#define TR_UPRIGHT_H

#include "base/dispatch.h"

// With no length it is a sphere.
typedef struct upright {
    vec3 base;    // the centre of its lower end
    float length; // from there up to the centre of its upper end
    float radius;
} upright;

ALWAYS_INLINE box3 upright_bounds(upright shape)
{
    return box_sweep(box_around(shape.base, v_splat(shape.radius)), (vec3){0, shape.length, 0});
}

// Triangles, each grown by a radius. One with two corners alike is a capsule, and with three a
// sphere, so that every part of a body can be made of them.
typedef struct facet_block {
    vec3_block corners[3];
    float radius[LANE_COUNT];

    // From tr_facets_prepare. Edge i leads from corner i to the next.
    vec3_block normal; // zero for a facet without area
    vec3_block edges[3], inward[3];
    float per_length[3][LANE_COUNT], per_run[3][LANE_COUNT]; // 1 / the square, and that from above

    // From tr_facets_measure.
    vec3_block away;
    float gap[LANE_COUNT];
    float height[LANE_COUNT]; // of the nearest point of the capsule's axis, above its base
} facet_block;

// In each of these `count` is of facets. Preparing fills the lanes past the last.
typedef void facets_prepare_kernel(facet_block *blocks, uint32_t count);
DECLARE_KERNEL(facets_prepare_kernel, tr_facets_prepare);

typedef void facets_measure_kernel(facet_block *blocks, uint32_t count, const upright *shape);
DECLARE_KERNEL(facets_measure_kernel, tr_facets_measure);

// Gaps are not trusted to less than this (m).
#define GAP_NOISE 2e-5f

// Returns the share of a move, at most `limit`, after which the capsule would be `depth` inside a
// facet, or deeper inside one than it began. The blocks have been measured for that capsule.
typedef float facets_sweep_kernel(const facet_block *blocks, uint32_t count, const upright *shape,
                                  vec3 move, float depth, float limit);
DECLARE_KERNEL(facets_sweep_kernel, tr_facets_sweep);

#endif
