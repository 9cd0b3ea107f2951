// A figure on a ladder, a ledge or a rope: its limbs go to the character's targets, and its body
// takes the bearing of the mode. Both outlast a change of mode, so that nothing snaps.
#include "base/memory.h"
#include "view/figure/figure.h"

// The times (s) in which a limb crosses from one mode's hold to the next one's, or lets go.
static const float CHANGE_TIME = 0.06f;
static const float RELEASE_TIME = 0.2f;
static const float BEARING_TIME = 0.1f;

// Its capsule keeps further from a wall than a climber does, so the pelvis makes up the difference.
static const bearing BEARINGS[] = {
    [TREAD_MODE_LADDER] = {.ahead = 0.03f, .stoop = 8 * DEGREES, .splay = 0.5f},
    [TREAD_MODE_POLE] = {.ahead = 0.08f, .stoop = 4 * DEGREES, .splay = 0.7f},
    [TREAD_MODE_WALL] = {.ahead = 0.07f, .stoop = 4 * DEGREES, .splay = 1.2f},
    [TREAD_MODE_LEDGE] = {.ahead = 0.11f, .stoop = 4 * DEGREES, .dangle = 0.9f},
    [TREAD_MODE_MANTLE] = {.stoop = 32 * DEGREES, .splay = 0.7f, .dangle = 0.4f},
    [TREAD_MODE_ROPE] = {.ahead = -0.08f, .splay = 0.3f, .swing = 1},
    [TREAD_MODE_TIGHTROPE] = {.drop = 0.04f, .stoop = 4 * DEGREES},
    [TREAD_MODE_MONKEY_BARS] = {.dangle = 0.7f},
    [TREAD_MODE_RAIL] = {.drop = 0.08f, .stoop = 18 * DEGREES, .splay = 0.2f},
};

void tr_take_bearing(figure_memory *figure, const stride *now, tread_character_mode mode,
                     bool at_once)
{
    bearing goal = (uint32_t)mode < COUNT_OF(BEARINGS) ? BEARINGS[mode] : (bearing){0};
    float closed = at_once ? 1 : 1 - left_after(now->seconds, BEARING_TIME);
    figure->after.bearing = bearing_between(figure->after.bearing, goal, closed);
}

void tr_follow_targets(figure_memory *figure, const stride *now, tread_character_mode mode)
{
    tread_figure_targets all;
    tread_character_get_targets(now->world, figure->entity, &all, sizeof all, NULL);
    const tread_limb_target targets[LIMBS] = {all.left_hand, all.right_hand, all.left_foot,
                                              all.right_foot};
    for (uint32_t limb = 0; limb < LIMBS; limb++) {
        limb_hold *hold = &figure->after.holds[limb];
        vec3 *slip = &figure->slips[limb];
        // One that has let go keeps its place by the body while its weight fades.
        if (targets[limb].weight > 0) {
            vec3 place = d_relative(targets[limb].position, now->origin);
            bool has_changed = mode != figure->mode || hold->weight == 0;
            *slip = !has_changed ? *slip : hold->weight > 0 ? v_sub(hold->place, place) : VEC3_ZERO;
            *slip = v_scale(*slip, left_after(now->seconds, CHANGE_TIME));
            hold->place = v_add(place, *slip);
        }
        hold->weight = maxf(targets[limb].weight, hold->weight - now->seconds / RELEASE_TIME);
    }
    figure->mode = mode;
}

void tr_bear_body(stance *pose, const stride *now)
{
    vec3 shift = q_rotate(now->facing, (vec3){0, -pose->bearing.drop, -pose->bearing.ahead});
    pose->pelvis = v_step(pose->pelvis, shift, now->height);
    // Swinging, the pelvis is halfway between the hands and the feet, and the spine along them.
    const limb_hold *holds = pose->holds;
    vec3 hands = v_blend(holds[LEFT].place, holds[RIGHT].place, 0.5f);
    vec3 feet = v_blend(holds[SIDES + LEFT].place, holds[SIDES + RIGHT].place, 0.5f);
    vec3 middle = v_blend(hands, feet, 0.5f);
    vec3 way = v_normalize(v_sub(hands, feet), VEC3_UP);
    pose->pelvis = v_step(pose->pelvis, (vec3){middle.x, 0, middle.z}, pose->bearing.swing);
    pose->lean = v_blend(pose->lean, (vec3){way.x, 0, way.z}, pose->bearing.swing);
}
