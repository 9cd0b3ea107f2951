// The ground under a figure, and riding on it.
#include "view/figure/figure.h"

#include <tread/query.h>

// A foot finds no rest on what is steeper than 60°.
static const float STEEPEST = 0.5f;

foothold tr_find_foothold(const stride *now, dvec3 place, float reach)
{
    tread_filter filter = {
        .size = sizeof filter, .mask = now->entity->mask, .ignore = now->entity->id};
    tread_ray ray = {{place.x, now->origin.y + (double)reach, place.z}, {0, -1, 0}, 2 * reach};
    tread_hit hit = {0};
    tread_cast_ray(now->world, &ray, &filter, &hit, NULL);
    if (hit.entity == 0 || hit.normal.y < STEEPEST || id_kind(hit.entity) == TREAD_KIND_CHARACTER) {
        return (foothold){0, now->origin.y, VEC3_UP};
    }
    return (foothold){hit.entity, hit.point.y, hit.normal};
}

support tr_support_at(const tread_world *world, tread_id id)
{
    return tread_entity_exists(world, id)
               ? (support){id, true_pose(collider_at(world, id_slot(id)))}
               : (support){0};
}

float tr_support_carry(const tread_world *world, support *ground, dvec3 *place)
{
    support was = *ground;
    *ground = tr_support_at(world, was.entity);
    if (ground->entity == 0) {
        return 0;
    }
    dvec3 local = tr_rotate_far(q_conjugate(was.pose.rotation), d_sub(*place, was.pose.position));
    *place = d_add(ground->pose.position, tr_rotate_far(ground->pose.rotation, local));
    return heading_of(q_multiply(ground->pose.rotation, q_conjugate(was.pose.rotation)));
}
