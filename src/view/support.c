#include "view/support.h"

support tr_support_at(const tread_world *world, tread_id id)
{
    const collider *entity = find_entity(world, id);
    return entity != NULL ? (support){id, true_pose(entity)} : (support){0};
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
