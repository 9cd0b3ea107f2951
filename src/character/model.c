// A character's presets, and the model that is worked out from a tuning.
#include "base/error.h"
#include "character/character.h"

static void standard(void *data)
{
    (void)data;
}

// The movement of the Half-Life era, in its own unit of one inch. The friction model's defaults are
// its figures too. It is meant for 100 ticks a second.
static void classic(void *data)
{
    const float unit = 0.0254f;
    tread_character_tuning *tuning = data;
    tuning->ground_model = TREAD_GROUND_FRICTION;
    tuning->radius = 16 * unit;
    tuning->height = 72 * unit;
    tuning->crouch_height = 36 * unit;
    tuning->step_height = 18 * unit;
    tuning->slope_limit = 45.573f * DEGREES;
    tuning->run_speed = 320 * unit;
    tuning->crouch_factor = 1.0f / 3;
    tuning->own_gravity = true;
    tuning->gravity = 800 * unit;
    tuning->jump_speed = sqrtf(2 * 800 * 45) * unit;
    tuning->coyote_time = tuning->jump_buffer = 0;
    tuning->crouch_lift = 0.5f;
    tuning->landing_reach = 2 * unit;
    tuning->skim_speed = 180 * unit;
    tuning->ladder.speed = 200 * unit;
    tuning->ladder.by_view = true;
    tuning->ledge.automatic = false;
}

static void smooth(void *data)
{
    tread_character_tuning *tuning = data;
    tuning->ground_model = TREAD_GROUND_DRAG;
    tuning->run_speed = 5.4f;
}

const preset tr_character_presets[] = {
    {"standard", standard}, {"classic", classic}, {"smooth", smooth}, {NULL, NULL}};

static tread_status check_sizes(const tread_character_tuning *tuning, tread_error *error)
{
    if (tuning->height < 2 * tuning->radius) {
        return tr_fail_field(error, "height", "is %g, but must be at least twice the radius, %g",
                             (double)tuning->height, 2 * (double)tuning->radius);
    }
    if (tuning->crouch_height < 2 * tuning->radius || tuning->crouch_height > tuning->height) {
        return tr_fail_field(error, "crouch_height",
                             "is %g, but must be from twice the radius, %g, to the height, %g",
                             (double)tuning->crouch_height, 2 * (double)tuning->radius,
                             (double)tuning->height);
    }
    if (tuning->step_height > tuning->crouch_height) {
        return tr_fail_field(error, "step_height",
                             "is %g, but must be at most the crouched height, %g",
                             (double)tuning->step_height, (double)tuning->crouch_height);
    }
    return TREAD_OK;
}

// Nothing can turn it, so its inverse inertia is 0.
static tread_status cook_stance(const tread_character_tuning *tuning, float height,
                                character_model *model, tread_error *error)
{
    tread_shape capsule = height > 2 * tuning->radius ? tread_shape_capsule(tuning->radius, height)
                                                      : tread_shape_sphere(tuning->radius);
    capsule.offset.y = height / 2;
    TRY(tr_cook_body(&capsule, 1, tuning->mass, &capsule.offset, &model->body, error));
    model->body.inverse_inertia = m_diagonal(VEC3_ZERO);
    model->radius = tuning->radius;
    model->height = height;
    model->slope_cosine = tread_cos(tuning->slope_limit);
    model->slope_tangent = tread_sin(tuning->slope_limit) / model->slope_cosine;
    return TREAD_OK;
}

tread_status tr_character_cook(const void *data, void *result, tread_error *error)
{
    const tread_character_tuning *tuning = data;
    character_model *models = result;
    TRY(check_sizes(tuning, error));
    TRY(cook_stance(tuning, tuning->height, &models[0], error));
    TRY(cook_stance(tuning, tuning->crouch_height, &models[1], error));
    models[0].body.second_shape = sizeof *models;
    return TREAD_OK;
}
