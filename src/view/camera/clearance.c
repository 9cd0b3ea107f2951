// Sweeps through the world as it is drawn, in which what moves has not yet arrived.
#include "view/camera/camera.h"
#include "world/query.h"

// The trees know where things are now. What is faster than this (m/s) may be drawn too far from
// there to be found.
static const float FASTEST_OBSTACLE = 100;

// Carries a ray on with an entity for the rest of the tick, so that it meets the entity's true
// pose where it would have met the drawn one.
static tread_ray carried(const scenery *drawn, const collider *entity, tread_ray ray)
{
    if (!is_moving(entity)) {
        return ray;
    }
    dvec3 pivot = entity->position;
    if (id_kind(entity->id) != TREAD_KIND_PLACEMENT) {
        body_ref ref = body_at(drawn->world, id_slot(entity->id));
        pivot = center_of_mass(&ref);
    }
    quat turn = tr_quat_from_turn(v_scale(entity->spin, drawn->earlier));
    dvec3 arm = d_offset(d_sub(ray.origin, pivot), v_scale(entity->velocity, drawn->earlier));
    return (tread_ray){d_add(pivot, tr_rotate_far(turn, arm)), q_rotate(turn, ray.direction),
                       ray.length};
}

// Characters are no obstacle: each one who walked by would jerk the camera in.
static bool obstructs(const scenery *drawn, const collider *entity)
{
    return (entity->layer & drawn->mask) != 0 && entity->id != drawn->ignore &&
           id_kind(entity->id) != TREAD_KIND_CHARACTER;
}

float tr_clearance(const scenery *drawn, float radius, tread_ray ray)
{
    box3 ball = box_around(VEC3_ZERO, v_splat(radius + FASTEST_OBSTACLE * drawn->earlier));
    box3 box = box_at(ray.origin, box_sweep(ball, v_scale(ray.direction, ray.length)));
    for (uint32_t tree = 0; tree < TREE_TRIGGERS; tree++) {
        tree_search search;
        search_begin(&search, &drawn->world->trees[tree], box);
        for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
            const collider *entity = collider_at(drawn->world, found);
            if (obstructs(drawn, entity)) {
                tread_ray own = carried(drawn, entity, ray);
                ray.length = tr_sweep_ball(drawn->world, found, radius, &own);
            }
        }
    }
    return ray.length;
}
