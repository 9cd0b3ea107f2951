// Advancing a walker's legs: the clock of its gait, and the sway of its hull.
#include "base/error.h"
#include "base/float_mode.h"
#include "view/legs/legs.h"

#include <string.h>

_Static_assert(sizeof(legs_memory) <= sizeof(tread_legs), "the public struct must have room");

// A proxy's poses come in jumps, so its motion is smoothed over this time (s).
static const float PROXY_TIME = 0.1f;

// The smallest step has this share of the vigour of a full one, which changes over this time (s).
static const float LEAST_VIGOUR = 0.45f;
static const float VIGOUR_TIME = 0.25f;

// The hull rolls over the leg that bears it by this much (rad) for each metre that it swings.
static const float ROLL_PER_SWING = 0.12f;

// How a proxy goes over what it stands on.
static flat_motion seen_motion(const legs_memory *legs, const leg_tick *now,
                               const tread_track *track)
{
    dvec3 carried = track->before.position;
    float turned = 0;
    for (uint32_t leg = 0; leg < legs->count; leg++) {
        if (legs->feet[leg].mode == FOOT_PLANTED) {
            support ground = legs->feet[leg].ground;
            turned = tr_support_carry(now->walker.world, &ground, &carried);
            break;
        }
    }
    float turn =
        wrap_angle(heading_of(track->after.rotation) - heading_of(track->before.rotation) - turned);
    vec3 velocity =
        v_scale(level_part(d_relative(track->after.position, carried)), 1 / now->seconds);
    float share = 1 - left_after(now->seconds, PROXY_TIME);
    return (flat_motion){v_blend(legs->motion.velocity, velocity, share),
                         blend(legs->motion.turn, turn / now->seconds, share)};
}

static bool has_ground_in_reach(const leg_tick *now)
{
    float reach = walker_model_of(&now->walker.ref)->sag + LEG_SLACK;
    for (uint32_t leg = 0; leg < 2 * now->walker.tuning->leg_pair_count; leg++) {
        dvec3 home =
            d_offset(now->walker.pose.position,
                     q_rotate(now->walker.pose.rotation, foot_home(now->walker.tuning, leg)));
        tread_hit hit = tr_walker_ground_at(&now->walker, home);
        if (hit.entity != 0 && home.y - hit.point.y < (double)reach) {
            return true;
        }
    }
    return false;
}

// An owner's legs keep time with the simulation, so that they land with its footfall events.
static void keep_time(legs_memory *legs, leg_tick *now, const tread_track *track)
{
    if (now->walker.ref.body->proxy) {
        legs->motion = seen_motion(legs, now, track);
        now->grounded = has_ground_in_reach(now);
        now->walker.going =
            tr_gait_of(now->walker.tuning, walker_model_of(&now->walker.ref), legs->motion);
        tr_gait_advance(&legs->clock, &now->walker.going, now->grounded ? now->seconds : 0);
    } else {
        now->grounded = now->walker.ref.body->grounded;
        legs->motion = now->walker.going.motion;
        legs->clock = ((const walker *)now->walker.ref.state)->gait;
    }
}

// The hull sinks as a foot takes its weight, and swings out over that foot.
static void sway(legs_memory *legs, const leg_tick *now)
{
    float haste = minf(now->walker.going.pace / maxf(now->walker.tuning->top_speed, 0.1f), 1);
    legs->vigour = ease(legs->vigour, now->grounded ? blend(LEAST_VIGOUR, 1, haste) : 0,
                        now->seconds, VIGOUR_TIME);
    float progress = legs->clock.progress;
    float size = now->walker.tuning->sway * legs->vigour;
    // p (1 - p)³ peaks at 27/256, a quarter of the way through.
    float dip = size * progress * square(1 - progress) * (1 - progress) * 256 / 27;
    float aside = size * tread_sin(PI * progress) * (legs->clock.set == 0 ? 1.0f : -1.0f);
    quat roll = tr_quat_from_turn((vec3){0, 0, -ROLL_PER_SWING * aside});
    legs->before = legs->after;
    legs->after = (near_pose){q_rotate(now->walker.pose.rotation, (vec3){aside, -dip, 0}),
                              q_multiply(now->walker.pose.rotation, roll)};
}

static void advance(legs_memory *legs, const tread_world *world, const tread_track *track)
{
    leg_tick now = {.walker = tr_treading(world, id_slot(track->entity), track->after),
                    .moved = d_relative(track->after.position, track->before.position),
                    .seconds = tick_seconds(world)};
    uint32_t count = 2 * now.walker.tuning->leg_pair_count;
    bool is_new =
        legs->entity != track->entity || legs->cuts != track->cuts || legs->count != count;
    if (is_new) {
        *legs = (legs_memory){.entity = track->entity, .cuts = track->cuts, .count = count};
    }
    memcpy(legs->pairs, now.walker.tuning->leg_pairs, sizeof legs->pairs);
    legs->ankle_height = now.walker.tuning->ankle_height;
    keep_time(legs, &now, track);
    sway(legs, &now);
    legs->before = is_new ? legs->after : legs->before;
    for (uint32_t leg = 0; leg < count; leg++) {
        (is_new ? tr_foot_reset : tr_foot_advance)(legs, &now, leg);
    }
}

tread_status tread_legs_advance(tread_legs *legs, const tread_world *world,
                                const tread_track *track, tread_error *error)
{
    REQUIRE(legs, error);
    REQUIRE(world, error);
    TRY(tr_check_track(world, track, KIND_BIT(TREAD_KIND_WALKER), error));
    legs_memory memory;
    memcpy(&memory, legs, sizeof memory);
    float_mode mode = tr_float_mode_enter();
    advance(&memory, world, track);
    tr_float_mode_leave(mode);
    memcpy(legs, &memory, sizeof memory);
    return TREAD_OK;
}
