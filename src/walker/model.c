// Cooking a walker's tuning.
#include "base/error.h"
#include "dynamics/dynamics.h"
#include "walker/walker.h"

#include <string.h>

// Springs are set to hold it at its height under this gravity (m/s²).
static const float STANDARD_GRAVITY = 9.81f;

// Past its steepest slope by the first of these it cannot climb, and by the second it slides.
static const float STALLING_MARGIN = 5 * DEGREES;
static const float SLIPPING_MARGIN = 15 * DEGREES;

// The upright assist fades in over this angle, so that it does not chatter.
static const float ASSIST_FADE = 3 * DEGREES;

// Its feet sweep aside what is higher than this share of the step height.
static const float SWEEP_SHARE = 0.2f;

// The prow of its legs juts out by this share of their width, and so turns things 30° aside.
static const float PROW_SHARE = 0.29f;

// The struts stand this share of the way out to the corners, so that nothing is under them before
// it has met the legs.
static const float STRUT_SHARE = 0.95f;

static tread_status check_payload_curve(const tread_walker_tuning *tuning, tread_error *error)
{
    const tread_payload_point *points = tuning->payload_curve;
    for (uint32_t i = 1; i < tuning->payload_point_count; i++) {
        if (points[i].payload <= points[i - 1].payload) {
            tr_fail_field(error, "payload", "is %g, but must be more than the %g before it",
                          (double)points[i].payload, (double)points[i - 1].payload);
            return tr_fail_within(error, "payload_curve", i);
        }
    }
    return TREAD_OK;
}

static tread_status check_legs(const tread_walker_tuning *tuning, tread_error *error)
{
    for (uint32_t i = 0; i < tuning->leg_pair_count; i++) {
        const tread_leg_pair *pair = &tuning->leg_pairs[i];
        float span =
            v_length(v_sub(pair->hip, (vec3){pair->spread, tuning->ankle_height, -pair->offset}));
        if (pair->thigh + pair->shin < span) {
            tr_fail_field(error, "shin", "is %g, but must be at least %g to reach the ground",
                          (double)pair->shin, (double)(span - pair->thigh));
            return tr_fail_within(error, "leg_pairs", i);
        }
    }
    if (tuning->crouch_depth >= tuning->step_height) {
        return tr_fail_field(error, "crouch_depth",
                             "is %g, but must be less than the step_height of %g",
                             (double)tuning->crouch_depth, (double)tuning->step_height);
    }
    return TREAD_OK;
}

// The room that its legs move in: a box over its stance, with a prow at each end.
static tread_shape leg_room(const tread_walker_tuning *tuning, float bottom, float top,
                            bool is_undercut)
{
    float side = tuning->stance_width / 2;
    float end = tuning->stance_length / 2;
    float prow = end + PROW_SHARE * tuning->stance_width;
    const vec3 outline[] = {{0, 0, -prow}, {side, 0, -end}, {side, 0, end},
                            {0, 0, prow},  {-side, 0, end}, {-side, 0, -end}};
    tread_shape room = {.type = TREAD_SHAPE_HULL, .point_count = 2 * COUNT_OF(outline)};
    for (uint32_t i = 0; i < room.point_count; i++) {
        vec3 corner = outline[i / 2];
        bool is_low = i % 2 == 0;
        corner.z = is_low && is_undercut ? clampf(corner.z, -end, end) : corner.z;
        room.points[i] = v_step(corner, VEC3_UP, is_low ? bottom : top);
    }
    return room;
}

// Under the hull are its legs, which stop at walls, and are undercut so as not to catch on a brink.
// Under those are its feet, which pass through the level and only sweep lighter bodies aside.
static tread_status cook_body(const tread_walker_tuning *tuning, body_model *model,
                              tread_error *error)
{
    float hips = tuning->step_height + STRUT_HEADROOM;
    for (uint32_t i = 0; i < tuning->leg_pair_count; i++) {
        hips = maxf(hips, tuning->leg_pairs[i].hip.y);
    }
    tread_shape parts[TREAD_MAX_PARTS];
    uint32_t count = tuning->part_count;
    memcpy(parts, tuning->parts, count * sizeof *parts);
    parts[count++] = leg_room(tuning, tuning->step_height, hips, true);
    parts[count++] = leg_room(tuning, SWEEP_SHARE * tuning->step_height, hips, false);
    TRY(tr_cook_body(parts, count, tuning->mass, &(vec3){0, tuning->center_height, 0}, model,
                     error));
    tr_set_firm_parts(model, count - 1);
    model->friction = tuning->friction;
    return TREAD_OK;
}

static void cook_suspension(const tread_walker_tuning *tuning, walker_model *model)
{
    float rate = 2 * PI * tuning->spring_frequency;
    model->spring = square(rate) / (float)STRUT_COUNT;
    model->damping = 2 * tuning->spring_damping * rate / (float)STRUT_COUNT;
    model->sag = STANDARD_GRAVITY / square(rate);
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        float share = STRUT_SHARE / 2;
        vec3 strut = {(i % 2 == 0 ? -share : share) * tuning->stance_width, -tuning->center_height,
                      (i < 2 ? -share : share) * tuning->stance_length};
        model->struts[i] = strut;
        float below = model->sag + LEG_SLACK + tuning->step_height / 2;
        tr_extend_reach(&model->body,
                        (box3){v_step(strut, VEC3_UP, -below),
                               v_step(strut, VEC3_UP, tuning->step_height + STRUT_HEADROOM)});
    }
}

tread_status tr_walker_cook(const void *data, void *result, tread_error *error)
{
    const tread_walker_tuning *tuning = data;
    walker_model *model = result;
    TRY(check_payload_curve(tuning, error));
    TRY(check_legs(tuning, error));
    TRY(cook_body(tuning, &model->body, error));
    cook_suspension(tuning, model);

    model->foot_radius = 0;
    for (uint32_t i = 0; i < tuning->leg_pair_count; i++) {
        const tread_leg_pair *pair = &tuning->leg_pairs[i];
        model->foot_radius =
            maxf(sqrtf(square(pair->spread) + square(pair->offset)), model->foot_radius);
    }
    model->steepest_cosine = tread_cos(tuning->steepest_slope);
    model->stalling_cosine = tread_cos(tuning->steepest_slope + STALLING_MARGIN);
    model->slipping_cosine = tread_cos(tuning->steepest_slope + SLIPPING_MARGIN);
    model->steepest_rise =
        tread_sin(tuning->steepest_slope + SLIPPING_MARGIN) / model->slipping_cosine;
    model->upright_cosine = tread_cos(tuning->upright_angle);
    model->assisted_cosine = tread_cos(tuning->upright_angle + ASSIST_FADE);
    return TREAD_OK;
}
