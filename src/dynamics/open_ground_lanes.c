#include "dynamics/open_ground.h"
#include "dynamics/tensor.h"

#include <string.h>

ALWAYS_INLINE void find_open_ground(const batch *bodies, uint32_t lane, open_ground *ground)
{
    const tread_world *world = bodies->group->tick->world;
    const mover *moving = &bodies->movers[lane];
    if (moving->member->neighbour_count > 0) {
        return;
    }
    tree_search search;
    search_level(bodies->group, moving, &search);
    uint32_t first = search_next(&search);
    if (first == NONE || search_next(&search) != NONE) {
        return;
    }
    const collider *frame = collider_at(world, first);
    const tread_piece *piece = piece_at(world, first);
    if (piece->is_heightfield && q_is_identity(frame->rotation) && !is_moving(frame) &&
        layers_meet(frame, moving->ref.collider)) {
        ground->frames[lane] = frame;
        set_grid_origin(&ground->origins, lane, piece, d_sub(moving->center, frame->position));
    }
}

// Returns a bit for each lane that may be on a bump.
ALWAYS_INLINE uint32_t take_footings(const grid_rays *rays, const grid_hits *hits, lanes3 up,
                                     lanes3 velocity, open_footings *footings)
{
    lanes distance = load(hits->distances);
    lanes3 normal = load3(&hits->normals);
    mask found = both(both(above(distance, zero()), below(distance, load(rays->lengths))),
                      above(dot3(normal, up), splat(STEEPEST_FOOTING)));
    lanes3 stop = sub3(load3(&rays->starts), scale3(up, distance));
    store3(&footings->normals, choose3(found, normal, up));
    store(footings->heights, negate(dot3(normal, stop)));
    memcpy(footings->triangles, hits->triangles, sizeof footings->triangles);
    footings->found = mask_bits(found);
    return mask_bits(both(found, at_least(magnitude(dot3(velocity, normal)), splat(BUMP_SPEED))));
}

uint32_t KERNEL(tr_probe_open_ground)(const batch *bodies, const probe *probes, uint32_t count,
                                      const float *beyond, open_ground *ground,
                                      open_footings *footings)
{
    clear_grid_origins(&ground->origins);
    for (uint32_t lane = 0; lane < bodies->count; lane++) {
        find_open_ground(bodies, lane, ground);
    }
    uint32_t settled = ground->origins.used;
    lanes_matrix axes = motion_axes(bodies->motion);
    lanes3 velocity = load3(&bodies->motion->velocity);
    lanes3 across = sub3(velocity, scale3(axes.y, dot3(velocity, axes.y)));
    lanes3 lead = scale3(across, splat(bodies->group->tick->seconds / 2));
    grid_rays rays;
    store3(&rays.directions, scale3(axes.y, splat(-1)));
    for (uint32_t i = 0; i < count && settled != 0; i++) {
        store3(&rays.starts, add3(apply3(&axes, splat3(probes[i].origin)), lead));
        store(rays.lengths, offset(load(beyond), probes[i].length));
        grid_hits hits;
        KERNEL(tr_grid_cast)(&ground->origins, &rays, &hits);
        settled &= ~take_footings(&rays, &hits, axes.y, velocity, &footings[i]);
    }
    return settled;
}
