// Mantling: pulling up from a hang, or over a low obstacle.
#include "traversal/traversal.h"

// It aims this far (m) above the floor that it is making for, so as not to scrape along it.
static const float CLEARANCE = 0.02f;
// A top may rise this much (m) beyond its edge.
static const float CAMBER = 0.25f;

// Straight up, straight across and straight down, in the stance that it has.
static bool try_way(const actor *self, const edge *lip, float rise, float inset, vec3 *way)
{
    actor ghost = *self;
    float to_lip = -v_dot(lip->point, lip->out);
    if (advance(&ghost, (vec3){0, maxf(lip->point.y + rise, 0), 0}) < 1 ||
        advance(&ghost, v_scale(lip->out, -to_lip - inset)) * (to_lip + inset) < to_lip) {
        return false;
    }
    float above = d_relative(ghost.feet, self->feet).y - lip->point.y;
    contact_set touching;
    footing found;
    advance(&ghost, (vec3){0, -above - CAMBER, 0});
    feel_around(&ghost, &touching);
    *way = d_relative(ghost.feet, self->feet);
    return tr_find_footing(&ghost, &touching, &found);
}

// It ends well onto a wide top, and on the middle of a narrow one.
static bool find_way(const actor *self, const edge *lip, vec3 *way)
{
    for (uint32_t i = 0; i < 4; i++) {
        if (try_way(self, lip, i % 2 ? CAMBER : CLEARANCE,
                    i < 2 ? 0.75f * self->shape.radius : CLEARANCE, way)) {
            return true;
        }
    }
    return false;
}

bool tr_plan_pull_over(actor *self, const edge *lip, vec3 *way)
{
    if (find_way(self, lip, way)) {
        return true;
    }
    if (self->ref.body->second_shape) {
        return false;
    }
    tr_actor_set_stance(self, true);
    bool fits = find_way(self, lip, way);
    tr_actor_set_stance(self, fits);
    return fits;
}

// It goes up until its round foot can roll over the edge, and then straight for its place.
outcome tr_pull_over(actor *self, float speed)
{
    character *state = self->state;
    hold *held = &state->held;
    float seconds = self->now->seconds;
    vec3 aim = v_step(held->way, VEC3_UP, minf(v_length(level_part(held->way)) / 4, CLEARANCE));
    bool is_low = held->way.y > 0.6f * self->shape.radius;
    vec3 move = no_longer_than(is_low ? (vec3){0, aim.y, 0} : aim, speed * seconds);
    self->velocity = v_step(state->carry, move, 1 / seconds);
    vec3 made = tr_glide(self, move);
    self->velocity = v_step(state->carry, made, 1 / seconds);
    held->speed = speed;
    held->way = v_sub(held->way, made);
    held->edge = v_sub(held->edge, made);
    bool has_arrived = v_length(held->way) < TOUCHING;
    if ((has_arrived || v_dot(made, move) <= 0.05f * v_length_squared(move)) &&
        !tr_step_off(self, 2 * CLEARANCE)) {
        tr_let_go(self);
    }
    // Having arrived is no reason to wait before the next hold.
    state->regrab_wait = has_arrived && state->shunned == 0 ? 0 : state->regrab_wait;
    return MOVED;
}

bool tr_mantle_onto(actor *self, const edge *lip)
{
    vec3 way;
    if (!tr_can(self, TREAD_MODE_MANTLE) || !tr_plan_pull_over(self, lip, &way)) {
        return false;
    }
    tr_take_hold(self, TREAD_MODE_MANTLE, NULL,
                 (hold){.frame = lip->entity, .out = lip->out, .edge = lip->point, .way = way});
    return true;
}

bool tr_mantle_ahead(actor *self, vec3 toward)
{
    edge lip;
    return tr_can(self, TREAD_MODE_MANTLE) &&
           tr_find_edge(self, toward, 0,
                        minf(hang_height(self->model->height), self->tuning->mantle.height),
                        &lip) &&
           tr_mantle_onto(self, &lip);
}

// In the air, an edge above its chest is one to hang from, if there is room under it.
static bool take(actor *self, const curve *line)
{
    (void)line;
    float height = self->tuning->height;
    edge lip;
    if (!self->state->input.grab || self->state->input.forward < 0 ||
        !tr_find_edge(self, view_direction(self),
                      is_grounded(self) ? self->tuning->step_height : 0.1f * height,
                      minf(self->tuning->mantle.height, hang_height(height)), &lip)) {
        return false;
    }
    bool can_hang = lip.point.y > 0.6f * height && tr_can(self, TREAD_MODE_LEDGE) &&
                    free_share(self, (vec3){0, lip.point.y - hang_height(height), 0}) == 1;
    return !can_hang && tr_mantle_onto(self, &lip);
}

static outcome step(actor *self, const curve *line)
{
    (void)line;
    self->facing = v_negate(self->state->held.out);
    return tr_pull_over(self, self->tuning->mantle.speed);
}

// The hands leave the edge as the body gets above it.
static void place_limbs(const posture *figure, tread_figure_targets *targets)
{
    tr_hands_on_edge(figure, targets);
    float weight = clampf(figure->state->held.edge.y / (0.45f * figure->height) - 0.3f, 0, 1);
    targets->left_hand.weight = targets->right_hand.weight = weight;
}

const traversal_mode tr_mantle_mode = {offsetof(tread_character_tuning, mantle.enabled), 0, take,
                                       step, place_limbs};
