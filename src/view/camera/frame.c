// A camera's frame. A ball that holds the near plane is swept out from inside the entity to where
// the camera would be, so it can come to rest only in open space that the entity can see.
#include "base/error.h"
#include "base/memory.h"
#include "view/camera/camera.h"

// Each sweep uses a ball this much smaller than the last, so that none starts out touching.
static const float SHRINKAGE = 0.98f;
// The first is this much larger than the near plane needs, which leaves room for four.
static const float SPARE = 1.1f;
// The near plane is halved at most so many times to fit the room that there is.
enum {
    MOST_HALVINGS = 6
};
// Any distance (m) tells a ball that is free from one that touches.
static const float PROBE = 1e-4f;

typedef struct ball {
    scenery drawn;
    dvec3 place;
    float radius;
} ball;

static float room(ball *lens, vec3 direction, float length)
{
    lens->radius *= SHRINKAGE;
    tread_ray ray = {lens->place, direction, length};
    return length > 0 ? tr_clearance(&lens->drawn, lens->radius, ray) : 0;
}

static void go_toward(ball *lens, dvec3 goal)
{
    vec3 way = d_relative(goal, lens->place);
    vec3 direction = v_normalize(way, VEC3_UP);
    lens->place = d_offset(lens->place, v_scale(direction, room(lens, direction, v_length(way))));
}

// From the eye to a corner of a near plane that is 1 away.
static float corner_distance(const tread_camera_settings *settings)
{
    float half = settings->field_of_view / 2;
    float top = tread_sin(half) / tread_cos(half);
    return sqrtf(1 + square(top) + square(top * settings->aspect));
}

// Returns the near plane that it then holds.
static float fit(ball *lens, const tread_camera_settings *settings)
{
    float near_plane = settings->near_plane;
    lens->radius = SPARE * near_plane * corner_distance(settings);
    tread_ray still = {lens->place, VEC3_UP, PROBE};
    for (int i = 0; i < MOST_HALVINGS && tr_clearance(&lens->drawn, lens->radius, still) == 0;
         i++) {
        lens->radius /= 2;
        near_plane /= 2;
    }
    return near_plane;
}

// A focus that was pressed against a roof would leave the boom no room, so it keeps halfway below.
static dvec3 duck(camera_rig *rig, ball *lens, dvec3 focus, float seconds)
{
    float wanted = maxf((float)(focus.y - lens->place.y), 0);
    float excess = wanted - room(lens, VEC3_UP, 2 * wanted) / 2;
    rig->memory.ducked = ease(rig->memory.ducked, excess, seconds, rig->settings.return_time);
    return d_offset(focus, (vec3){0, -rig->memory.ducked, 0});
}

// An obstacle draws it in at once, and it eases back out.
static void extend_boom(camera_rig *rig, ball *lens, vec3 back, float seconds)
{
    float full = rig->settings.distance + rig->settings.size_factor * rig->subject.size;
    float eased = ease(rig->memory.drawn_in, 0, seconds, rig->settings.return_time);
    float length = room(lens, back, maxf(full - eased, 0));
    rig->memory.drawn_in = full - length;
    lens->place = d_offset(lens->place, v_scale(back, length));
}

static quat settle_angles(camera_rig *rig, float share, float seconds)
{
    const tread_camera_settings *settings = &rig->settings;
    tread_angles *angles = &rig->angles;
    float allowed = clampf(angles->pitch, -settings->down_limit, settings->up_limit);
    angles->pitch = ease(angles->pitch, allowed, seconds, settings->limit_time);
    angles->roll = ease(wrap_angle(angles->roll), 0, seconds, settings->roll_time);
    return tread_quat_from_angles((tread_angles){angles->heading - rig->memory.turned * (1 - share),
                                                 angles->pitch - rig->memory.tilted * (1 - share),
                                                 angles->roll});
}

static bool is_within(const subject *seen, tread_pose pose, const ball *lens)
{
    vec3 place = q_unrotate(pose.rotation, d_relative(lens->place, pose.position));
    return box_overlaps(seen->bounds, box_around(place, v_splat(lens->radius)));
}

static tread_camera_view frame(camera_rig *rig, float share, float seconds)
{
    const tread_track *track = rig->track;
    const tread_camera_settings *settings = &rig->settings;
    tread_pose pose = tread_pose_between(track->before, track->after, share);
    dvec3 middle = d_offset(pose.position, q_rotate(pose.rotation, rig->subject.middle));
    dvec3 focus = d_offset(pose.position, q_rotate(pose.rotation, rig->subject.base));
    focus.y += (double)blend(rig->memory.rise_before, rig->memory.rise_after, share);

    // A correction may draw the entity inside a wall, so the ball starts from the truth.
    ball lens = {.drawn = {rig->world, track->entity, settings->mask,
                           (1 - share) * tick_seconds(rig->world)},
                 .place = d_offset(middle, v_negate(track->shift))};
    tread_camera_view view = {.pose.rotation = settle_angles(rig, share, seconds),
                              .field_of_view = settings->field_of_view,
                              .near_plane = fit(&lens, settings),
                              .hide_entity = true};
    go_toward(&lens, middle);
    if (settings->mode == TREAD_CAMERA_FIRST_PERSON) {
        go_toward(&lens, focus);
    } else {
        go_toward(&lens, duck(rig, &lens, focus, seconds));
        extend_boom(rig, &lens, q_rotate(view.pose.rotation, (vec3){0, 0, 1}), seconds);
        view.hide_entity = is_within(&rig->subject, pose, &lens);
    }
    view.pose.position = lens.place;
    return view;
}

tread_status tread_camera_get_view(tread_camera *camera, const tread_camera_settings *settings,
                                   const tread_world *world, const tread_track *track, float share,
                                   float seconds, tread_camera_view *view, size_t size,
                                   tread_error *error)
{
    camera_rig rig;
    TRY(tr_camera_open_on(camera, settings, world, track, &rig, error));
    TRY(tr_check_within("share", share, 0, 1, error));
    TRY(tr_check_within("seconds", seconds, 0, FLT_MAX, error));
    REQUIRE(view, error);
    tread_camera_view whole = frame(&rig, share, seconds);
    tr_copy_out(view, size, &whole, sizeof whole);
    tr_camera_close(&rig, camera);
    return TREAD_OK;
}
