// What tracks, cameras and figures share.
#ifndef TR_DRAWING_H
#define TR_DRAWING_H

#include "world/world.h"

#include <tread/view.h>

// The share of a gap that is left after `seconds`, if it closes to 1/e in `time`.
ALWAYS_INLINE float left_after(float seconds, float time)
{
    return time > 0 ? tread_exp(-seconds / time) : 0;
}

// Exact, so two half steps come to the same as a whole one.
ALWAYS_INLINE float ease(float value, float goal, float seconds, float time)
{
    return goal + (value - goal) * left_after(seconds, time);
}

// How far something eased trails a goal that has moved steadily by `moved` in `seconds`: the
// solution of lag' = moved / seconds - lag / time.
ALWAYS_INLINE float trail(float lag, float moved, float seconds, float time)
{
    return ease(lag, moved * time / seconds, seconds, time);
}

ALWAYS_INLINE float blend(float from, float to, float share)
{
    return from + (to - from) * share;
}

ALWAYS_INLINE vec3 v_blend(vec3 from, vec3 to, float share)
{
    return v_step(from, v_sub(to, from), share);
}

ALWAYS_INLINE tread_pose true_pose(const collider *entity)
{
    return (tread_pose){entity->position, entity->rotation};
}

quat tr_rotation_between(quat before, quat after, float share);

// For an argument that no field table describes.
tread_status tr_check_within(const char *name, float value, float low, float high,
                             tread_error *error);
// It must follow a living entity of one of these kinds, unless `world` is NULL.
tread_status tr_check_track(const tread_world *world, const tread_track *track, uint32_t kinds,
                            tread_error *error);

#endif
