// First-person, chase and orbit cameras, for any entity. They read a world and never change it.
//
//     mouse moves:  tread_camera_look
//     each tick:    tread_camera_aim, set the input, step, tread_tracks_advance,
//                   tread_camera_advance
//     each frame:   tread_camera_get_view
#ifndef TREAD_CAMERA_H
#define TREAD_CAMERA_H

#include <tread/character.h>
#include <tread/view.h>

typedef enum tread_camera_mode {
    TREAD_CAMERA_FIRST_PERSON = 0,
    TREAD_CAMERA_CHASE = 1, // swings round behind the entity
    TREAD_CAMERA_ORBIT = 2, // stays at the angle that the mouse gives it
    TREAD_CAMERA_MODE_MAX = 0x7fffffff
} tread_camera_mode;

// Any of these may change at any time. Wherever they are asked for, NULL means the defaults. Each
// `_time` but `hold_time` is that in which a gap closes to 1/e, and may be 0. The table explains
// each field.
typedef struct tread_camera_settings {
    uint32_t size;
    tread_camera_mode mode;

    float field_of_view; // rad, from the bottom to the top
    float aspect;        // width over height
    float near_plane;    // m
    uint32_t mask;       // the layers that it stays out of

    float sensitivity;          // rad for each count of the mouse
    float up_limit, down_limit; // rad
    float limit_time;           // s
    float roll_time;            // s
    tread_bool turn_with_ground;
    float max_lag; // m

    // First person.
    float eye_height; // m
    float eye_time;   // s
    tread_bool spectate;

    // Chase and orbit.
    float distance; // m
    float size_factor;
    float focus_height; // m
    float rest_pitch;   // rad
    float follow_time;  // s
    float return_time;  // s

    // Chase.
    float swing_time; // s
    float hold_time;  // s
} tread_camera_settings;

TREAD_API void tread_camera_settings_init(tread_camera_settings *settings, size_t size);
TREAD_API const tread_table *tread_camera_settings_table(void);

// Plain data that starts as zeros, and whose size never changes. Given a track of a new entity, it
// starts afresh and faces as that does.
typedef struct tread_camera {
    tread_angles angles; // where it looks, in the world's frame; the game may write to this
    uint32_t reserved;
    uint64_t memory[14]; // the library's own
} tread_camera;

// Turns it by counts of the mouse, to the right and down the screen. Time plays no part.
TREAD_API tread_status tread_camera_look(tread_camera *camera,
                                         const tread_camera_settings *settings, float right,
                                         float down, tread_error *error);
// Adds to its angles, for recoil or a blow. Roll, and pitch beyond the limits, then ease back.
TREAD_API tread_status tread_camera_kick(tread_camera *camera, tread_angles kick,
                                         tread_error *error);
// Writes the heading and pitch of a character's input, so that the body faces where it looks.
TREAD_API tread_status tread_camera_aim(const tread_camera *camera, tread_character_input *input,
                                        tread_error *error);

// Call it after each tread_tracks_advance.
TREAD_API tread_status tread_camera_advance(tread_camera *camera,
                                            const tread_camera_settings *settings,
                                            const tread_world *world, const tread_track *track,
                                            tread_error *error);

typedef struct tread_camera_view {
    tread_pose pose;     // it looks along its own -Z, with +Y up
    float field_of_view; // rad, from the bottom to the top
    // m. Draw with this one: it is less than the setting where the entity leaves no room for that.
    float near_plane;
    tread_bool hide_entity; // it is in first person, or has been pressed into its entity
    uint32_t reserved;
} tread_camera_view;

// The view for a frame that comes `seconds` after the last one. Neither the camera nor its near
// plane is inside anything, as drawn at `share`.
TREAD_API tread_status tread_camera_get_view(tread_camera *camera,
                                             const tread_camera_settings *settings,
                                             const tread_world *world, const tread_track *track,
                                             float share, float seconds, tread_camera_view *view,
                                             size_t size, tread_error *error);

#endif
