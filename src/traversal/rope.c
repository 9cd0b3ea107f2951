// Hanging on a rope: a pendulum whose bob is the hands, and whose length is `along`.
#include "traversal/traversal.h"

// The hands stay this far (m) below the top.
static const float SHORTEST = 0.2f;

// On less rope than its own height a body is no pendulum, and a swing dies at up to this rate
// (1/s).
static const float SHORT_DAMPING = 10;

// From the rope's top.
static vec3 hands_of(const actor *self, const curve *line)
{
    return v_step(d_relative(self->feet, tr_curve_at(line, 0).point), VEC3_UP,
                  hang_height(self->model->height));
}

// The way from a point to the rope as it hangs now. Both are from its top.
static vec3 way_to_rope(const feature *rope, vec3 point)
{
    vec3 nearest = v_negate(point);
    vec3 from = VEC3_ZERO;
    for (uint32_t i = 0; i < ROPE_LINKS; i++) {
        vec3 span = v_sub(rope->links[i].place, from);
        float share =
            clampf(v_dot(v_sub(point, from), span) / maxf(v_length_squared(span), 1e-12f), 0, 1);
        vec3 way = v_sub(v_step(from, span, share), point);
        nearest = v_length_squared(way) < v_length_squared(nearest) ? way : nearest;
        from = rope->links[i].place;
    }
    return nearest;
}

static bool take(actor *self, const curve *line)
{
    const character *state = self->state;
    if (!state->input.grab || state->input.crouch ||
        (is_grounded(self) && state->input.forward < 0) ||
        (line->row->holder != 0 && line->row->holder != state->id)) {
        return false;
    }
    vec3 hands = hands_of(self, line);
    vec3 way = way_to_rope(line->row, hands);
    vec3 head = {0, self->model->height - self->shape.radius, 0};
    float length = v_length(hands);
    if (v_length(way) > self->shape.radius + self->tuning->traversal.reach || hands.y > 0 ||
        length > line->length + self->tuning->traversal.reach ||
        tr_feel_along(self, head, level_part(way)) < 1) {
        return false;
    }
    tr_take_hold(self, TREAD_MODE_ROPE, line,
                 (hold){.along = maxf(length, SHORTEST), .by_grab = true});
    return true;
}

// Leapfrog, in substeps. A taut rope turns the velocity without changing its size, so it neither
// makes nor loses energy; one that snaps taut takes all that is along it.
static vec3 swing(const actor *self, vec3 hands, vec3 *velocity, vec3 pull, float old_length)
{
    const tick *now = self->now;
    float half = now->substep_seconds / 2;
    float shortness = maxf(1 - old_length / self->model->height, 0);
    float keep =
        tread_exp(-(self->tuning->rope.damping + SHORT_DAMPING * shortness) * now->substep_seconds);
    for (uint32_t i = 1; i <= now->substeps; i++) {
        float length =
            old_length + (self->state->held.along - old_length) * (float)i / (float)now->substeps;
        vec3 down = v_normalize(hands, VEC3_ZERO);
        vec3 moving = v_step(v_scale(*velocity, keep), pull, half);
        vec3 free = v_step(hands, moving, 2 * half);
        if (v_length(free) <= length && (old_length == self->state->held.along || down.y >= 0)) {
            hands = free;
            *velocity = v_step(moving, pull, half);
            continue;
        }
        vec3 across = v_step(moving, down, -v_dot(moving, down));
        hands = v_scale(v_normalize(v_step(hands, across, 2 * half), down), length);
        down = v_normalize(hands, down);
        across = v_scale(v_normalize(v_step(across, down, -v_dot(across, down)), VEC3_ZERO),
                         v_length(across));
        *velocity = v_step(across, v_step(pull, down, -v_dot(pull, down)), half);
    }
    return hands;
}

// With sprint, forward pumps the swing instead of climbing.
static vec3 pump(const actor *self)
{
    const tread_character_input *input = &self->state->input;
    vec3 stick = {input->right, 0, input->sprint ? -input->forward : 0};
    return v_scale(no_longer_than(q_rotate(self->view, stick), 1), self->tuning->rope.pump);
}

static outcome step(actor *self, const curve *line)
{
    character *state = self->state;
    hold *held = &state->held;
    const tread_character_tuning *tuning = self->tuning;
    self->facing = view_direction(self);
    if (tr_wants_jump(self)) {
        return tr_jump_off(self, v_step(own_velocity(self), VEC3_UP, tuning->traversal.jump_up));
    }
    vec3 hands = hands_of(self, line);
    float length = v_length(hands);
    if (state->input.crouch || length > held->along + self->shape.radius) {
        return tr_let_go(self);
    }
    float climb = state->input.sprint ? 0 : state->input.forward;
    if (climb > PUSHED && held->along <= self->model->height / 2 &&
        tr_mantle_ahead(self, self->facing)) {
        return tr_mantle_mode.step(self, NULL);
    }
    // It takes in and pays out rope only as fast as it gets anywhere by that.
    float change = -climb * tuning->rope.speed * self->now->seconds;
    float old_length = change != 0 ? length : held->along;
    held->along = clampf(old_length + change, SHORTEST, maxf(line->length, old_length));

    // Its speed along a taut rope is its own climbing, and no part of the swing.
    vec3 down = v_normalize(hands, VEC3_ZERO);
    vec3 velocity = own_velocity(self);
    if (length > old_length - TOUCHING &&
        fabsf(v_dot(velocity, down)) <= 1.01f * tuning->rope.speed) {
        velocity = v_step(velocity, down, -v_dot(velocity, down));
    }
    vec3 next = swing(self, hands, &velocity, v_add(tr_gravity_on(self), pump(self)), old_length);
    self->velocity = v_step(v_add(velocity, state->carry), v_normalize(next, VEC3_ZERO),
                            (held->along - old_length) / self->now->seconds);
    tr_glide(self, no_longer_than(v_sub(next, hands), LONGEST_MOVE));
    if (climb < 0) {
        tr_step_off(self, 0);
    }
    return MOVED;
}

static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    const hold *held = &figure->state->held;
    dvec3 hands =
        d_offset(figure->feet, rope_grip(figure->forward, figure->radius, figure->height));
    vec3 up = d_direction(d_sub(tr_curve_at(figure->line, 0).point, hands), VEC3_UP);
    // The legs swing out half as far as the rope would take them, which keeps them near the
    // capsule.
    vec3 swung = v_scale(level_part(up), -0.375f * figure->height);
    for (uint32_t side = 0; side < 2; side++) {
        float rise = tr_stride(-held->along, 0.07f * figure->height, side) + held->along;
        vec3 foot = v_step((vec3){0, 0.2f * figure->height + rise / 2, 0}, figure->forward,
                           0.3f * figure->radius);
        *hand_of(targets, side) = beside(figure, d_offset(hands, v_scale(up, rise)), side, 0.02f);
        *foot_of(targets, side) =
            beside(figure, d_offset(figure->feet, v_add(foot, swung)), side, 0.05f);
    }
}

const traversal_mode tr_rope_mode = {offsetof(tread_character_tuning, rope.enabled),
                                     1u << TREAD_FEATURE_ROPE, take, step, place_limbs};
