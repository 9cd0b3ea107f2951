// For drawing only. Nothing here changes a world, and nothing here feeds back into it.
#ifndef TREAD_VIEW_H
#define TREAD_VIEW_H

#include <tread/vehicle.h>

// A display is seldom in step with the ticks, so it draws a moment inside the last one: `share` is
// 0 at that tick's start and 1 at its end.

// The pose at that moment, given the poses before and after the tick. The turn goes the short way.
TREAD_API tread_pose tread_pose_between(tread_pose before, tread_pose after, float share);

// A telescoping suspension arm. Each piece's own +X points along the arm, toward the wheel on the
// right side and away from it on the left, so that one model serves both sides when mirrored.
typedef struct tread_arm {
    tread_pose inner; // at the hinge on the chassis
    tread_pose outer; // at the hub end
    float rotation;   // rad from its rest angle, positive as the wheel rises
    float length;     // m from the one to the other
    uint32_t reserved[2];
} tread_arm;

// All in the world's frame.
typedef struct tread_wheel_view {
    tread_pose wheel;   // steered and spun
    tread_pose pivot;   // moves with the suspension and turns with the steering
    tread_pose carrier; // moves with the suspension alone
    tread_arm upper, lower;
    float spin_angle; // rad, from -pi to pi
    uint32_t reserved;
} tread_wheel_view;

// A wheel and its arms on a chassis that is drawn at `chassis`. The wheel is turned back by what it
// really rolled in the rest of the tick, which at speed is more than half a turn.
TREAD_API tread_status tread_view_wheel(const tread_world *world, tread_id vehicle, uint32_t wheel,
                                        tread_pose chassis, float share, tread_wheel_view *view,
                                        size_t size, tread_error *error);

#endif
