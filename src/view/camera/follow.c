// A camera's tick: it turns with its entity, and rises and falls smoothly.
#include "base/error.h"
#include "view/camera/camera.h"

// Slower than this (m/s), the way that something travels is noise.
static const float TRAVEL_SPEED = 1;
// A vehicle that leans further than 60° is tumbling, and its nose says nothing.
static const float UPRIGHT = 0.5f;

// The heading from which a chase sees the entity's back.
static float chase_heading(const camera_rig *rig, float facing)
{
    collider entity = tr_entity_collider(rig->world, rig->track->entity);
    if (id_kind(entity.id) != TREAD_KIND_PROP && q_rotate(entity.rotation, VEC3_UP).y > UPRIGHT) {
        return facing;
    }
    vec3 velocity = entity.velocity;
    return square(velocity.x) + square(velocity.z) > square(TRAVEL_SPEED)
               ? tread_atan2(velocity.x, -velocity.z)
               : rig->angles.heading;
}

static void swing_behind(camera_rig *rig, float facing, float seconds)
{
    camera_memory *memory = &rig->memory;
    float swinging = clampf(memory->idle - rig->settings.hold_time, 0, seconds);
    if (swinging > 0) {
        float closed = 1 - left_after(swinging, rig->settings.swing_time);
        float gap = wrap_angle(chase_heading(rig, facing) - rig->angles.heading - memory->turned);
        memory->turned += gap * closed;
        memory->tilted = (rig->settings.rest_pitch - rig->angles.pitch) * closed;
    }
}

static void turn(camera_rig *rig, float seconds)
{
    camera_memory *memory = &rig->memory;
    const tread_character_state *character = &rig->subject.character;
    float facing = heading_of(rig->track->after.rotation);
    bool first_person = rig->settings.mode == TREAD_CAMERA_FIRST_PERSON;
    memory->idle += seconds;
    memory->turned = rig->settings.turn_with_ground ? character->ground_turn : 0;
    memory->tilted = 0;
    if (rig->settings.mode == TREAD_CAMERA_CHASE) {
        swing_behind(rig, facing, seconds);
    } else if (first_person && rig->settings.spectate) {
        memory->turned = wrap_angle(facing - rig->angles.heading);
        memory->tilted = character->pitch - rig->angles.pitch;
    } else if (first_person && id_kind(rig->track->entity) != TREAD_KIND_CHARACTER) {
        memory->turned = wrap_angle(facing - memory->facing);
    }
    memory->facing = facing;
    rig->angles.heading += memory->turned;
    rig->angles.pitch += memory->tilted;
}

static double base_height(const camera_rig *rig, tread_pose pose)
{
    return d_offset(pose.position, q_rotate(pose.rotation, rig->subject.base)).y;
}

// The eye smooths out steps alone, so that a jump, a slope and a lift feel direct.
static void rise(camera_rig *rig, float seconds)
{
    camera_memory *memory = &rig->memory;
    bool first_person = rig->settings.mode == TREAD_CAMERA_FIRST_PERSON;
    float time = first_person ? rig->settings.eye_time : rig->settings.follow_time;
    float lift = rig->has_cut ? 0 : rig->subject.character.lift;
    float climb =
        (float)(base_height(rig, rig->track->after) - base_height(rig, rig->track->before));
    float rest = tr_camera_resting_rise(rig);
    float lag =
        trail(rest - memory->rise_after + lift, first_person ? 0 : climb - lift, seconds, time);
    memory->rise_before = memory->rise_after;
    memory->rise_after = rest - clampf(lag, -rig->settings.max_lag, rig->settings.max_lag);
}

tread_status tread_camera_advance(tread_camera *camera, const tread_camera_settings *settings,
                                  const tread_world *world, const tread_track *track,
                                  tread_error *error)
{
    camera_rig rig;
    TRY(tr_camera_open_on(camera, settings, world, track, &rig, error));
    turn(&rig, tick_seconds(world));
    rise(&rig, tick_seconds(world));
    tr_camera_close(&rig, camera);
    return TREAD_OK;
}
