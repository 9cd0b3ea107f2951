// Walking on a rope. `across` is the lean, and `turn` the phase of what disturbs it.
#include "traversal/traversal.h"

static dvec3 place_on(const actor *self, const curve *line, float along)
{
    (void)self;
    return d_offset(tr_curve_at(line, along).point, (vec3){0, -sag_under(line, along), 0});
}

// From the ground it walks on toward the middle, near one end.
static bool take(actor *self, const curve *line)
{
    curve_place found;
    if (!tr_comes_down_on(self, line, &found) &&
        !(is_grounded(self) &&
          v_length(d_relative(found.point, self->feet)) < self->tuning->traversal.reach)) {
        return false;
    }
    float inward = found.along < line->length / 2 ? 1 : -1;
    if (self->state->input.crouch ||
        (is_grounded(self) &&
         inward * v_dot(self->wish, found.tangent) < PUSHED * v_length(self->wish) + 0.01f)) {
        return false;
    }
    float beyond = v_dot(d_relative(self->feet, found.point), found.tangent);
    tr_take_hold(self, TREAD_MODE_TIGHTROPE, line, (hold){.along = found.along + beyond});
    return true;
}

// A lean grows by itself, as an upturned pendulum does, and each step adds a little.
static bool keep_balance(actor *self)
{
    hold *held = &self->state->held;
    float change = self->tuning->tightrope.wobble * self->now->seconds;
    held->turn = wrap_angle(held->turn + (1 + held->speed) * self->now->seconds);
    float disturbance = 0.3f * tread_sin(held->turn) + 0.2f * tread_cos(3 * held->along);
    held->across = clampf(
        held->across + (held->across + disturbance + 2 * self->state->input.right) * change, -1, 1);
    return fabsf(held->across) < 1;
}

static outcome slip(actor *self, const curve *line)
{
    if (!tr_can(self, TREAD_MODE_MONKEY_BARS)) {
        return tr_let_go(self);
    }
    float along = clampf(self->state->held.along, 0, line->length);
    tr_take_hold(self, TREAD_MODE_MONKEY_BARS, line, (hold){.along = along, .reversed = true});
    return tr_monkey_bars_mode.step(self, line);
}

static outcome step(actor *self, const curve *line)
{
    hold *held = &self->state->held;
    const tread_character_input *input = &self->state->input;
    const tread_tightrope_tuning *tuning = &self->tuning->tightrope;
    vec3 tangent = tr_level_chord(line, held->along);
    // Looking nearly across it, it slows, and so comes to rest where the rope bends away from its
    // view.
    float way = clampf(2 * v_dot(view_direction(self), tangent), -1, 1);
    self->facing =
        v_scale(v_normalize(tangent, body_direction(self)),
                (fabsf(way) > PUSHED ? way : v_dot(body_direction(self), tangent)) < 0 ? -1 : 1);
    if (tr_wants_jump(self)) {
        vec3 velocity = v_step(level_part(own_velocity(self)), self->wish,
                               self->tuning->traversal.jump_out / 2);
        return tr_jump_off(self, v_step(velocity, VEC3_UP, self->tuning->jump_speed));
    }
    if (input->crouch || (tuning->balance && !keep_balance(self))) {
        return slip(self, line);
    }
    float speed = way * input->forward * tuning->speed;
    float beyond = self->tuning->traversal.reach;
    tr_follow_curve(self, line, place_on, speed, -beyond, line->length + beyond);
    bool is_past_end = speed < 0 ? held->along <= 0 : speed > 0 && held->along >= line->length;
    if (is_holding(self->state) && is_past_end && !tr_step_off(self, STAND_OFF)) {
        tr_let_go(self);
    }
    return MOVED;
}

// The arms are out for balance.
static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    const hold *held = &figure->state->held;
    for (uint32_t side = 0; side < 2; side++) {
        float along = tr_stride(held->along, 0.2f * figure->height, side);
        vec3 ahead = v_scale(tr_curve_at(figure->line, held->along).tangent, along - held->along);
        float tilt = (side == 0 ? 0.15f : -0.15f) * held->across;
        *foot_of(targets, side) =
            beside(figure, d_offset(figure->feet, v_step(ahead, VEC3_UP, ANKLE * figure->height)),
                   side, 0);
        *hand_of(targets, side) =
            beside(figure, d_offset(figure->feet, (vec3){0, (0.74f + tilt) * figure->height, 0}),
                   side, 0.42f * figure->height);
    }
}

const traversal_mode tr_tightrope_mode = {offsetof(tread_character_tuning, tightrope.enabled),
                                          1u << TREAD_FEATURE_TIGHTROPE, take, step, place_limbs};
