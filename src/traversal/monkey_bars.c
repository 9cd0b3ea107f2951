// Hanging by the hands under bars, or under a tightrope. `across` is how far right of the line.
#include "traversal/traversal.h"

// Two hands take up this much (m) of the bars' width.
static const float SPAN = 0.5f;

static float leeway(const curve *line)
{
    return maxf(line->row->def.width - SPAN, 0) / 2;
}

static vec3 right_along(const curve *line, float along)
{
    return right_of(v_negate(tr_level_chord(line, along)));
}

static dvec3 hold_at(const curve *line, float along, float across)
{
    curve_place found = tr_curve_at(line, along);
    return d_offset(found.point, v_step(v_scale(right_along(line, along), across), VEC3_UP,
                                        -sag_under(line, along)));
}

static bool take(actor *self, const curve *line)
{
    const character *state = self->state;
    if (!state->input.grab || state->input.crouch ||
        own_velocity(self).y < -self->tuning->ledge.catch_speed) {
        return false;
    }
    vec3 head = {0, self->model->height - self->shape.radius, 0};
    dvec3 hands = d_offset(self->feet, (vec3){0, hang_height(self->model->height), 0});
    curve_place found = tr_curve_nearest(line, hands);
    float across = clampf(v_dot(d_relative(hands, found.point), right_along(line, found.along)),
                          -leeway(line), leeway(line));
    dvec3 bar = hold_at(line, found.along, across);
    vec3 way = d_relative(bar, hands);
    float fall = maxf(-own_velocity(self).y, 0) * self->now->seconds;
    way.y += clampf(-way.y, 0, fall);
    // Bars that it could stand under with its hands on them are no use to hang from.
    float reach = self->tuning->traversal.reach;
    if (fabsf(way.y) > reach || v_length(level_part(way)) > reach + self->shape.radius + SPAN / 4 ||
        (is_grounded(self) && way.y <= 0) ||
        tr_feel_along(self, head, v_scale(v_sub(d_relative(bar, self->feet), head), 0.8f)) < 1) {
        return false;
    }
    tr_take_hold(self, TREAD_MODE_MONKEY_BARS, line,
                 (hold){.along = found.along, .across = across, .by_grab = true});
    return true;
}

// On a line, any push that is more along it than across it goes at full speed.
static void travel(actor *self, const curve *line)
{
    hold *held = &self->state->held;
    float most = self->tuning->monkey_bars.speed * self->now->seconds;
    vec3 tangent = tr_level_chord(line, held->along);
    float ahead = v_dot(self->wish, tangent);
    ahead = leeway(line) > 0 ? ahead
                             : clampf(ahead * 1.42f, -v_length(self->wish), v_length(self->wish));
    float along = clampf(held->along + ahead * most, 0, line->length);
    float across = clampf(held->across + v_dot(self->wish, right_along(line, held->along)) * most,
                          -leeway(line), leeway(line));
    dvec3 here = hold_at(line, held->along, held->across);
    vec3 move = d_relative(hold_at(line, along, across), here);
    // On the inside of a bend the bars are nearer together, or even run backward.
    float share = v_dot(move, self->wish) > 0 ? minf(most / v_length(move), 1) : 0;
    share *= tr_follow(self, d_offset(here, (vec3){0, -hang_height(self->model->height), 0}),
                       v_scale(move, share));
    if (is_holding(self->state)) {
        held->along += (along - held->along) * share;
        held->across += (across - held->across) * share;
    }
}

static outcome step(actor *self, const curve *line)
{
    hold *held = &self->state->held;
    const tread_character_input *input = &self->state->input;
    const tread_traversal_tuning *tuning = &self->tuning->traversal;
    self->facing = view_direction(self);
    if (tr_wants_jump(self) && line->row->def.type == TREAD_FEATURE_TIGHTROPE &&
        tr_can(self, TREAD_MODE_TIGHTROPE)) {
        tr_take_hold(self, TREAD_MODE_TIGHTROPE, line, (hold){.along = held->along});
        return tr_tightrope_mode.step(self, line);
    }
    if (tr_wants_jump(self)) {
        return tr_jump_off(self,
                           v_step(v_scale(self->wish, tuning->jump_out), VEC3_UP, tuning->jump_up));
    }
    // The crouch that took it off a tightrope does not drop it too.
    held->reversed = held->reversed && input->crouch;
    if (input->crouch && !held->reversed) {
        return tr_let_go(self);
    }
    bool is_at_end =
        held->along <= self->shape.radius || held->along >= line->length - self->shape.radius;
    if (is_at_end && input->forward > PUSHED && has_blended(self) &&
        tr_mantle_ahead(self, self->facing)) {
        return tr_mantle_mode.step(self, NULL);
    }
    travel(self, line);
    if (is_holding(self->state) && self->obstacle != NULL &&
        is_walkable(self, self->obstacle_normal)) {
        tr_step_off(self, 0);
    }
    return MOVED;
}

static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    const hold *held = &figure->state->held;
    const curve *line = figure->line;
    vec3 sideways = right_along(line, held->along);
    float apart =
        line->row->def.type == TREAD_FEATURE_TIGHTROPE ? 0 : minf(line->row->def.width, SPAN) / 3;
    for (uint32_t side = 0; side < 2; side++) {
        float along = clampf(tr_stride(held->along, line->row->def.spacing, side), 0, line->length);
        float across = held->across + (side == 0 ? -apart : apart) * v_dot(figure->right, sideways);
        *hand_of(targets, side) = beside(figure, hold_at(line, along, across), side, 0);
    }
}

const traversal_mode tr_monkey_bars_mode = {
    offsetof(tread_character_tuning, monkey_bars.enabled),
    1u << TREAD_FEATURE_MONKEY_BARS | 1u << TREAD_FEATURE_TIGHTROPE, take, step, place_limbs};
