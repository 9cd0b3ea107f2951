// A walker's legs, for drawing: they step, and their feet stay planted on the ground. They read a
// world and never change it, and they move for a proxy too.
#ifndef TREAD_LEGS_H
#define TREAD_LEGS_H

#include <tread/view.h>
#include <tread/walker.h>

// Plain data that starts as zeros, and whose size never changes. Given a track of a new entity, it
// starts afresh.
typedef struct tread_legs {
    uint64_t memory[224]; // the library's own
} tread_legs;

// Call it after each tread_tracks_advance, with the track of a walker.
TREAD_API tread_status tread_legs_advance(tread_legs *legs, const tread_world *world,
                                          const tread_track *track, tread_error *error);

// In the world's frame. Each bone's own -Y runs down the leg, and its -Z is the side that the knee
// points to.
typedef struct tread_leg {
    tread_pose thigh; // at the hip
    tread_pose shin;  // at the knee
    tread_pose foot;  // at the middle of the sole, with its toe toward -Z
    tread_position ankle;
    tread_id ground;   // what the foot is planted on, or 0
    uint32_t material; // of that
    tread_bool landed; // it was planted in the last tick; a proxy raises no footfall events
    uint32_t reserved[2];
} tread_leg;

// These are for a frame, and the legs must have been advanced with this track.

// Where to draw the hull: the track's pose, with the dip and swing of each step.
TREAD_API tread_status tread_legs_get_hull(const tread_legs *legs, const tread_track *track,
                                           float share, tread_pose *hull, tread_error *error);
// Legs are numbered from the front, left before right.
TREAD_API tread_status tread_legs_get_leg(const tread_legs *legs, const tread_track *track,
                                          float share, uint32_t index, tread_leg *leg,
                                          tread_error *error);

#endif
