// Poles. `along` is where the feet are, and `out` which side of it the body is on.
#include "traversal/traversal.h"

// The hands are this share of its height above the feet.
static const float HANDS = 0.85f;

// The body's middle keeps its distance, so on a pole that leans it is as clear as it can be.
static dvec3 place_on(const actor *self, const curve *line, float along)
{
    float half = self->model->height / 2;
    curve_place foot = tr_curve_at(line, along);
    curve_place middle = tr_curve_at(line, along + half / maxf(foot.tangent.y, 0.2f));
    vec3 lean = level_part(d_relative(middle.point, foot.point));
    float apart = self->shape.radius + line->row->def.radius + STAND_OFF;
    return d_offset(foot.point, v_step(lean, self->state->held.out, apart));
}

static float highest_hold(const actor *self, const curve *line)
{
    return line->length - HANDS * self->model->height;
}

static bool take(actor *self, const curve *line)
{
    const tread_character_input *input = &self->state->input;
    if (!input->grab || (is_grounded(self) && (input->crouch || input->forward < 0))) {
        return false;
    }
    float along = tr_along_at_feet(self, line);
    dvec3 middle = d_offset(self->feet, self->ref.model->center);
    vec3 out = level_part(d_relative(middle, tr_curve_nearest(line, middle).point));
    float reach = self->shape.radius + line->row->def.radius + self->tuning->traversal.reach;
    if (v_length(out) > reach || along < -HANDS * self->model->height ||
        along > line->length - self->model->height / 2 ||
        tr_feel_along(
            self, self->ref.model->center,
            v_scale(out,
                    minf((line->row->def.radius + 2 * STAND_OFF) / maxf(v_length(out), 0.01f) - 1,
                         0))) < 1) {
        return false;
    }
    tr_take_hold(self, TREAD_MODE_POLE, line,
                 (hold){.along = along,
                        .out = v_normalize(out, v_negate(view_direction(self))),
                        .by_grab = true});
    return true;
}

// A slide gathers speed as a fall does.
static float climb_speed(const actor *self)
{
    const tread_pole_tuning *tuning = &self->tuning->pole;
    float falling =
        minf(own_velocity(self).y, 0) - fabsf(tr_gravity_on(self).y) * self->now->seconds;
    return self->state->input.crouch ? maxf(falling, -tuning->slide_speed)
                                     : tuning->speed * self->state->input.forward;
}

static void climb(actor *self, const curve *line, float speed)
{
    hold *held = &self->state->held;
    float seconds = self->now->seconds;
    float apart = self->shape.radius + line->row->def.radius + STAND_OFF;
    float round = self->state->input.right * self->tuning->pole.circle_speed * seconds / apart;
    const float along = held->along;
    const vec3 out = v_normalize(level_part(held->out), VEC3_UP);
    float next = minf(along + speed * seconds, maxf(highest_hold(self, line), along));
    dvec3 here = place_on(self, line, along);
    held->out = v_normalize(v_step(out, right_of(out), round), out);
    vec3 travel = d_relative(place_on(self, line, next), here);
    const dvec3 start = self->feet;
    tr_follow(self, here, travel);
    if (is_holding(self->state)) {
        // What stops it going round need not stop it going up, so each is taken from where it got
        // to.
        vec3 made = d_relative(self->feet, start);
        float sideways = v_dot(travel, right_of(out));
        float turned = sideways != 0 ? clampf(v_dot(made, right_of(out)) / sideways, 0, 1) : 0;
        held->along = tr_along_at_feet(self, line);
        held->out = v_normalize(v_step(out, right_of(out), round * turned), out);
    }
}

static outcome step(actor *self, const curve *line)
{
    hold *held = &self->state->held;
    self->facing = v_negate(held->out);
    if (tr_wants_jump(self)) {
        return tr_jump_away(self, held->out);
    }
    float speed = climb_speed(self);
    if (speed > 0 && held->along >= highest_hold(self, line) - TOUCHING &&
        tr_mantle_ahead(self, self->facing)) {
        return tr_mantle_mode.step(self, NULL);
    }
    climb(self, line, speed);
    if (speed < 0 && is_holding(self->state) && !tr_step_off(self, 0) &&
        held->along < -HANDS * self->model->height) {
        tr_let_go(self);
    }
    return MOVED;
}

static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    const curve *line = figure->line;
    float along = figure->state->held.along;
    float radius = line->row->def.radius;
    bool slides = figure->state->input.crouch;
    for (uint32_t side = 0; side < 2; side++) {
        float stride =
            slides ? along + 0.1f * (float)side : tr_stride(along, 0.1f * figure->height, side);
        dvec3 hand =
            tr_curve_at(line, clampf(stride + 0.88f * figure->height, 0, line->length)).point;
        dvec3 foot =
            tr_curve_at(line, clampf(stride + 0.22f * figure->height, 0, line->length)).point;
        *hand_of(targets, side) = beside(figure, hand, side, radius);
        *foot_of(targets, side) =
            beside(figure, d_offset(foot, v_scale(figure->forward, -0.08f)), side, radius + 0.05f);
    }
}

const traversal_mode tr_pole_mode = {offsetof(tread_character_tuning, pole.enabled),
                                     1u << TREAD_FEATURE_POLE, take, step, place_limbs};
