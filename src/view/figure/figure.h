// A figure's build and its memory.
#ifndef TR_FIGURE_H
#define TR_FIGURE_H

#include "view/support.h"

#include <tread/character.h>
#include <tread/figure.h>

// Lengths here are shares of its standing height, after the proportions of Drillis and Contini.
#define THIGH 0.245f
#define SHIN 0.246f
#define HIP_SPREAD 0.05f // from the middle to each hip
#define FOOT_RADIUS 0.022f
#define GROUND_REACH 0.3f // ground is sought this far above and below the feet
// From the centre of the ball of the foot, about which the heel lifts, to the ankle.
#define TOE_TO_ANKLE ((vec3){0, 0.017f, 0.09f})

enum {
    LEFT,
    RIGHT,
    SIDES
};

ALWAYS_INLINE float outward(uint32_t side)
{
    return side == LEFT ? -1 : 1;
}

// The hands, then the feet.
enum {
    LIMBS = 2 * SIDES
};

typedef struct limb_hold {
    vec3 place;
    float weight;
} limb_hold;

// How it carries its body on what it holds.
typedef struct bearing {
    float ahead, drop; // of the pelvis, as shares of its height
    float stoop;       // rad
    float splay;       // how far the knees turn out: 1 is halfway
    float dangle;      // from 0, where free legs tuck as in a jump, to 1
    float swing;       // from 0 to 1: how far the trunk lines up between the hands and the feet
} bearing;

ALWAYS_INLINE bearing bearing_between(bearing from, bearing to, float share)
{
    return (bearing){blend(from.ahead, to.ahead, share),   blend(from.drop, to.drop, share),
                     blend(from.stoop, to.stoop, share),   blend(from.splay, to.splay, share),
                     blend(from.dangle, to.dangle, share), blend(from.swing, to.swing, share)};
}

// All that the bones follow from. Points are in metres from the drawn origin, in the world's axes,
// so one that is still in the world at two ticks is still between them.
typedef struct stance {
    quat facing;
    vec3 pelvis;
    vec3 toes[SIDES];
    quat feet[SIDES];
    vec3 lean;                        // the spine tips this way, by so many rad
    float running, crouching, flying; // each from 0 to about 1
    float pitch;                      // rad, of the gaze
    bearing bearing;
    limb_hold holds[LIMBS];
} stance;

typedef struct foot {
    support ground;
    dvec3 place; // in the world, under the ball of the foot
    vec3 normal;
    vec3 offset;   // of a swinging foot from the root, before its arc is added
    float heading; // rad
    float swing;   // from 0 to 1
    float descent; // m from the root down to the lowest landing that it has aimed at
    tread_bool planted;
} foot;

typedef struct figure_memory {
    tread_id entity;
    uint32_t cuts; // the track's, when last seen
    float height;  // m, standing
    support ground;
    foot feet[SIDES];
    stance before, after;
    float phase;        // in strides: the left foot lands at 0 and the right at a half
    float lag;          // m by which the root, which smooths out steps, is below the feet
    float sag;          // m by which the pelvis has dropped for a leg to reach
    float blow, impact; // how far a landing would lower it, and how far it has
    float climb;        // m/s up or down, on foot and smoothed
    float fall_speed;   // m/s, in the last tick
    tread_bool standing, grounded;
    tread_character_mode mode;
    vec3 slips[LIMBS]; // from each limb's target to where it is, after a change of mode
} figure_memory;

// What one tick knows.
typedef struct stride {
    const tread_world *world;
    const collider *entity;
    dvec3 origin;  // as drawn
    dvec3 root;    // the same, with steps smoothed out
    float height;  // m, standing
    float heading; // rad
    quat facing;
    float crouching; // from 0 to about 1
    float seconds;
    vec3 direction; // of travel over the ground, and level; zero at rest
    float speed;    // m/s
    float gradient; // of its way, up or down
} stride;

typedef struct foothold {
    tread_id entity; // 0 where there is no ground in reach
    double height;
    vec3 normal;
} foothold;

// The ground within `reach` (m) above or below the origin's height, at a place.
foothold tr_find_foothold(const stride *now, dvec3 place, float reach);

// Each moves both feet through a tick. The first plants them where they belong.
void tr_feet_stand(figure_memory *figure, const stride *now);
void tr_feet_walk(figure_memory *figure, const stride *now);
void tr_feet_fly(figure_memory *figure, const stride *now);

// Each takes the stance through a tick in a mode.
void tr_take_bearing(figure_memory *figure, const stride *now, tread_character_mode mode,
                     bool at_once);
void tr_follow_targets(figure_memory *figure, const stride *now, tread_character_mode mode);
// Moves a pelvis that has been placed over the feet to where the bearing has it.
void tr_bear_body(stance *pose, const stride *now);

// Where a foot is drawn: the centre of its ball, from the origin, and how it is turned.
vec3 tr_foot_toe(const foot *own, const stride *now);
quat tr_foot_rotation(const foot *own, const stride *now);

#endif
