// A camera's memory, and what it knows of the entity that it follows.
#ifndef TR_CAMERA_H
#define TR_CAMERA_H

#include "view/drawing.h"

#include <tread/camera.h>
#include <tread/query.h>

// What follows the entity is worked out for each tick and blended for each frame, so the frame
// rate cannot change it.
typedef struct camera_memory {
    tread_id entity;
    uint32_t cuts; // the track's, when last seen
    tread_camera_mode mode;
    float facing;                  // rad: the entity's heading after the last tick
    float turned, tilted;          // rad that the last tick added to the heading and the pitch
    float rise_before, rise_after; // m from the subject's base up to the eye or the focus
    float idle;                    // s since the mouse moved
    float ducked;                  // m by which a roof has lowered the focus
    float drawn_in;                // m by which obstacles have shortened the boom
} camera_memory;

// An entity as a camera sees it. The points are in its own frame.
typedef struct subject {
    vec3 base;                       // what the camera is carried by
    vec3 middle;                     // well inside it, and so clear of all else
    box3 bounds;                     // of its body
    float size;                      // m from the middle of those to a corner, when it stands tall
    float sunk;                      // m by which it crouches
    tread_character_state character; // zeros for any other kind
} subject;

// The arguments of a call, checked and unpacked.
typedef struct camera_rig {
    tread_angles angles;
    camera_memory memory;
    tread_camera_settings settings;
    const tread_world *world;
    const tread_track *track;
    subject subject;
    bool has_cut; // since the last call
} camera_rig;

// The first takes in the camera and the settings alone. The second also starts it afresh, if the
// track has cut.
tread_status tr_camera_open(const tread_camera *camera, const tread_camera_settings *settings,
                            camera_rig *rig, tread_error *error);
tread_status tr_camera_open_on(const tread_camera *camera, const tread_camera_settings *settings,
                               const tread_world *world, const tread_track *track, camera_rig *rig,
                               tread_error *error);
void tr_camera_close(const camera_rig *rig, tread_camera *camera);

tread_status tr_check_angles(tread_angles angles, tread_error *error);

// How far above the subject's base the eye or the focus comes to rest (m).
float tr_camera_resting_rise(const camera_rig *rig);

// The world as it is drawn, `earlier` seconds before the end of the last tick.
typedef struct scenery {
    const tread_world *world;
    tread_id ignore;
    uint32_t mask;
    float earlier;
} scenery;

// How far a ball can go along a ray, whose direction is of unit length.
float tr_clearance(const scenery *drawn, float radius, tread_ray ray);

#endif
