// Walking a hierarchy, for kernels. The walks are inlined with the visitor that they are given.
#ifndef TR_BVH_WALK_H
#define TR_BVH_WALK_H

#include "base/lanes3.h"
#include "geometry/bvh.h"

// One bit for each child that overlaps a box.
ALWAYS_INLINE uint32_t node_overlaps(const bvh_node *node, box3 box)
{
    mask x = both(at_most(load(node->min.x), splat(box.max.x)),
                  at_least(load(node->max.x), splat(box.min.x)));
    mask y = both(at_most(load(node->min.y), splat(box.max.y)),
                  at_least(load(node->max.y), splat(box.min.y)));
    mask z = both(at_most(load(node->min.z), splat(box.max.z)),
                  at_least(load(node->max.z), splat(box.min.z)));
    return mask_bits(both(both(x, y), z));
}

typedef void box_leaf_visitor(void *context, uint32_t leaf);

ALWAYS_INLINE void walk_box(const bvh_node *nodes, box3 box, box_leaf_visitor *visit, void *context)
{
    uint32_t stack[BVH_STACK];
    uint32_t depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
        const bvh_node *node = &nodes[stack[--depth]];
        for (uint32_t hits = node_overlaps(node, box); hits != 0; hits &= hits - 1) {
            uint32_t child = node->children[lowest_bit(hits)];
            if ((child & BVH_LEAF) != 0) {
                visit(context, child & ~BVH_LEAF);
            } else {
                stack[depth++] = child;
            }
        }
    }
}

// A ray, ready for the slab test. On each axis it knows which side of a box it meets first.
typedef struct slab_ray {
    lanes near_origin[3], far_origin[3], inverse[3];
    uint32_t near_side[3], far_side[3]; // in floats from the start of a node
} slab_ray;

// Boxes are taken as larger by `thickness`, and by all that rounding could lose, so that a walk
// never passes over a leaf that an exact test would enter.
ALWAYS_INLINE slab_ray make_slab_ray(vec3 origin, vec3 direction, vec3 thickness)
{
    slab_ray ray;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float along = v_axis(direction, axis);
        float start = v_axis(origin, axis);
        float slack = v_axis(thickness, axis) + 2 * FLT_EPSILON * fabsf(start) + 1e-6f;
        uint32_t backward = along < 0;
        slack = copysignf(slack, along + 0.0f);
        ray.near_origin[axis] = splat(start + slack);
        ray.far_origin[axis] = splat(start - slack);
        ray.inverse[axis] = splat(1 / (fabsf(along) > 1e-20f ? along : copysignf(1e-20f, slack)));
        ray.near_side[axis] = (axis + 3 * backward) * LANE_COUNT;
        ray.far_side[axis] = (axis + 3 - 3 * backward) * LANE_COUNT;
    }
    return ray;
}

// Makes up for the rounding of the distances themselves.
#define SLAB_TOLERANCE 1.000001f

// One bit for each child that the ray enters within `length`, and where it does.
ALWAYS_INLINE uint32_t node_entries(const bvh_node *node, const slab_ray *ray, float length,
                                    float *entries)
{
    const float *sides = (const float *)(const void *)node;
    lanes near[3];
    lanes far[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        near[axis] = mul(sub(load(sides + ray->near_side[axis]), ray->near_origin[axis]),
                         ray->inverse[axis]);
        far[axis] =
            mul(sub(load(sides + ray->far_side[axis]), ray->far_origin[axis]), ray->inverse[axis]);
    }
    lanes enter = greater(greater(near[0], near[1]), greater(near[2], zero()));
    lanes leave = lesser(lesser(far[0], far[1]), lesser(far[2], splat(length)));
    store(entries, enter);
    return mask_bits(at_most(enter, scale(leave, SLAB_TOLERANCE)));
}

// Returns the ray's new length: shorter, if it hit something.
typedef float ray_leaf_visitor(void *context, uint32_t leaf, float length);

typedef struct pending_child {
    uint32_t child;
    float entry;
} pending_child;

// A node is no larger than a leaf.
ALWAYS_INLINE void fetch_child(const bvh_node *nodes, const void *leaves, uint32_t leaf_size,
                               uint32_t child)
{
    size_t index = child & ~BVH_LEAF;
    prefetch((child & BVH_LEAF) != 0 ? (const char *)leaves + index * leaf_size
                                     : (const char *)&nodes[index],
             leaf_size);
}

// Visits leaves from near to far, fetching those that it puts off, and returns the ray's last
// length.
ALWAYS_INLINE float walk_ray(const bvh_node *nodes, const void *leaves, uint32_t leaf_size,
                             const slab_ray *ray, float length, ray_leaf_visitor *visit,
                             void *context)
{
    pending_child stack[BVH_STACK];
    uint32_t depth = 0;
    uint32_t current = 0;
    for (;;) {
        uint32_t hits = 0;
        float entries[LANE_COUNT];
        if ((current & BVH_LEAF) != 0) {
            length = visit(context, current & ~BVH_LEAF, length);
        } else {
            hits = node_entries(&nodes[current], ray, length, entries);
        }
        if (hits == 0) {
            do {
                if (depth == 0) {
                    return length;
                }
            } while (stack[--depth].entry > length * SLAB_TOLERANCE);
            current = stack[depth].child;
            continue;
        }
        // Go on with the nearest child, and stack the others with the nearer on top.
        const uint32_t *children = nodes[current].children;
        const uint32_t floor = depth;
        pending_child nearest = {children[lowest_bit(hits)], entries[lowest_bit(hits)]};
        for (hits &= hits - 1; hits != 0; hits &= hits - 1) {
            pending_child next = {children[lowest_bit(hits)], entries[lowest_bit(hits)]};
            pending_child later = next.entry < nearest.entry ? nearest : next;
            nearest = next.entry < nearest.entry ? next : nearest;
            fetch_child(nodes, leaves, leaf_size, later.child);
            uint32_t place = depth++;
            for (; place > floor && stack[place - 1].entry < later.entry; place--) {
                stack[place] = stack[place - 1];
            }
            stack[place] = later;
        }
        current = nearest.child;
    }
}

#endif
