// The two poses that each entity is drawn between, through teleports and corrections.
#include "base/error.h"
#include "base/fields.h"
#include "view/drawing.h"
#include "world/crowd.h"

#define HOLDER tread_track_settings
static const tread_field SETTINGS_FIELDS[] = {
    FLOAT_FIELD(cut_distance, "m", 0, 1e6, 2,
                "a move that is this much larger than its speed explains is not blended"),
    FLOAT_FIELD(correction_time, "s", 0, 10, 0.1, "how slowly a correction fades"),
};
static const tread_table SETTINGS_TABLE = GROWABLE_TABLE("track_settings", SETTINGS_FIELDS);
#undef HOLDER

const tread_table *tread_track_settings_table(void)
{
    return &SETTINGS_TABLE;
}

void tread_track_settings_init(tread_track_settings *settings, size_t size)
{
    tread_table_init(&SETTINGS_TABLE, settings, size);
}

// A correction below this (m, and half rad) cannot be seen, so the true pose is drawn exactly.
static const float FADED = 1e-5f;

// No point of it moves faster than this; its origin may circle its centre of mass.
static float origin_speed(const tread_world *world, const collider *entity)
{
    float arm = id_kind(entity->id) == TREAD_KIND_PLACEMENT || v_is_zero(entity->spin)
                    ? 0
                    : v_length(body_at(world, id_slot(entity->id)).model->center);
    return v_length(entity->velocity) + v_length(entity->spin) * arm;
}

static bool is_proxy(const tread_world *world, tread_id id)
{
    const body *row = table_find(&world->tables[TABLE_BODIES], id_slot(id));
    return is_human(id) ? (human_at(world, id_slot(id))->flags & HUMAN_PROXY) != 0
                        : row != NULL && row->proxy;
}

// Every update of a proxy counts as a teleport, so only the distance tells of a real one.
static bool has_jumped(const tread_world *world, const tread_track *track, const collider *entity,
                       float reach)
{
    bool teleported = entity->teleports != track->teleports && !is_proxy(world, entity->id);
    vec3 moved = v_add(d_relative(entity->position, track->after.position), track->shift);
    return track->entity != entity->id || teleported || !(v_length(moved) <= reach);
}

static void cut(tread_track *track, const collider *entity)
{
    *track = (tread_track){.entity = entity->id,
                           .before = true_pose(entity),
                           .after = true_pose(entity),
                           .twist = QUAT_IDENTITY,
                           .cuts = track->cuts + 1};
}

static void advance(tread_track *track, const collider *entity, float kept)
{
    track->before = track->after;
    track->after = true_pose(entity);
    vec3 axis = {track->twist.x, track->twist.y, track->twist.z};
    if (v_length_squared(track->shift) + v_length_squared(axis) < square(FADED)) {
        track->shift = VEC3_ZERO;
        track->twist = QUAT_IDENTITY;
        return;
    }
    track->shift = v_scale(track->shift, kept);
    track->twist = tr_rotation_between(QUAT_IDENTITY, track->twist, kept);
    track->after = (tread_pose){d_offset(entity->position, track->shift),
                                q_multiply(track->twist, entity->rotation)};
}

static void correct(tread_track *track, const collider *entity)
{
    track->shift = d_relative(track->after.position, entity->position);
    track->twist = q_normalize(q_multiply(track->after.rotation, q_conjugate(entity->rotation)));
}

static tread_status update(const tread_world *world, const tread_track_settings *given,
                           const tread_id *ids, tread_track *tracks, size_t count, bool new_tick,
                           tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE_LIST(ids, count, error);
    REQUIRE_LIST(tracks, count, error);
    tread_track_settings settings;
    TRY(tr_fields_adopt(&SETTINGS_TABLE, &settings, given, error));
    for (size_t i = 0; i < count; i++) {
        TRY(tr_check_id(world, ids[i], ANY_ENTITY, error));
    }
    float seconds = new_tick ? tick_seconds(world) : 0;
    float kept = left_after(seconds, settings.correction_time);
    for (size_t i = 0; i < count; i++) {
        tread_track *track = &tracks[i];
        const collider own = tr_entity_collider(world, ids[i]);
        const collider *entity = &own;
        float speed = origin_speed(world, entity);
        float reach = settings.cut_distance + maxf(speed, track->speed) * seconds;
        if (has_jumped(world, track, entity, reach)) {
            cut(track, entity);
        } else if (new_tick) {
            advance(track, entity, kept);
        } else {
            correct(track, entity);
        }
        track->speed = speed;
        track->teleports = entity->teleports;
    }
    return TREAD_OK;
}

tread_status tread_tracks_advance(const tread_world *world, const tread_track_settings *settings,
                                  const tread_id *ids, tread_track *tracks, size_t count,
                                  tread_error *error)
{
    return update(world, settings, ids, tracks, count, true, error);
}

tread_status tread_tracks_correct(const tread_world *world, const tread_track_settings *settings,
                                  const tread_id *ids, tread_track *tracks, size_t count,
                                  tread_error *error)
{
    return update(world, settings, ids, tracks, count, false, error);
}

tread_status tread_tracks_get_poses(const tread_track *tracks, size_t count, float share,
                                    tread_pose *poses, tread_error *error)
{
    REQUIRE_LIST(tracks, count, error);
    REQUIRE_LIST(poses, count, error);
    TRY(tr_check_within("share", share, 0, 1, error));
    for (size_t i = 0; i < count; i++) {
        poses[i] = tread_pose_between(tracks[i].before, tracks[i].after, share);
    }
    return TREAD_OK;
}
