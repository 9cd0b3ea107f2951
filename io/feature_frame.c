#include "feature_frame.h"

#include "mesh/transform.h"

tread_vec3 tr_heading_direction(float heading)
{
    return (tread_vec3){tread_sin(heading), 0, -tread_cos(heading)};
}

float tr_direction_heading(tread_vec3 direction)
{
    return tread_atan2(direction.x, -direction.z);
}

// Takes `before` from each point, turns it, and adds `after`.
static void move(tread_position before, tread_quat turn, tread_position after, float *heading,
                 tread_position *points, size_t count)
{
    transform matrix =
        tr_transform_compose((double[]){after.x, after.y, after.z},
                             (double[]){turn.x, turn.y, turn.z, turn.w}, (double[]){1, 1, 1});
    for (size_t i = 0; i < count; i++) {
        tread_position *point = &points[i];
        double offset[3] = {point->x - before.x, point->y - before.y, point->z - before.z};
        double moved[3];
        tr_transform_point(&matrix, offset, moved);
        *point = (tread_position){moved[0], moved[1], moved[2]};
    }
    *heading = tr_direction_heading(tread_rotate(turn, tr_heading_direction(*heading)));
}

void tr_feature_into_frame(tread_pose frame, float *heading, tread_position *points, size_t count)
{
    tread_quat back = {-frame.rotation.x, -frame.rotation.y, -frame.rotation.z, frame.rotation.w};
    move(frame.position, back, (tread_position){0}, heading, points, count);
}

void tr_feature_out_of_frame(tread_pose frame, float *heading, tread_position *points, size_t count)
{
    move((tread_position){0}, frame.rotation, frame.position, heading, points, count);
}
