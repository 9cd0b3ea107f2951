// Ladders. `along` is where the feet are. The body stays upright, however the ladder leans.
#include "traversal/traversal.h"

// The floor at a ladder's top is between these heights (m) from its last point.
static const float LOWEST_LANDING = -1.2f, HIGHEST_LANDING = 0.7f;

// The way that its climber faces.
static vec3 front_of(const curve *line)
{
    vec3 own = q_rotate(tr_quat_from_heading(line->row->def.heading), (vec3){0, 0, -1});
    return v_normalize(level_part(curve_direction(line, own)), (vec3){0, 0, -1});
}

// Where the ladder overhangs, the head decides how far off the body is.
static dvec3 place_on(const actor *self, const curve *line, float along)
{
    vec3 front = front_of(line);
    dvec3 rung = tr_curve_at(line, along).point;
    float overhang = 0;
    for (uint32_t half = 1; half <= 2; half++) {
        float higher =
            minf(along + self->model->height * (float)half / 2, maxf(line->length, along));
        overhang = maxf(-v_dot(d_relative(tr_curve_at(line, higher).point, rung), front), overhang);
    }
    return d_offset(rung, v_scale(front, -overhang - self->shape.radius - STAND_OFF));
}

// Its hands still have the lowest rung.
static float lowest_hold(const actor *self)
{
    return -0.7f * self->model->height;
}

// From the top it needs a clear way out over the ladder, and down.
static bool has_way_down(const actor *self, vec3 to_place)
{
    actor ghost = *self;
    return advance(&ghost, v_step(level_part(to_place), VEC3_UP, self->shape.radius / 3)) == 1 &&
           advance(&ghost, (vec3){0, -2 * self->shape.radius, 0}) == 1;
}

static bool take(actor *self, const curve *line)
{
    float radius = self->shape.radius;
    float along = tr_along_at_feet(self, line);
    vec3 front = front_of(line);
    vec3 to_place = d_relative(place_on(self, line, minf(along, line->length)), self->feet);
    float ahead = v_dot(to_place, front);
    float approach = v_dot(own_velocity(self), front);
    float wish = v_dot(self->wish, front);
    if (fabsf(v_dot(to_place, right_of(front))) > (line->row->def.width + radius) / 2) {
        return false;
    }
    float lead = fabsf(approach) * self->now->seconds;
    bool flies_in = !is_grounded(self) && wish >= 0 && approach > 1;
    bool walks_in = wish > PUSHED && (self->state->input.forward >= 0 || !is_grounded(self));
    bool from_front = (walks_in || flies_in || (self->state->input.grab && !is_grounded(self))) &&
                      ahead > -radius && ahead < self->tuning->traversal.reach / 2 + lead &&
                      along > lowest_hold(self) && along < line->length - self->tuning->step_height;
    bool from_top = !from_front && wish < -PUSHED && is_grounded(self) && ahead < 0 &&
                    ahead > -1.5f * radius - lead && along > line->length + LOWEST_LANDING &&
                    along < line->length + HIGHEST_LANDING && has_way_down(self, to_place);
    if (from_front || from_top) {
        tr_take_hold(self, TREAD_MODE_LADDER, line, (hold){.along = along, .reversed = from_top});
    }
    return from_front || from_top;
}

// By view, what it pushes into the ladder is turned upward, and added to what it aims up or down.
static float climb_speed(actor *self, const curve *line)
{
    const tread_character_input *input = &self->state->input;
    const tread_ladder_tuning *tuning = &self->tuning->ladder;
    if (!tuning->by_view) {
        return tuning->speed * tr_climb_input(self);
    }
    vec3 stick = {input->right, 0, -input->forward * tread_cos(input->pitch)};
    float into = v_dot(q_rotate(self->view, stick), front_of(line));
    return tuning->speed * clampf(into + input->forward * tread_sin(input->pitch), -1.42f, 1.42f);
}

static bool find_landing(actor *self, const curve *line)
{
    hold *held = &self->state->held;
    float to_top = line->length - held->along;
    float high = to_top > 0 ? self->shape.radius : HIGHEST_LANDING;
    edge lip;
    vec3 way;
    if (to_top > self->shape.radius - LOWEST_LANDING ||
        !tr_find_edge(self, front_of(line), -self->shape.radius, high, &lip) ||
        !tr_plan_pull_over(self, &lip, &way)) {
        return false;
    }
    held->way = way;
    return true;
}

static outcome step(actor *self, const curve *line)
{
    hold *held = &self->state->held;
    self->facing = front_of(line);
    if (!v_is_zero(held->way)) {
        return tr_pull_over(self, self->tuning->ladder.speed);
    }
    if (tr_wants_jump(self)) {
        return tr_jump_away(self, v_negate(self->facing));
    }
    float speed = climb_speed(self, line);
    if (speed > 0 && find_landing(self, line)) {
        return tr_pull_over(self, self->tuning->ladder.speed);
    }
    // Coming over the top, it gets clear of the edge before it goes down.
    float to_place = v_dot(d_relative(place_on(self, line, held->along), self->feet), self->facing);
    bool is_clear = to_place > -self->shape.radius / 4;
    bool is_over_top = held->along > line->length + LOWEST_LANDING;
    tr_follow_curve(self, line, place_on, is_clear || !is_over_top ? speed : 0,
                    2 * lowest_hold(self), line->length);
    if (speed < 0 && is_holding(self->state) && (is_clear || !is_over_top) &&
        !tr_step_off(self, 0) && held->along < lowest_hold(self)) {
        tr_let_go(self);
    }
    return MOVED;
}

static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    const curve *line = figure->line;
    const tread_feature_def *def = &line->row->def;
    float along = figure->state->held.along;
    float weight =
        clampf(1 + (line->length - along - 0.5f * figure->height) / (0.3f * figure->height), 0, 1);
    for (uint32_t side = 0; side < 2; side++) {
        float foot = tr_stride(along + 0.16f * figure->height, def->spacing, side);
        float hand = tr_stride(along + 0.88f * figure->height, def->spacing, side);
        dvec3 rung = tr_curve_at(line, clampf(foot, 0, line->length)).point;
        vec3 to_ankle = v_step((vec3){0, ANKLE * figure->height, 0}, figure->forward, -0.08f);
        *foot_of(targets, side) = beside(figure, d_offset(rung, to_ankle), side, def->width / 4);
        *hand_of(targets, side) =
            beside(figure, tr_curve_at(line, clampf(hand, 0, line->length)).point, side,
                   0.4f * def->width);
        foot_of(targets, side)->weight = foot >= 0 && v_is_zero(figure->state->held.way);
        hand_of(targets, side)->weight = weight;
    }
}

const traversal_mode tr_ladder_mode = {offsetof(tread_character_tuning, ladder.enabled),
                                       1u << TREAD_FEATURE_LADDER, take, step, place_limbs};
