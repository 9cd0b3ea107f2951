// What the public queries share, and what the engine uses of them.
#ifndef TR_QUERY_H
#define TR_QUERY_H

#include "geometry/distance.h"
#include "world/world.h"

#include <tread/query.h>

tread_status tr_adopt_filter(const tread_filter *given, tread_filter *filter, tread_error *error);

// Checks a ray, and gives its direction unit length.
tread_status tr_adopt_ray(const tread_ray *given, tread_ray *ray, tread_error *error);

ALWAYS_INLINE bool filter_passes(const tread_filter *filter, const collider *entity)
{
    return (entity->layer & filter->mask) != 0 && entity->id != filter->ignore;
}

enum {
    QUERIED_TREES = TREE_TRIGGERS + 1
};

// The trees that a filter looks in are the first so many.
ALWAYS_INLINE uint32_t filter_trees(const tread_filter *filter)
{
    return filter->triggers ? QUERIED_TREES : TREE_TRIGGERS;
}

// Of two hits equally near, the lower slot wins, so that the order of a tree does not show.
ALWAYS_INLINE bool is_nearer(float distance, tread_id id, const tread_hit *best)
{
    return best->entity == 0 || distance < best->distance ||
           (distance == best->distance && id_slot(id) < id_slot(best->entity));
}

// Replaces `best` if it finds a nearer hit. The ray's direction is of unit length.
void tr_ray_placement(const tread_world *world, uint32_t slot_index, const tread_ray *ray,
                      tread_hit *best);

// How far a ball can go along a ray before it touches one entity: at most the ray's length.
float tr_sweep_ball(const tread_world *world, uint32_t slot_index, float radius,
                    const tread_ray *ray);

// The nearest hit on the placements that an entity collides with.
tread_hit tr_ray_level(const tread_world *world, const collider *caster, const tread_ray *ray);

#endif
