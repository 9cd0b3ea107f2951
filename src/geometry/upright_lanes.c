#include "base/lanes3.h"
#include "geometry/upright.h"

// A face converges in one step and an edge in a few. A graze halves its distance with each.
enum {
    MOST_NEWTON_STEPS = 20
};

// A float normal is good enough while it misplaces the plane no more than a float coordinate of
// this size (m) is misplaced.
static const float TRUSTED_LEVER = 100;

ALWAYS_INLINE lanes safe_reciprocal(lanes square_length)
{
    return reciprocal(greater(square_length, splat(1e-20f)));
}

// The cross product of a sliver's edges loses most of its digits, so those are done in doubles.
ALWAYS_INLINE void prepare_normals(facet_block *block)
{
    lanes3 first = load3(&block->edges[0]);
    lanes3 second = load3(&block->edges[1]);
    lanes3 corner = load3(&block->corners[0]);
    lanes3 across = cross3(first, second);
    lanes area = dot3(across, across);
    store3(&block->normal, scale3(across, reciprocal(root(greater(area, splat(1e-30f))))));

    lanes error =
        mul(mul(dot3(first, first), dot3(second, second)), offset(dot3(corner, corner), 1));
    mask slivers = above(error, scale(area, square(TRUSTED_LEVER)));
    for (uint32_t bits = mask_bits(slivers); bits != 0; bits &= bits - 1) {
        uint32_t lane = lowest_bit(bits);
        dvec3 start = widen(block_get(&block->corners[0], lane));
        dvec3 exact = d_cross(d_sub(widen(block_get(&block->corners[1], lane)), start),
                              d_sub(widen(block_get(&block->corners[2], lane)), start));
        block_set(&block->normal, lane, d_direction(exact, VEC3_ZERO));
    }
}

// Spare lanes get the first facet again, which changes no result.
ALWAYS_INLINE void fill_spare_lanes(facet_block *block, uint32_t used)
{
    static const float indices[LANE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7};
    mask is_used = below(load(indices), splat((float)used));
    for (uint32_t i = 0; i < 3; i++) {
        vec3_block *corner = &block->corners[i];
        store3(corner, choose3(is_used, load3(corner), splat3(block_get(corner, 0))));
    }
    store(block->radius, choose(is_used, load(block->radius), splat(block->radius[0])));
}

void KERNEL(tr_facets_prepare)(facet_block *blocks, uint32_t count)
{
    if (count % LANE_COUNT != 0) {
        fill_spare_lanes(&blocks[count / LANE_COUNT], count % LANE_COUNT);
    }
    for (facet_block *block = blocks; (uint32_t)(block - blocks) * LANE_COUNT < count; block++) {
        for (uint32_t i = 0; i < 3; i++) {
            lanes3 edge = sub3(load3(&block->corners[(i + 1) % 3]), load3(&block->corners[i]));
            lanes run = add_product(mul(edge.x, edge.x), edge.z, edge.z);
            store3(&block->edges[i], edge);
            store(block->per_run[i], safe_reciprocal(run));
            store(block->per_length[i], safe_reciprocal(add_product(run, edge.y, edge.y)));
        }
        prepare_normals(block);
        for (uint32_t i = 0; i < 3; i++) {
            store3(&block->inward[i], cross3(load3(&block->normal), load3(&block->edges[i])));
        }
    }
}

// The shortest way from a facet to the capsule's axis.
typedef struct nearest {
    lanes3 away;
    lanes distance, height;
} nearest;

// Here `away` has its full length, and `distance` is the square of that. Seen from above the axis
// is a point, which gives a first guess along the edge. Each is then clamped to the other in turn.
ALWAYS_INLINE nearest nearest_on_edge(const facet_block *block, uint32_t index, lanes3 from_corner,
                                      lanes length)
{
    lanes3 edge = load3(&block->edges[index]);
    lanes level = add_product(mul(from_corner.x, edge.x), from_corner.z, edge.z);
    lanes share = clamp(mul(level, load(block->per_run[index])), zero(), splat(1));
    lanes height = clamp(sub(mul(edge.y, share), from_corner.y), zero(), length);
    share =
        mul(add_product(level, add(from_corner.y, height), edge.y), load(block->per_length[index]));
    lanes3 away = sub3(from_corner, scale3(edge, clamp(share, zero(), splat(1))));
    height = clamp(negate(away.y), zero(), length);
    away.y = add(away.y, height);
    return (nearest){away, dot3(away, away), height};
}

ALWAYS_INLINE nearest choose_nearest(mask m, nearest a, nearest b)
{
    return (nearest){choose3(m, a.away, b.away), choose(m, a.distance, b.distance),
                     choose(m, a.height, b.height)};
}

// The capsule is on the side where its middle is. If its axis crosses the plane, the distance is
// negative and the height is that of the crossing.
ALWAYS_INLINE nearest nearest_on_plane(const facet_block *block, lanes3 from_corner, lanes length)
{
    lanes3 normal = load3(&block->normal);
    lanes lower = dot3(normal, from_corner);
    lanes side = choose(below(add_product(add(lower, lower), normal.y, length), zero()), splat(-1),
                        splat(1));
    normal = scale3(normal, side);
    lower = mul(lower, side);
    lanes upper = add_product(lower, normal.y, length);
    lanes distance = lesser(lower, upper);
    lanes height = only(below(upper, lower), length);
    mask crosses = below(distance, zero());
    if (any(crosses)) {
        height =
            choose(crosses, divide(negate(lower), choose(crosses, normal.y, splat(1))), height);
    }
    return (nearest){normal, distance, height};
}

// `distance` is the gap between the surfaces.
ALWAYS_INLINE nearest measure(const facet_block *block, lanes3 base, const upright *shape)
{
    lanes length = splat(shape->length);
    lanes3 from_first = sub3(base, load3(&block->corners[0]));
    nearest face = nearest_on_plane(block, from_first, length);
    nearest rim = {face.away, splat(FLT_MAX), zero()};
    lanes least_inward = splat(FLT_MAX);
    for (uint32_t i = 0; i < 3; i++) {
        lanes3 from_corner = sub3(base, load3(&block->corners[i]));
        nearest edge = nearest_on_edge(block, i, from_corner, length);
        rim = choose_nearest(below(edge.distance, rim.distance), edge, rim);
        from_corner.y = add(from_corner.y, face.height);
        least_inward = lesser(dot3(from_corner, load3(&block->inward[i])), least_inward);
    }
    // An axis that meets the rim has no direction from it. The face's will do, or failing that any.
    mask meets = below(rim.distance, splat(square(4 * GAP_NOISE)));
    mask is_over_face = above(least_inward, zero());
    rim.distance = root(greater(rim.distance, splat(square(GAP_NOISE))));
    rim.away = scale3(rim.away, reciprocal(rim.distance));
    if (any(meets)) {
        rim.away = choose3(meets, splat3((vec3){1, 0, 0}), rim.away);
        is_over_face = either(is_over_face, both(meets, above(dot3(face.away, face.away), zero())));
    }

    nearest found = choose_nearest(is_over_face, face, rim);
    found.distance = sub(found.distance, offset(load(block->radius), shape->radius));
    return found;
}

void KERNEL(tr_facets_measure)(facet_block *blocks, uint32_t count, const upright *shape)
{
    for (facet_block *block = blocks; (uint32_t)(block - blocks) * LANE_COUNT < count; block++) {
        nearest found = measure(block, splat3(shape->base), shape);
        store3(&block->away, found.away);
        store(block->gap, found.distance);
        store(block->height, found.height);
    }
}

static float earliest(lanes shares, mask among, float limit)
{
    float each[LANE_COUNT];
    store(each, shares);
    for (uint32_t bits = mask_bits(among); bits != 0; bits &= bits - 1) {
        limit = minf(each[lowest_bit(bits)], limit);
    }
    return limit;
}

ALWAYS_INLINE float sweep_block(const facet_block *block, const upright *shape, lanes3 move,
                                float depth, float limit)
{
    nearest now = {load3(&block->away), load(block->gap), zero()};
    // What each sweep allows for noise must not add up to more than the depth again.
    mask is_at_limit =
        both(below(now.distance, splat(-1.5f * depth)), above(now.distance, splat(-3 * depth)));
    lanes noise = choose(is_at_limit, splat(GAP_NOISE / 20), splat(GAP_NOISE));
    lanes deepest = lesser(splat(-depth), sub(now.distance, noise));
    lanes share = zero();
    mask open = at_most(zero(), zero());
    for (uint32_t step = 0; step < MOST_NEWTON_STEPS; step++) {
        lanes room = sub(now.distance, deepest);
        lanes closing = negate(dot3(now.away, move));
        open = both(open, both(above(closing, zero()),
                               above(mul(closing, sub(splat(limit), share)), room)));
        if (!any(open)) {
            return limit;
        }
        share = add(share, only(open, divide(room, choose(open, closing, splat(1)))));
        now = measure(block, step3(splat3(shape->base), move, share), shape);
        mask arrived = both(open, below(sub(now.distance, deepest), splat(GAP_NOISE / 2)));
        limit = earliest(share, arrived, limit);
        open = unless(open, arrived);
    }
    return earliest(share, open, limit);
}

float KERNEL(tr_facets_sweep)(const facet_block *blocks, uint32_t count, const upright *shape,
                              vec3 move, float depth, float limit)
{
    for (uint32_t i = 0; i * LANE_COUNT < count; i++) {
        limit = sweep_block(&blocks[i], shape, splat3(move), depth, limit);
    }
    return limit;
}
