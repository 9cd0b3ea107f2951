// Rays and gathers in a mesh, eight triangles at a time.
#include "geometry/bvh_walk.h"
#include "geometry/piece.h"

// A place as the sum of two floats. Taking them off in turn keeps a nearby vertex exact, however
// far both are from the mesh's origin.
typedef struct split_place {
    vec3 coarse, fine;
} split_place;

ALWAYS_INLINE split_place split(const mesh *shape, dvec3 place)
{
    dvec3 local = d_sub(place, shape->origin);
    vec3 coarse = narrow(local);
    return (split_place){coarse, d_relative(local, widen(coarse))};
}

// The watertight test of Woop, Benthin and Wald. Vertices are sheared so that the ray runs along
// the third axis. Two triangles then compute the same products for the edge that they share, with
// opposite signs, so one of them must accept the ray.
typedef struct sheared_ray {
    const mesh *shape;
    uint32_t axes[3]; // in floats from the start of a vec3_block
    lanes coarse[3], fine[3];
    lanes shear[2];
    float per_depth;
    const triangle_block *block; // of the nearest hit so far
    uint32_t lane;
} sheared_ray;

ALWAYS_INLINE void shear_ray(const split_place *origin, vec3 direction, sheared_ray *ray)
{
    const float along[3] = {direction.x, direction.y, direction.z};
    const float coarse[3] = {origin->coarse.x, origin->coarse.y, origin->coarse.z};
    const float fine[3] = {origin->fine.x, origin->fine.y, origin->fine.z};
    uint32_t depth = fabsf(along[1]) >= fabsf(along[0]);
    depth = fabsf(along[2]) > fabsf(along[depth]) ? 2 : depth;
    const uint32_t order[3] = {depth == 0, 2 - (depth == 2), depth};
    ray->per_depth = 1 / along[depth];
    ray->shear[0] = splat(along[order[0]] * ray->per_depth);
    ray->shear[1] = splat(along[order[1]] * ray->per_depth);
    for (uint32_t i = 0; i < 3; i++) {
        ray->axes[i] = order[i] * LANE_COUNT;
        ray->coarse[i] = splat(coarse[order[i]]);
        ray->fine[i] = splat(fine[order[i]]);
    }
}

ALWAYS_INLINE lanes3 shear_corner(const sheared_ray *ray, const vec3_block *corner)
{
    const float *rows = (const float *)(const void *)corner;
    lanes x = sub(sub(load(rows + ray->axes[0]), ray->coarse[0]), ray->fine[0]);
    lanes y = sub(sub(load(rows + ray->axes[1]), ray->coarse[1]), ray->fine[1]);
    lanes z = sub(sub(load(rows + ray->axes[2]), ray->coarse[2]), ray->fine[2]);
    return (lanes3){sub_product(x, ray->shear[0], z), sub_product(y, ray->shear[1], z), z};
}

ALWAYS_INLINE lanes edge_side(lanes3 from, lanes3 to)
{
    return sub(mul(from.x, to.y), mul(from.y, to.x));
}

// Floats never give an edge's side the wrong sign, but they may round it to 0, and on a sliver they
// lose the distance. In doubles these products are exact. Returns a negative number for a miss.
ALWAYS_INLINE float exact_distance(const vec3_block *sheared, uint32_t lane, float per_depth)
{
    dvec3 a = widen(block_get(&sheared[0], lane));
    dvec3 b = widen(block_get(&sheared[1], lane));
    dvec3 c = widen(block_get(&sheared[2], lane));
    dvec3 weights = {d_cross(b, c).z, d_cross(c, a).z, d_cross(a, b).z};
    double least = mind(mind(weights.x, weights.y), weights.z);
    double most = maxd(maxd(weights.x, weights.y), weights.z);
    if ((least < 0) == (most > 0)) {
        return -1;
    }
    double depth = d_dot(weights, (dvec3){a.z, b.z, c.z}) / (weights.x + weights.y + weights.z);
    return (float)depth * per_depth + 0.0f;
}

ALWAYS_INLINE float cast_block(void *context, uint32_t leaf, float length)
{
    sheared_ray *ray = context;
    const triangle_block *block = &ray->shape->blocks[leaf];
    lanes3 a = shear_corner(ray, &block->corners[0]);
    lanes3 b = shear_corner(ray, &block->corners[1]);
    lanes3 c = shear_corner(ray, &block->corners[2]);
    lanes3 sides = {edge_side(b, c), edge_side(c, a), edge_side(a, b)};
    lanes least = lesser(lesser(sides.x, sides.y), sides.z);
    lanes most = greater(greater(sides.x, sides.y), sides.z);
    uint32_t inside =
        mask_bits(either(at_least(least, zero()), at_most(most, zero()))) & block_lanes(block);
    if (inside == 0) {
        return length;
    }
    vec3_block sheared[3];
    store3(&sheared[0], a);
    store3(&sheared[1], b);
    store3(&sheared[2], c);
    for (; inside != 0; inside &= inside - 1) {
        float distance = exact_distance(sheared, lowest_bit(inside), ray->per_depth);
        if (distance >= 0 && (distance < length || (distance == length && ray->block == NULL))) {
            length = distance;
            ray->block = block;
            ray->lane = lowest_bit(inside);
        }
    }
    return length;
}

bool KERNEL(tr_mesh_cast_ray)(const mesh *shape, const piece_ray *ray, piece_hit *hit)
{
    split_place origin = split(shape, ray->origin);
    slab_ray slabs = make_slab_ray(origin.coarse, ray->direction, VEC3_ZERO);
    sheared_ray sheared;
    sheared.shape = shape;
    sheared.block = NULL;
    sheared.lane = 0;
    shear_ray(&origin, ray->direction, &sheared);
    float distance = walk_ray(shape->nodes, shape->blocks, sizeof *shape->blocks, &slabs,
                              ray->length, cast_block, &sheared);
    if (sheared.block == NULL) {
        return false;
    }
    vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = block_get(&sheared.block->corners[i], sheared.lane);
    }
    vec3 normal = tr_triangle_normal(corners);
    *hit = (piece_hit){distance, v_dot(normal, ray->direction) > 0 ? v_negate(normal) : normal,
                       sheared.block->triangles[sheared.lane]};
    return true;
}

typedef struct mesh_search {
    const mesh *shape;
    const gather *search;
    split_place origin;
} mesh_search;

ALWAYS_INLINE mask spans(lanes a, lanes b, lanes c, float low, float high)
{
    return both(at_most(lesser(lesser(a, b), c), splat(high)),
                at_least(greater(greater(a, b), c), splat(low)));
}

static void trim(const mesh_search *walk, const triangle_block *block, uint32_t lane, vec3 *corners)
{
    dvec3 origin = d_sub(walk->search->origin, walk->shape->origin);
    dvec3 whole[3];
    for (uint32_t i = 0; i < 3; i++) {
        whole[i] = d_sub(widen(block_get(&block->corners[i], lane)), origin);
    }
    tr_trim_triangle(whole, walk->search->box, corners);
}

ALWAYS_INLINE void gather_block(void *context, uint32_t leaf)
{
    const mesh_search *walk = context;
    const gather *search = walk->search;
    const triangle_block *block = &walk->shape->blocks[leaf];
    lanes3 at[3];
    lanes highest = splat(-FLT_MAX);
    for (uint32_t i = 0; i < 3; i++) {
        at[i] = sub3(sub3(load3(&block->corners[i]), splat3(walk->origin.coarse)),
                     splat3(walk->origin.fine));
        highest = greater(dot3(at[i], splat3(search->floor.normal)), highest);
    }
    box3 box = search->box;
    mask wanted = both(both(spans(at[0].x, at[1].x, at[2].x, box.min.x, box.max.x),
                            spans(at[0].y, at[1].y, at[2].y, box.min.y, box.max.y)),
                       both(spans(at[0].z, at[1].z, at[2].z, box.min.z, box.max.z),
                            at_least(highest, splat(search->floor.offset))));
    uint32_t bits = mask_bits(wanted) & block_lanes(block);
    if (bits == 0) {
        return;
    }
    vec3_block near[3];
    lanes furthest = zero();
    for (uint32_t i = 0; i < 3; i++) {
        store3(&near[i], at[i]);
        furthest = greater(dot3(at[i], at[i]), furthest);
    }
    uint32_t distant = mask_bits(above(furthest, splat(square(FAR_CORNER))));
    for (; bits != 0; bits &= bits - 1) {
        uint32_t lane = lowest_bit(bits);
        vec3 corners[3] = {block_get(&near[0], lane), block_get(&near[1], lane),
                           block_get(&near[2], lane)};
        if ((distant >> lane & 1) != 0) {
            trim(walk, block, lane, corners);
        }
        search->visit(search->context, corners, block->triangles[lane]);
    }
}

void KERNEL(tr_mesh_gather)(const tread_piece *piece, const gather *search)
{
    const mesh *shape = &piece->mesh;
    mesh_search walk = {shape, search, split(shape, search->origin)};
    walk_box(shape->nodes, box_at(d_sub(search->origin, shape->origin), search->box), gather_block,
             &walk);
}
