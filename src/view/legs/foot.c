// One foot of a walker, through one tick.
#include "view/legs/legs.h"

// A foot that has missed this much of its swing waits for the next.
static const float LATEST_LIFT = 0.5f;

// No foot goes further than this many full steps in the time of one. A plain swing peaks at 3.5.
static const float FASTEST_SWING = 4.5f;

// A loose foot goes to its goal in about this time (s), and is planted this near to it (m).
static const float REACHING_TIME = 0.07f;
static const float NEAR_ENOUGH = 0.03f;

// A leg is never quite straight, so that rounding between ticks cannot lift its foot.
static const float STRAIGHTEST = 0.99f;

// In the air a foot hangs this share of the step height below its home, and a broken leg is held
// that share above it.
static const float HANGING_SHARE = 0.3f;
static const float CARRIED_SHARE = 0.9f;

// The toe dips early in a swing and lifts late in it, by up to 0.38 of this (rad).
static const float TOE_DIP = 0.6f;

static vec3 hip_of(const legs_memory *legs, uint32_t leg)
{
    return v_add(legs->after.position,
                 q_rotate(legs->after.rotation, on_side_of(leg, legs->pairs[leg / 2].hip)));
}

// How far a sole must come toward the hip to be in reach.
static vec3 shortfall(const legs_memory *legs, uint32_t leg, near_pose sole)
{
    const tread_leg_pair *pair = &legs->pairs[leg / 2];
    vec3 ankle = v_add(sole.position, q_rotate(sole.rotation, (vec3){0, legs->ankle_height, 0}));
    vec3 span = v_sub(hip_of(legs, leg), ankle);
    float excess = v_length(span) - STRAIGHTEST * (pair->thigh + pair->shin);
    return excess > 0 ? v_scale(span, excess / v_length(span)) : VEC3_ZERO;
}

// The least turn of a foot that lays it flat on the ground.
static quat laid_on(quat rotation, vec3 normal)
{
    vec3 up = q_rotate(rotation, VEC3_UP);
    vec3 axis = v_cross(up, normal);
    return q_normalize(
        q_multiply(q_normalize((quat){axis.x, axis.y, axis.z, 1 + v_dot(up, normal)}), rotation));
}

// Where it is held, or else where it is to land, laid on the ground there.
static foot_goal find_goal(const leg_tick *now, uint32_t leg, float seconds)
{
    const walker *state = now->walker.ref.state;
    float step_height = now->walker.tuning->step_height;
    vec3 home = q_rotate(now->walker.pose.rotation, foot_home(now->walker.tuning, leg));
    if (is_carried(state, leg) || !now->grounded) {
        float height = is_carried(state, leg) ? CARRIED_SHARE * step_height +
                                                    crouch_drop(state, now->walker.tuning) / 2
                                              : -HANGING_SHARE * step_height;
        return (foot_goal){
            {.point = d_offset(now->walker.pose.position, v_step(home, now->walker.up, height))},
            now->walker.pose.rotation};
    }
    foot_goal aim = tr_foot_goal(&now->walker, leg, seconds);
    aim.rotation = aim.hit.entity != 0 ? laid_on(aim.rotation, aim.hit.normal) : aim.rotation;
    return aim;
}

// A goal can leap, as it passes over an edge, but the foot does not. Returns whether it kept up.
static bool approach(walker_foot *own, const leg_tick *now, const foot_goal *aim, float share)
{
    vec3 way = v_scale(d_relative(aim->hit.point, own->place), share);
    float most =
        FASTEST_SWING * now->walker.tuning->step_length * now->walker.going.cadence * now->seconds;
    bool keeps_up = v_length(way) <= most;
    own->place = d_offset(own->place, keeps_up ? way : v_scale(way, most / v_length(way)));
    own->rotation = tr_rotation_between(own->rotation, aim->rotation, share);
    return keeps_up;
}

static void plant(walker_foot *own, const leg_tick *now, const foot_goal *aim)
{
    own->place = aim->hit.point;
    own->rotation = aim->rotation;
    own->ground = tr_support_at(now->walker.world, aim->hit.entity);
    own->material = aim->hit.material;
    own->landed = aim->hit.entity != 0;
    own->mode = own->landed ? FOOT_PLANTED : FOOT_LOOSE;
}

static void ride(walker_foot *own, const leg_tick *now)
{
    support was = own->ground;
    if (own->mode == FOOT_LOOSE) {
        own->place = d_offset(own->place, now->moved);
        return;
    }
    const collider *ground = find_entity(now->walker.world, was.entity);
    if (ground == NULL || !ground->enabled) {
        own->mode = own->mode == FOOT_PLANTED ? FOOT_LOOSE : own->mode;
        return;
    }
    tr_support_carry(now->walker.world, &own->ground, &own->place);
    quat turn = q_multiply(own->ground.pose.rotation, q_conjugate(was.pose.rotation));
    own->rotation = q_normalize(q_multiply(turn, own->rotation));
}

// It closes on its goal by the share of the way that is left, so the goal may move.
static void swing(walker_foot *own, const leg_tick *now, const foot_goal *aim, float share)
{
    float next = clampf((share - own->lifted_at) / (1 - own->lifted_at), own->swing, 1);
    float done = smooth_step(own->swing);
    approach(own, now, aim, done < 1 ? (smooth_step(next) - done) / (1 - done) : 1);
    own->swing = next;
}

// A hull that is falling can bring it to the ground before it has reached its goal.
static void reach_down(walker_foot *own, const leg_tick *now, const foot_goal *aim)
{
    approach(own, now, aim, 1 - left_after(now->seconds, REACHING_TIME));
    if (aim->hit.entity == 0) {
        return;
    }
    tread_hit under = tr_walker_ground_at(&now->walker, own->place);
    if (under.entity != 0 && own->place.y - under.point.y < (double)NEAR_ENOUGH) {
        plant(own, now, &(foot_goal){under, laid_on(own->rotation, under.normal)});
    }
}

// The arc is a parabola, and so comes down hard. It is higher before a step up, to clear the edge.
static near_pose drawn(const legs_memory *legs, const leg_tick *now, const walker_foot *own)
{
    near_pose sole = {d_relative(own->place, now->walker.pose.position), own->rotation};
    if (own->mode == FOOT_SWINGING) {
        float arc = 4 * own->swing * (1 - own->swing);
        float lift = now->walker.tuning->foot_lift * legs->vigour + own->climb;
        float dip = TOE_DIP * legs->vigour * arc * (2 * own->swing - 1);
        sole.position = v_step(sole.position, now->walker.up, lift * arc);
        sole.rotation = q_multiply(sole.rotation, tr_quat_from_turn((vec3){dip, 0, 0}));
    }
    return sole;
}

static void follow_clock(const legs_memory *legs, const leg_tick *now, uint32_t leg,
                         walker_foot *own)
{
    const gait_clock *clock = &legs->clock;
    bool is_turn = clock->stepping && set_of_leg(leg) == clock->set;
    bool can_step = now->grounded && !is_carried(now->walker.ref.state, leg);
    float share = is_turn ? (clock->progress - SHARED_SUPPORT) / (1 - SHARED_SUPPORT) : 0;
    if (!can_step && own->mode != FOOT_LOOSE) {
        own->place = d_offset(now->walker.pose.position, own->before.position);
        own->mode = FOOT_LOOSE;
    } else if (can_step && own->mode != FOOT_SWINGING && share > 0 && share < LATEST_LIFT) {
        float tick_share = now->walker.going.cadence * now->seconds / (1 - SHARED_SUPPORT);
        own->lifted_at = maxf(share - tick_share, 0);
        own->swing = own->climb = 0;
        own->mode = FOOT_SWINGING;
    }
    if (own->mode == FOOT_PLANTED) {
        return;
    }
    float steps_to_go = is_turn && share > 0 ? 1 - clock->progress
                        : is_turn            ? -1 - clock->progress
                                             : -clock->progress;
    foot_goal aim = find_goal(now, leg, steps_to_go / now->walker.going.cadence);
    if (own->mode == FOOT_LOOSE) {
        reach_down(own, now, &aim);
    } else if (share > 0) {
        swing(own, now, &aim, share);
    } else if (approach(own, now, &aim, 1)) {
        plant(own, now, &aim);
    } else {
        own->mode = FOOT_LOOSE;
    }
    float climb = maxf(v_dot(d_relative(aim.hit.point, own->place), now->walker.up), 0);
    own->climb = ease(own->climb, climb, now->seconds, REACHING_TIME);
}

void tr_foot_advance(legs_memory *legs, const leg_tick *now, uint32_t leg)
{
    walker_foot *own = &legs->feet[leg];
    own->before = own->after;
    own->landed = false;
    ride(own, now);
    follow_clock(legs, now, leg, own);
    own->after = drawn(legs, now, own);

    vec3 pull = shortfall(legs, leg, own->after);
    own->after.position = v_add(own->after.position, pull);
    if (!v_is_zero(pull) && own->mode != FOOT_SWINGING) {
        own->place = d_offset(own->place, pull);
        own->mode = FOOT_LOOSE;
        own->landed = false;
    }
}

void tr_foot_reset(legs_memory *legs, const leg_tick *now, uint32_t leg)
{
    walker_foot *own = &legs->feet[leg];
    leg_tick still = *now;
    still.walker.going.motion = (flat_motion){0};
    foot_goal aim = find_goal(&still, leg, 0);
    plant(own, now, &aim);
    own->landed = false;
    own->before = own->after = drawn(legs, now, own);
}
