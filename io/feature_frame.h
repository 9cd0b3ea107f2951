// Features whose points and heading are given in one frame and kept in another.
#ifndef TR_IO_FEATURE_FRAME_H
#define TR_IO_FEATURE_FRAME_H

#include <tread/feature.h>

// The way that a heading faces, and the heading that is nearest to a direction.
tread_vec3 tr_heading_direction(float heading);
float tr_direction_heading(tread_vec3 direction);

// From the world's frame into that of a pose, and back out. They change `heading` and `points`.
void tr_feature_into_frame(tread_pose frame, float *heading, tread_position *points, size_t count);
void tr_feature_out_of_frame(tread_pose frame, float *heading, tread_position *points,
                             size_t count);

#endif
