// A camera's settings.
#include "base/fields.h"

#include <tread/camera.h>

static const char *const MODES[] = {"first_person", "chase", "orbit", NULL};

#define HOLDER tread_camera_settings
static const tread_field FIELDS[] = {
    CHOICE_FIELD(mode, MODES, TREAD_CAMERA_FIRST_PERSON, "how it follows the entity"),
    ANGLE_FIELD(field_of_view, "rad", 1, 170, 75, "from the bottom of the picture to the top"),
    FLOAT_FIELD(aspect, "", 0.01, 100, 16.0 / 9, "the picture's width over its height"),
    FLOAT_FIELD(near_plane, "m", 0.001, 10, 0.1, "nothing nearer is drawn"),
    UINT_FIELD(mask, "", 0, TREAD_ALL_LAYERS, TREAD_ALL_LAYERS, "the layers that it stays out of"),

    ANGLE_FIELD(sensitivity, "rad", 0, 10, 0.1, "how far one count of the mouse turns it"),
    ANGLE_FIELD(up_limit, "rad", 0, 90, 90, "how far the mouse can make it look up"),
    ANGLE_FIELD(down_limit, "rad", 0, 90, 90, "how far the mouse can make it look down"),
    FLOAT_FIELD(limit_time, "s", 0, 10, 0.1, "how slowly a kick past those limits eases back"),
    FLOAT_FIELD(roll_time, "s", 0, 10, 0.15, "how slowly it returns to level"),
    BOOL_FIELD(turn_with_ground, true, "whether a turning platform turns a character's view"),
    FLOAT_FIELD(max_lag, "m", 0, 100, 1, "the most by which smoothing may raise or lower it"),

    FLOAT_FIELD(eye_height, "m", 0, 100, 1.65,
                "above the feet when standing; crouching lowers it with the head"),
    FLOAT_FIELD(eye_time, "s", 0, 10, 0.08, "how slowly the eye follows a step or a crouch"),
    BOOL_FIELD(spectate, false, "whether it looks where the entity does, and not by the mouse"),

    FLOAT_FIELD(distance, "m", 0, 1000, 1.5, "from the focus back to the camera"),
    FLOAT_FIELD(size_factor, "", 0, 100, 2, "adds so many times the entity's radius to that"),
    FLOAT_FIELD(focus_height, "m", -100, 100, 0, "it looks at a point this far above the entity"),
    ANGLE_FIELD(rest_pitch, "rad", -90, 90, -15, "where it starts, and where a chase returns to"),
    FLOAT_FIELD(follow_time, "s", 0, 10, 0.12, "how slowly it follows the entity up and down"),
    FLOAT_FIELD(return_time, "s", 0, 10, 0.3, "how slowly it backs out after an obstacle"),

    FLOAT_FIELD(swing_time, "s", 0, 10, 0.3, "how slowly a chase swings round behind the entity"),
    FLOAT_FIELD(hold_time, "s", 0, 1000, 1, "how long a chase waits after the mouse has moved"),
};
static const tread_table TABLE = GROWABLE_TABLE("camera_settings", FIELDS);
#undef HOLDER

const tread_table *tread_camera_settings_table(void)
{
    return &TABLE;
}

void tread_camera_settings_init(tread_camera_settings *settings, size_t size)
{
    tread_table_init(&TABLE, settings, size);
}
