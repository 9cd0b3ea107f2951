// A figure's frame: its bones, from its stance. Lengths here are shares of its height.
#include "base/error.h"
#include "base/fields.h"
#include "view/figure/figure.h"

#include <string.h>

#define HOLDER tread_limb_target
static const tread_field TARGET_FIELDS[] = {
    POSITION_FIELD(position, "where the hand or the ankle should be"),
    FLOAT_FIELD(weight, "", 0, 1, 0, "how far it goes there from where the gait puts it"),
};
static const tread_table TARGET_TABLE = FIELD_TABLE("limb_target", TARGET_FIELDS);
#undef HOLDER

#define HOLDER tread_figure_targets
static const tread_field TARGETS_FIELDS[] = {
    STRUCT_FIELD(left_hand, TARGET_TABLE, "what the left hand holds"),
    STRUCT_FIELD(right_hand, TARGET_TABLE, "what the right hand holds"),
    STRUCT_FIELD(left_foot, TARGET_TABLE, "where the left ankle rests"),
    STRUCT_FIELD(right_foot, TARGET_TABLE, "where the right ankle rests"),
};
static const tread_table TARGETS_TABLE = GROWABLE_TABLE("figure_targets", TARGETS_FIELDS);
#undef HOLDER

const tread_table *tread_figure_targets_table(void)
{
    return &TARGETS_TABLE;
}

void tread_figure_targets_init(tread_figure_targets *targets, size_t size)
{
    tread_table_init(&TARGETS_TABLE, targets, size);
}

static const float SPINE = 0.27f;
static const float SHOULDER_SPREAD = 0.11f;
static const float UPPER_ARM = 0.17f;
static const float FOREARM = 0.19f; // to the middle of the hand
static const float CROUCHED_STOOP = 64 * DEGREES;

// The bones of the right side come this far after those of the left.
enum {
    SIDE_BONES = TREAD_BONE_RIGHT_UPPER_ARM - TREAD_BONE_LEFT_UPPER_ARM
};

typedef struct skeleton {
    dvec3 origin;
    float height;
    stance pose;
    quat chest;
    vec3 neck;
    float scissor; // how far the left foot is ahead of the right
    tread_bone bones[TREAD_BONE_COUNT];
} skeleton;

static quat turned(quat frame, float heading, float pitch, float roll)
{
    return q_multiply(frame, tread_quat_from_angles((tread_angles){heading, pitch, roll}));
}

// `frame` leads to the bone's own axes, in which it runs along +Y.
static vec3 lay(skeleton *figure, uint32_t index, vec3 start, quat frame, float length,
                float radius)
{
    vec3 end = v_step(start, q_rotate(frame, VEC3_UP), length);
    figure->bones[index] =
        (tread_bone){.start = d_offset(figure->origin, v_scale(start, figure->height)),
                     .end = d_offset(figure->origin, v_scale(end, figure->height)),
                     .rotation = frame,
                     .length = length * figure->height,
                     .radius = radius * figure->height};
    return end;
}

// The shortest turn from one unit vector to another; half a turn about `spare` if they are opposed.
static quat turn_between(vec3 from, vec3 to, vec3 spare)
{
    vec3 halfway = v_normalize(v_add(from, to), v_cross(spare, from));
    vec3 axis = v_cross(from, halfway);
    return q_normalize((quat){axis.x, axis.y, axis.z, v_dot(from, halfway)});
}

// The frame of a limb's bone, which hangs straight down from `parent` at rest.
static quat pointing(quat parent, vec3 way)
{
    quat hanging = q_multiply(parent, (quat){0, 0, 1, 0});
    vec3 down = q_rotate(hanging, VEC3_UP);
    quat turn = turn_between(down, v_normalize(way, down), q_rotate(parent, (vec3){1, 0, 0}));
    return q_multiply(turn, hanging);
}

// The game's target goes on top of the character's own hold.
static limb_hold hold_of(const skeleton *figure, uint32_t limb, tread_limb_target target)
{
    limb_hold own = figure->pose.holds[limb];
    vec3 place = v_scale(d_relative(target.position, figure->origin), 1 / figure->height);
    float weight = blend(own.weight, 1, target.weight);
    return (limb_hold){v_blend(own.place, place, weight > 0 ? target.weight / weight : 0), weight};
}

static void lay_trunk(skeleton *figure)
{
    const stance *pose = &figure->pose;
    vec3 lean = v_scale(pose->lean, maxf(1 - pose->crouching, 0));
    quat upright = q_multiply(tr_quat_from_turn(v_cross(VEC3_UP, lean)), pose->facing);
    // The shoulders turn against the legs.
    quat spine =
        turned(upright, 0, -maxf(CROUCHED_STOOP * pose->crouching, pose->bearing.stoop), 0);
    figure->chest = turned(spine, -0.4f * figure->scissor, 0, 0);
    figure->neck = lay(figure, TREAD_BONE_SPINE, pose->pelvis, spine, SPINE, 0.068f);

    vec3 hip = v_add(pose->pelvis, q_rotate(pose->facing, (vec3){-HIP_SPREAD, 0, 0}));
    lay(figure, TREAD_BONE_HIPS, hip, turned(pose->facing, 0, 0, PI / 2), 2 * HIP_SPREAD, 0.052f);
    vec3 shoulder = v_add(figure->neck, q_rotate(figure->chest, (vec3){-SHOULDER_SPREAD, 0, 0}));
    lay(figure, TREAD_BONE_SHOULDERS, shoulder, turned(figure->chest, 0, 0, PI / 2),
        2 * SHOULDER_SPREAD, 0.04f);

    // The eyes do some of the looking.
    quat head = turned(pose->facing, 0, 0.6f * pose->pitch, 0);
    vec3 jaw = v_step(v_step(figure->neck, q_rotate(spine, VEC3_UP), 0.07f),
                      q_rotate(head, VEC3_UP), 0.045f);
    lay(figure, TREAD_BONE_HEAD, jaw, head, 0.028f, 0.058f);
}

// It swings against the leg on its own side, and bends more in a run or a crouch.
static void lay_arm(skeleton *figure, uint32_t side, limb_hold target)
{
    const stance *pose = &figure->pose;
    float swing = outward(side) * figure->scissor * (1.3f - 0.5f * minf(pose->crouching, 1));
    float bent = maxf(pose->running, pose->crouching);
    float spread = outward(side) * (6 + 6 * bent + 25 * pose->flying) * DEGREES;
    quat upper = turned(turned(pose->facing, 0, swing - 0.3f * bent - 0.55f * pose->crouching, 0),
                        0, 0, -spread);
    quat lower = turned(
        upper, 0,
        (15 + 75 * bent + 45 * pose->crouching + 20 * pose->flying * (1 - bent)) * DEGREES, 0);
    vec3 shoulder =
        v_add(figure->neck, q_rotate(figure->chest, (vec3){outward(side) * SHOULDER_SPREAD, 0, 0}));
    vec3 elbow = q_rotate(upper, (vec3){0, -UPPER_ARM, 0});
    vec3 hand = v_add(elbow, q_rotate(lower, (vec3){0, -FOREARM, 0}));

    // A holding arm's elbow points down and out.
    vec3 bend =
        v_blend(v_normalize(v_step(elbow, hand, -0.5f), VEC3_UP),
                q_rotate(pose->facing, (vec3){outward(side) * 0.6f, -0.7f, 0.4f}), target.weight);
    hand = v_sub(v_blend(v_add(shoulder, hand), target.place, target.weight), shoulder);
    tread_limb arm = tread_limb_reach(UPPER_ARM, FOREARM, hand, bend);
    uint32_t first = TREAD_BONE_LEFT_UPPER_ARM + side * SIDE_BONES;
    elbow = lay(figure, first, shoulder, pointing(pose->facing, arm.joint), UPPER_ARM, 0.028f);
    lay(figure, first + 1, elbow, pointing(pose->facing, v_sub(arm.end, arm.joint)), FOREARM,
        0.023f);
}

static void lay_leg(skeleton *figure, uint32_t side, limb_hold target)
{
    const stance *pose = &figure->pose;
    vec3 right = q_rotate(pose->facing, (vec3){1, 0, 0});
    vec3 hip = v_step(pose->pelvis, right, outward(side) * HIP_SPREAD);
    quat sole = tr_rotation_between(pose->feet[side], pose->facing, target.weight);
    vec3 ankle = v_add(pose->toes[side], q_rotate(pose->feet[side], TOE_TO_ANKLE));
    vec3 reach = v_sub(v_blend(ankle, target.place, target.weight), hip);

    // The knee hinges about an axis between those of the hips and the foot, and parts in a crouch.
    vec3 hinge = v_add(right, q_rotate(sole, (vec3){1, 0, 0}));
    vec3 bend = v_step(v_normalize(v_cross(hinge, reach), VEC3_UP), right,
                       outward(side) * (0.3f * pose->crouching + pose->bearing.splay));
    tread_limb leg = tread_limb_reach(THIGH, SHIN, reach, bend);
    uint32_t first = TREAD_BONE_LEFT_THIGH + side * SIDE_BONES;
    vec3 knee = lay(figure, first, hip, pointing(pose->facing, leg.joint), THIGH, 0.04f);
    ankle = lay(figure, first + 1, knee, pointing(pose->facing, v_sub(leg.end, leg.joint)), SHIN,
                0.03f);

    const float heel = 0.015f;
    lay(figure, first + 2, v_add(ankle, q_rotate(sole, (vec3){0, -TOE_TO_ANKLE.y, heel})),
        turned(sole, 0, -PI / 2, 0), TOE_TO_ANKLE.z + heel, FOOT_RADIUS);
}

// Its points come out as shares of the height.
static stance stance_between(const figure_memory *figure, float share)
{
    const stance *from = &figure->before, *to = &figure->after;
    stance pose = {.facing = tr_rotation_between(from->facing, to->facing, share),
                   .pelvis = v_scale(v_blend(from->pelvis, to->pelvis, share), 1 / figure->height),
                   .lean = v_blend(from->lean, to->lean, share),
                   .running = blend(from->running, to->running, share),
                   .crouching = blend(from->crouching, to->crouching, share),
                   .flying = blend(from->flying, to->flying, share),
                   .pitch = blend(from->pitch, to->pitch, share),
                   .bearing = bearing_between(from->bearing, to->bearing, share)};
    for (uint32_t limb = 0; limb < LIMBS; limb++) {
        // A hold without weight has no place yet.
        const limb_hold *first = &from->holds[limb], *second = &to->holds[limb];
        vec3 place = v_blend(first->place, second->place, first->weight > 0 ? share : 1);
        pose.holds[limb] = (limb_hold){v_scale(place, 1 / figure->height),
                                       blend(first->weight, second->weight, share)};
    }
    for (uint32_t side = 0; side < SIDES; side++) {
        pose.toes[side] =
            v_scale(v_blend(from->toes[side], to->toes[side], share), 1 / figure->height);
        pose.feet[side] = tr_rotation_between(from->feet[side], to->feet[side], share);
    }
    return pose;
}

tread_status tread_figure_get_bones(const tread_figure *figure, const tread_track *track,
                                    float share, const tread_figure_targets *targets,
                                    tread_bone *bones, size_t count, tread_error *error)
{
    REQUIRE(figure, error);
    REQUIRE_LIST(bones, count, error);
    TRY(tr_check_track(NULL, track, 0, error));
    TRY(tr_check_within("share", share, 0, 1, error));
    tread_figure_targets holds;
    TRY(tr_fields_adopt(&TARGETS_TABLE, &holds, targets, error));
    figure_memory memory;
    memcpy(&memory, figure, sizeof memory);
    if (memory.entity != track->entity) {
        return tr_fail_field(error, "figure", "has not been advanced with this track");
    }

    skeleton whole = {.origin = tread_pose_between(track->before, track->after, share).position,
                      .height = memory.height,
                      .pose = stance_between(&memory, share)};
    whole.scissor =
        q_unrotate(whole.pose.facing, v_sub(whole.pose.toes[RIGHT], whole.pose.toes[LEFT])).z;
    lay_trunk(&whole);
    lay_arm(&whole, LEFT, hold_of(&whole, LEFT, holds.left_hand));
    lay_arm(&whole, RIGHT, hold_of(&whole, RIGHT, holds.right_hand));
    lay_leg(&whole, LEFT, hold_of(&whole, SIDES + LEFT, holds.left_foot));
    lay_leg(&whole, RIGHT, hold_of(&whole, SIDES + RIGHT, holds.right_foot));
    for (size_t i = 0; i < count && i < TREAD_BONE_COUNT; i++) {
        bones[i] = whole.bones[i];
    }
    return TREAD_OK;
}
