// Poses between two ticks.
#include "view/drawing.h"

// The turn from one rotation to the other is scaled by angle, so that it is drawn at a steady rate.
quat tr_rotation_between(quat before, quat after, float share)
{
    quat change = q_multiply(after, q_conjugate(before));
    vec3 axis = v_scale((vec3){change.x, change.y, change.z}, change.w < 0 ? -1 : 1);
    float angle = 2 * tread_atan2(v_length(axis), fabsf(change.w));
    return q_normalize(
        q_multiply(tr_quat_from_turn(v_scale(v_normalize(axis, VEC3_UP), angle * share)), before));
}

tread_pose tread_pose_between(tread_pose before, tread_pose after, float share)
{
    dvec3 travel = d_sub(after.position, before.position);
    return (tread_pose){d_add(before.position, d_scale(travel, (double)share)),
                        tr_rotation_between(before.rotation, after.rotation, share)};
}
