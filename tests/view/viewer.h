// A game's loop round one entity: its track, a camera and a figure.
#ifndef VIEWER_H
#define VIEWER_H

#include "support/scene.h"

typedef struct viewer {
    tread_world *world;
    tread_id id;
    tread_character_input input; // the camera aims it, if the entity is a character
    tread_track track;
    tread_camera_settings settings;
    tread_camera camera;
    tread_figure figure;
    double time; // s, of the last frame
    float share; // of the last frame
    tread_camera_view view;
} viewer;

// With a floor.
tread_world *new_stage(uint32_t tick_rate);
tread_id cast_character(tread_world *world, const char *preset, tread_entity_def def);
// Steps 0.18 high and 0.3 deep that rise northward from z = -2, and a terrace at their top.
void place_flight(tread_world *world, int steps);

// Draws the first frame. Its world has run no tick yet.
viewer watch(tread_world *world, tread_id id, tread_camera_mode mode);
// Runs the ticks that are due, and draws the frame that comes `seconds` later.
void next_frame(viewer *game, double seconds);
void play_frames(viewer *game, double seconds, int frame_rate);

// Turns the camera by so many degrees, to the right and up, at the default sensitivity.
void turn_view(viewer *game, double right, double up);
// In degrees, with the heading from -180 to 180.
tread_angles view_angles(const viewer *game);
tread_pose drawn_pose(const viewer *game);

#endif
