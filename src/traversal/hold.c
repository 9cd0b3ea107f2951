// Taking hold, moving with a hold, and letting go.
#include "traversal/traversal.h"

void tr_take_hold(actor *self, tread_character_mode mode, const curve *line, hold taken)
{
    character *state = self->state;
    if (line != NULL) {
        taken.feature = line->row->id;
        taken.frame = line->row->def.parent;
    }
    state->held = taken;
    state->ground = NO_FOOTING;
    state->carry = taken.frame != 0 ? tr_ground_velocity(self, taken.frame) : VEC3_ZERO;
    state->mode = mode;
    state->mode_time = state->jump_wait = 0;
    state->jump_held = state->input.jump;
    state->may_jump = false;
    self->facing = body_direction(self);
    if (v_is_zero(taken.way)) {
        tr_take_stance(self, false);
    }
}

outcome tr_let_go(actor *self)
{
    character *state = self->state;
    state->shunned = state->held.feature;
    state->regrab_wait = self->tuning->traversal.regrab_time;
    state->held = (hold){0};
    state->may_jump = false;
    return UNMOVED;
}

bool tr_wants_jump(const actor *self)
{
    return self->state->input.jump && !self->state->jump_held;
}

outcome tr_jump_off(actor *self, vec3 velocity)
{
    character *state = self->state;
    self->news->jumped_off = state->held.feature != 0 ? state->held.feature : state->held.frame;
    self->news->jump_speed = v_length(v_sub(velocity, own_velocity(self)));
    self->velocity = self->old_velocity = v_add(state->carry, velocity);
    state->jump_held = true;
    return tr_let_go(self);
}

outcome tr_jump_away(actor *self, vec3 out)
{
    const tread_traversal_tuning *tuning = &self->tuning->traversal;
    vec3 view = view_direction(self);
    vec3 away = v_dot(view, out) > -0.1f ? view : v_normalize(level_part(out), view);
    return tr_jump_off(self, v_step(v_scale(away, tuning->jump_out), VEC3_UP, tuning->jump_up));
}

bool tr_step_off(actor *self, float depth)
{
    dvec3 above = self->feet;
    contact_set touching;
    footing found;
    advance(self, (vec3){0, -depth, 0});
    feel_around(self, &touching);
    if (!tr_find_footing(self, &touching, &found)) {
        self->feet = above;
        return false;
    }
    tr_let_go(self);
    tr_stand(self, &touching, found);
    self->state->carry = tr_ground_velocity(self, found.entity);
    self->velocity.y = self->state->carry.y;
    return true;
}

float tr_climb_input(actor *self)
{
    hold *held = &self->state->held;
    float forward = self->state->input.forward;
    held->reversed = held->reversed && forward > 0;
    return held->reversed ? -forward : forward;
}

vec3 tr_glide(actor *self, vec3 move)
{
    dvec3 start = self->feet;
    self->obstacle = NULL;
    self->may_land = false;
    tr_fly(self, move);
    self->may_land = true;
    return d_relative(self->feet, start);
}

// The share of what is left that a smooth step over the blend time covers in this tick.
static float easing(const actor *self)
{
    float time = self->state->mode_time;
    float whole = self->tuning->traversal.blend_time;
    float done = smooth_step(time / whole);
    return done < 0.999f ? (smooth_step((time + self->now->seconds) / whole) - done) / (1 - done)
                         : 1;
}

// The most of `travel` that can be added to `pull` within a length: a root of |pull + k travel| =
// most.
static float share_within(vec3 pull, vec3 travel, float most)
{
    float a = v_length_squared(travel);
    float b = v_dot(pull, travel);
    float c = minf(v_length_squared(pull) - square(most), 0);
    return a > 1e-14f && !v_is_zero(pull) ? minf((sqrtf(b * b - a * c) - b) / a, 1) : 1;
}

float tr_follow(actor *self, dvec3 place, vec3 travel)
{
    character *state = self->state;
    float seconds = self->now->seconds;
    float ease = self->tuning->traversal.ease_speed * seconds;
    vec3 error = d_relative(place, self->feet);
    // The pull may be blocked for good, so it always leaves some of the speed to the travel.
    float most = maxf(v_length(travel), ease);
    ease = v_is_zero(travel) ? ease : minf(ease, 0.8f * most);
    vec3 pull = v_length(error) > GAP_NOISE ? no_longer_than(v_scale(error, easing(self)), ease)
                                            : VEC3_ZERO;
    // A rail's speed is the rider's own, and none of it is given up.
    float share = state->mode == TREAD_MODE_RAIL ? 1 : share_within(pull, travel, most);
    vec3 move = v_step(pull, travel, share);
    self->velocity = v_step(state->carry, move, 1 / seconds);
    vec3 made = tr_glide(self, move);
    if (state->mode != TREAD_MODE_RAIL) {
        self->velocity = v_step(state->carry, made, 1 / seconds);
        state->held.speed = minf(v_length(made) / seconds, TREAD_MAX_SPEED);
    }
    if (v_length(error) > self->shape.radius + 2 * self->tuning->traversal.reach &&
        has_blended(self) && v_dot(made, pull) < 0.1f * v_length_squared(pull)) {
        tr_let_go(self);
    }
    if (self->obstacle == NULL || v_length_squared(travel) <= 1e-14f) {
        return share;
    }
    return clampf(share - v_dot(v_sub(move, made), travel) / v_length_squared(travel), 0, share);
}

float tr_follow_curve(actor *self, const curve *line, place_along *place, float speed, float least,
                      float most)
{
    hold *held = &self->state->held;
    float next = clampf(held->along + speed * self->now->seconds, minf(least, held->along),
                        maxf(most, held->along));
    dvec3 here = place(self, line, held->along);
    float share = tr_follow(
        self, here, no_longer_than(d_relative(place(self, line, next), here), LONGEST_MOVE));
    if (is_holding(self->state)) {
        held->along = share == 1 ? next : held->along + (next - held->along) * share;
    }
    return share;
}

vec3 tr_level_chord(const curve *line, float along)
{
    vec3 chord =
        d_relative(tr_curve_at(line, along + 0.5f).point, tr_curve_at(line, along - 0.5f).point);
    return level_part(chord);
}

float tr_along_at_feet(const actor *self, const curve *line)
{
    curve_place found = tr_curve_nearest(line, self->feet);
    for (uint32_t i = 0; i < 3; i++) {
        float rise = d_relative(self->feet, found.point).y;
        found = tr_curve_at(line, clampf(found.along + rise / maxf(found.tangent.y, 0.2f), -100,
                                         line->length + 100));
    }
    return found.along;
}

bool tr_comes_down_on(const actor *self, const curve *line, curve_place *found)
{
    // Feet this near (m) above or below a line are on it.
    const float near = 0.1f;
    *found = tr_curve_nearest(line, self->feet);
    vec3 offset = d_relative(self->feet, found->point);
    vec3 above = v_normalize(v_step(VEC3_UP, found->tangent, -found->tangent.y), VEC3_ZERO);
    vec3 velocity = self->velocity;
    if (line->frame != NULL) {
        velocity = v_sub(velocity, tr_velocity_at(self, line->frame, VEC3_ZERO));
    }
    float height = v_dot(offset, above);
    float closing = -v_dot(velocity, above);
    float fall =
        (maxf(closing, 0) - tr_gravity_on(self).y * self->now->seconds) * self->now->seconds;
    bool leaves_end = (found->along <= 0 && v_dot(velocity, found->tangent) < 0) ||
                      (found->along >= line->length && v_dot(velocity, found->tangent) > 0);
    return above.y > 0.3f && (closing >= 0 || velocity.y <= 0.01f) && !leaves_end &&
           height > -near && height < near + fall &&
           v_length(v_step(offset, above, -height)) < self->tuning->traversal.reach;
}
