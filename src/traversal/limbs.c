// Where the hands and feet are, for drawing.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "traversal/traversal.h"

// A limb rests for the first part of each cycle, and moves on in this last share of it.
static const float MOVING_SHARE = 0.4f;

float tr_stride(float along, float spacing, uint32_t side)
{
    float cycles = (along / spacing + (float)side) / 2 + (1 - MOVING_SHARE) / 2;
    float whole = (float)(int32_t)clampf(cycles, -1e6f, 1e6f);
    whole -= whole > cycles ? 1 : 0;
    float moved = smooth_step(maxf(cycles - whole - (1 - MOVING_SHARE), 0) / MOVING_SHARE);
    return (2 * (whole + moved) - (float)side) * spacing;
}

void tr_hands_on_edge(const posture *figure, tread_figure_targets *targets)
{
    const hold *held = &figure->state->held;
    for (uint32_t side = 0; side < 2; side++) {
        float shift = tr_stride(held->along, 0.06f * figure->height, side) - held->along;
        shift += (side == 0 ? -0.12f : 0.12f) * figure->height;
        *hand_of(targets, side) =
            beside(figure, d_offset(figure->feet, v_step(held->edge, right_of(held->out), shift)),
                   side, 0);
    }
}

static void find_targets(const tread_world *world, tread_id id, tread_figure_targets *targets)
{
    body_ref ref = character_at(world, id_slot(id));
    const character *state = ref.state;
    const character_model *model = (const character_model *)ref.model;
    const traversal_mode *mode = tr_traversal_mode(state->mode);
    curve line;
    bool has_line = tr_curve_of(world, state->held.feature, &line);
    if (mode == NULL || !is_holding(state) || (mode->features != 0 && !has_line)) {
        return;
    }
    quat rotation = ref.collider->rotation;
    posture figure = {state,
                      has_line ? &line : NULL,
                      ref.collider->position,
                      q_rotate(rotation, (vec3){0, 0, -1}),
                      q_rotate(rotation, (vec3){1, 0, 0}),
                      model->radius,
                      model->height};
    mode->place_limbs(&figure, targets);
    // Hands that pull up from a hang are on the edge already.
    float blend =
        state->old_mode == TREAD_MODE_LEDGE ? 1 : blend_of(state, tuning_of(world, ref.body));
    for (uint32_t side = 0; side < 2; side++) {
        hand_of(targets, side)->weight *= blend;
        foot_of(targets, side)->weight *= blend;
    }
}

tread_status tread_character_get_targets(const tread_world *world, tread_id id,
                                         tread_figure_targets *targets, size_t size,
                                         tread_error *error)
{
    TRY(tr_check_id(world, id, KIND_BIT(TREAD_KIND_CHARACTER), error));
    REQUIRE(targets, error);
    tread_figure_targets whole = {.size = sizeof whole};
    float_mode mode = tr_float_mode_enter();
    find_targets(world, id, &whole);
    tr_float_mode_leave(mode);
    tr_copy_out_growable(targets, size, &whole, sizeof whole);
    return TREAD_OK;
}
