// Grinding: a bead on a wire. `speed` is signed along it, `reversed` says which way `forward`
// pushes, and `turn` is the body's heading from the rail's, which it keeps.
#include "traversal/traversal.h"

static bool is_loop(const curve *line)
{
    return d_length(d_sub(line->points[0].point, line->points[line->count - 1].point)) < 0.01;
}

static float wrapped(const curve *line, float along)
{
    float turns =
        (float)(int32_t)clampf(along / line->length, -1e6f, 1e6f) - (along < 0 ? 1.0f : 0.0f);
    return is_loop(line) ? clampf(along - turns * line->length, 0, line->length) : along;
}

static dvec3 place_on(const actor *self, const curve *line, float along)
{
    (void)self;
    return tr_curve_at(line, wrapped(line, along)).point;
}

// Over a metre of it, so that the corners between its points do not jerk the body round.
static float heading_at(const actor *self, const curve *line, float along)
{
    return heading_along(
        d_relative(place_on(self, line, along + 0.5f), place_on(self, line, along - 0.5f)));
}

// On foot it gets on only by running along it.
static bool take(actor *self, const curve *line)
{
    curve_place found;
    if (!tr_comes_down_on(self, line, &found) ||
        (is_grounded(self) &&
         fabsf(v_dot(own_velocity(self), found.tangent)) < 0.7f * self->tuning->run_speed)) {
        return false;
    }
    tr_take_hold(self, TREAD_MODE_RAIL, line, (hold){.along = found.along});
    hold *held = &self->state->held;
    held->along += v_dot(d_relative(self->feet, found.point), found.tangent);
    held->speed =
        clampf(v_dot(own_velocity(self), found.tangent), -TREAD_MAX_SPEED, TREAD_MAX_SPEED);
    held->reversed =
        (fabsf(held->speed) > 1e-4f ? held->speed : v_dot(view_direction(self), found.tangent)) < 0;
    held->turn =
        wrap_angle(heading_along(body_direction(self)) - heading_at(self, line, held->along));
    self->velocity = v_step(self->state->carry, found.tangent, held->speed);
    return true;
}

// How far to one side the nearest other rail is, at the place where a jump comes down; or 0.
static float distance_to_next(const actor *self, const curve *line, vec3 side, float seconds)
{
    const tread_world *world = self->now->world;
    float reach = self->tuning->rail.hop_reach;
    dvec3 landing = d_offset(self->feet, v_scale(level_part(own_velocity(self)), seconds));
    float nearest = 0;
    tree_search search;
    search_begin(&search, &world->trees[TREE_FEATURES],
                 box_at(landing, box_around(VEC3_ZERO, v_splat(reach))));
    for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
        curve other;
        if (tr_curve_of(world, feature_at(world, found)->id, &other) && other.row != line->row &&
            other.row->def.type == TREAD_FEATURE_RAIL) {
            vec3 way = d_relative(tr_curve_nearest(&other, landing).point, landing);
            float distance = v_dot(way, side);
            if (distance > self->shape.radius && v_length(way) <= reach &&
                (nearest == 0 || distance < nearest)) {
                nearest = distance;
            }
        }
    }
    return nearest;
}

// A jump to one side is aimed at a rail there. It then coasts, or the input that chose it would
// spoil the aim.
static outcome jump(actor *self, const curve *line, vec3 tangent)
{
    const tread_character_tuning *tuning = self->tuning;
    vec3 velocity = own_velocity(self);
    vec3 side = right_of(v_negate(tangent));
    float push = v_dot(self->wish, side);
    float flight = 2 * tuning->jump_speed / maxf(-tr_gravity_on(self).y, 0.1f);
    if (fabsf(push) > PUSHED && flight > 0) {
        side = v_scale(side, push < 0 ? -1 : 1);
        float distance = distance_to_next(self, line, side, flight);
        velocity =
            v_step(velocity, side, distance > 0 ? distance / flight : tuning->traversal.jump_out);
        self->state->coast_time = distance > 0 ? minf(flight, 10) : 0;
    }
    return tr_jump_off(self, v_step(velocity, VEC3_UP, tuning->jump_speed));
}

// Friction and braking stop it, and never turn it back.
static float next_speed(const actor *self, float speed, vec3 tangent)
{
    const tread_rail_tuning *tuning = &self->tuning->rail;
    float seconds = self->now->seconds;
    float forward = self->state->input.forward;
    float way = self->state->held.reversed ? -1 : 1;
    vec3 gravity = tr_gravity_on(self);
    speed += v_dot(gravity, tangent) * seconds;
    speed += way * clampf(self->tuning->run_speed - way * speed, 0,
                          maxf(forward, 0) * tuning->push * seconds);
    float weight = v_length(v_step(gravity, tangent, -v_dot(gravity, tangent)));
    float loss = (tuning->friction * weight + maxf(-forward, 0) * tuning->push) * seconds;
    return clampf(speed - clampf(speed, -loss, loss), -TREAD_MAX_SPEED, TREAD_MAX_SPEED);
}

static outcome step(actor *self, const curve *line)
{
    character *state = self->state;
    hold *held = &state->held;
    curve_place here = tr_curve_at(line, held->along);
    if (tr_wants_jump(self)) {
        return jump(self, line, here.tangent);
    }
    // The game may have pushed it. The slope is the mean over the tick, so that no bend makes
    // energy.
    float pushed = v_dot(own_velocity(self), here.tangent);
    float speed =
        fabsf(pushed - held->speed) > 0.01f * fabsf(held->speed) + 0.01f ? pushed : held->speed;
    float stretch = speed * self->now->seconds;
    vec3 chord = d_relative(place_on(self, line, held->along + stretch), here.point);
    held->speed = next_speed(
        self, speed, fabsf(stretch) > TOUCHING ? v_scale(chord, 1 / stretch) : here.tangent);
    float share = tr_follow_curve(self, line, place_on, (speed + held->speed) / 2,
                                  -2 * LONGEST_FEATURE, 2 * LONGEST_FEATURE);
    if (!is_holding(state)) {
        return MOVED;
    }
    held->along = wrapped(line, held->along);
    vec3 tangent = tr_curve_at(line, held->along).tangent;
    self->facing = q_rotate(tr_quat_from_heading(heading_at(self, line, held->along) + held->turn),
                            (vec3){0, 0, -1});
    held->reversed = fabsf(held->speed) > 0.5f ? held->speed < 0 : held->reversed;
    if (share > 0.5f) {
        self->velocity = v_step(state->carry, tangent, held->speed);
    }
    if (share <= 0.5f || (held->speed < 0 ? held->along < 0 : held->along > line->length)) {
        tr_let_go(self);
    }
    return MOVED;
}

// One foot is ahead of the other on the rail, and the arms are out.
static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    vec3 tangent = tr_curve_at(figure->line, figure->state->held.along).tangent;
    float way = v_dot(tangent, v_add(figure->forward, figure->right)) < 0 ? -1 : 1;
    for (uint32_t side = 0; side < 2; side++) {
        vec3 foot = v_scale(tangent, way * figure->height * (side == 0 ? -0.14f : 0.14f));
        *foot_of(targets, side) = beside(
            figure, d_offset(figure->feet, v_step(foot, VEC3_UP, ANKLE * figure->height)), side, 0);
        *hand_of(targets, side) =
            beside(figure, d_offset(figure->feet, (vec3){0, 0.64f * figure->height, 0}), side,
                   0.38f * figure->height);
    }
}

const traversal_mode tr_rail_mode = {offsetof(tread_character_tuning, rail.enabled),
                                     1u << TREAD_FEATURE_RAIL, take, step, place_limbs};
