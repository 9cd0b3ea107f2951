// A walker's hull and legs, for one frame.
#include "base/error.h"
#include "view/legs/legs.h"

#include <tread/figure.h>

#include <string.h>

static tread_status open_frame(const tread_legs *legs, const tread_track *track, float share,
                               legs_memory *memory, tread_error *error)
{
    REQUIRE(legs, error);
    TRY(tr_check_track(NULL, track, 0, error));
    TRY(tr_check_within("share", share, 0, 1, error));
    memcpy(memory, legs, sizeof *memory);
    if (memory->entity != track->entity || memory->count > TREAD_MAX_LEGS) {
        return tr_fail_field(error, "legs", "have not been advanced with this track");
    }
    return TREAD_OK;
}

static near_pose near_between(near_pose before, near_pose after, float share)
{
    return (near_pose){v_blend(before.position, after.position, share),
                       tr_rotation_between(before.rotation, after.rotation, share)};
}

tread_status tread_legs_get_hull(const tread_legs *legs, const tread_track *track, float share,
                                 tread_pose *hull, tread_error *error)
{
    legs_memory memory;
    TRY(open_frame(legs, track, share, &memory, error));
    REQUIRE(hull, error);
    near_pose own = near_between(memory.before, memory.after, share);
    dvec3 origin = tread_pose_between(track->before, track->after, share).position;
    *hull = (tread_pose){d_offset(origin, own.position), own.rotation};
    return TREAD_OK;
}

// Each of these is the quaternion times four times one of its own components. The longest is exact.
static quat rotation_of(vec3 x, vec3 y, vec3 z)
{
    const quat multiples[] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                              {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    quat best = multiples[0];
    for (uint32_t i = 1; i < COUNT_OF(multiples); i++) {
        best = q_length_squared(multiples[i]) > q_length_squared(best) ? multiples[i] : best;
    }
    return q_normalize(best);
}

// Its -Y runs along `down`, and its X along the hinge of the knee.
static quat bone_rotation(vec3 down, vec3 hinge)
{
    vec3 y = v_normalize(v_negate(down), VEC3_UP);
    vec3 z = v_normalize(v_cross(hinge, y), v_perpendicular(y));
    return rotation_of(v_cross(y, z), y, z);
}

static tread_leg pose_leg(const legs_memory *memory, dvec3 origin, float share, uint32_t index)
{
    const tread_leg_pair *pair = &memory->pairs[index / 2];
    const walker_foot *own = &memory->feet[index];
    near_pose hull = near_between(memory->before, memory->after, share);
    near_pose sole = near_between(own->before, own->after, share);
    vec3 hip = v_add(hull.position, q_rotate(hull.rotation, on_side_of(index, pair->hip)));
    vec3 rise = q_rotate(sole.rotation, (vec3){0, memory->ankle_height, 0});
    vec3 bend = q_rotate(hull.rotation, on_side_of(index, pair->knee));

    tread_limb limb =
        tread_limb_reach(pair->thigh, pair->shin, v_sub(v_add(sole.position, rise), hip), bend);
    vec3 hinge = v_cross(limb.end, bend);
    vec3 ankle = v_add(hip, limb.end);
    bool is_planted = own->mode == FOOT_PLANTED;
    return (tread_leg){.thigh = {d_offset(origin, hip), bone_rotation(limb.joint, hinge)},
                       .shin = {d_offset(origin, v_add(hip, limb.joint)),
                                bone_rotation(v_sub(limb.end, limb.joint), hinge)},
                       .foot = {d_offset(origin, v_sub(ankle, rise)), sole.rotation},
                       .ankle = d_offset(origin, ankle),
                       .ground = is_planted ? own->ground.entity : 0,
                       .material = is_planted ? own->material : 0,
                       .landed = own->landed};
}

tread_status tread_legs_get_leg(const tread_legs *legs, const tread_track *track, float share,
                                uint32_t index, tread_leg *leg, tread_error *error)
{
    legs_memory memory;
    TRY(open_frame(legs, track, share, &memory, error));
    REQUIRE(leg, error);
    if (index >= memory.count) {
        return tr_fail_field(error, "leg", "is %u, but must be from 0 to %u", (unsigned)index,
                             (unsigned)memory.count - 1);
    }
    dvec3 origin = tread_pose_between(track->before, track->after, share).position;
    *leg = pose_leg(&memory, origin, share, index);
    return TREAD_OK;
}
