// Moving over the ground.
//
// A move is level, and is taken in legs. In each the capsule follows the floor, rises over what is
// a step, slides along everything else, and then comes down on its next footing. Heights are those
// of the points that it stands on, never of the capsule, which sinks as it rolls over an edge.
#include "character/course.h"

enum {
    MOST_TURNS = 6
};

// A change of level (m) that is less than this is no step to speak of.
static const float LEAST_STEP = 0.02f;

// A move that heads for a step at an angle whose sine is less than this runs along it.
static const float GLANCING = 0.1f;

// One that is this nearly square on to a steep slope goes nowhere: slight hollows there would shake
// it.
static const float SQUARE_ON = 0.25f;

typedef struct leg {
    vec3 move;
    dvec3 start;
    footing from;
    vec3 velocity;
    bool may_step, has_risen;
    bool is_turned_aside;
    bool was_sunk; // into the skin of a wall, when it began
} leg;

// The point that it stood on, from where its feet are now.
static vec3 old_foothold(const actor *self, const leg *way)
{
    return v_add(way->from.point, d_relative(way->start, self->feet));
}

// The highest and lowest that it may step to at a point, with the old ground carried on to there.
static float highest_tread(const actor *self, const leg *way, vec3 point)
{
    vec3 from = old_foothold(self, way);
    return from.y + maxf(rise_along(way->from.surface, v_sub(point, from)), 0) +
           self->tuning->step_height + TOUCHING;
}

static float lowest_tread(const actor *self, const leg *way, vec3 point)
{
    vec3 from = old_foothold(self, way);
    float steepest = v_length(way->move) * self->model->slope_tangent;
    return from.y + minf(rise_along(way->from.surface, v_sub(point, from)), 0) -
           maxf(self->tuning->step_height, steepest) - TOUCHING;
}

// One that has been turned aside must also have gone the way of its input, or of more momentum than
// a tick's input gives. To and fro, one of the two legs does neither.
static bool has_gained(const actor *self, const leg *way)
{
    vec3 moved = level_part(d_relative(self->feet, way->start));
    return way->was_sunk ||
           (v_dot(moved, way->move) > 0 &&
            (!way->is_turned_aside || v_is_zero(self->wish) || v_dot(moved, self->wish) > 0 ||
             v_dot(moved, v_sub(self->old_velocity, self->state->carry)) >
                 v_length(moved) * v_length(level_part(v_sub(way->velocity, self->old_velocity)))));
}

// Whether it has gone up a step in this leg, or is on one and makes for its top.
static bool is_climbing(const leg *way)
{
    vec3 toward = v_normalize(level_part(way->from.point), VEC3_ZERO);
    return way->has_risen ||
           (way->from.is_steep && v_dot(way->move, toward) > GLANCING * v_length(way->move));
}

static uint32_t find_floors(const actor *self, const leg *way, const contact_set *touching)
{
    uint32_t floors = 0;
    for (uint32_t i = 0; i < touching->count; i++) {
        const capsule_contact *each = &touching->at[i];
        if (is_floor(self, each) &&
            (!way->has_risen || each->point.y <= highest_tread(self, way, each->point))) {
            floors |= 1u << i;
        }
    }
    return floors;
}

// Judges the walls that are in the way, each once, and says whether any was a step.
static bool find_steps(const actor *self, const leg *way, course *ahead, uint32_t *judged)
{
    uint32_t known = ahead->steps;
    for (uint32_t bits = way->may_step ? ahead->move.binding : 0; bits != 0; bits &= bits - 1) {
        const capsule_contact *wall = ahead->wall_contacts[lowest_bit(bits)];
        uint32_t bit = 1u << (wall - ahead->touching->at);
        float top = highest_tread(self, way, wall->point);
        if ((*judged & bit) == 0 && top > TOUCHING && wall->gap >= -TOUCHING &&
            v_dot(way->move, wall->normal) < 0 && tr_leads_to_tread(self, wall, top)) {
            ahead->steps |= bit;
        }
        *judged |= bit;
    }
    return ahead->steps != known;
}

// Returns the move, with its height. It follows the plane of a step if that ends no higher than a
// tread may be. Else it first goes straight up to there.
static vec3 climb_steps(actor *self, leg *way, const course *ahead)
{
    vec3 move = {ahead->move.point.x, ahead->height, ahead->move.point.z};
    float straight_up = 0;
    for (uint32_t bits = ahead->steps; bits != 0; bits &= bits - 1) {
        const capsule_contact *step = &ahead->touching->at[lowest_bit(bits)];
        float top = highest_tread(self, way, step->point);
        float into = least_move(step) - v_dot(step->normal, ahead->move.point);
        if (into > 0 && into >= top * step->normal.y) {
            straight_up = maxf(top, straight_up);
        } else if (step->normal.y > 0.01f || into > 0) {
            move.y = maxf(into / step->normal.y, move.y);
        }
        way->has_risen |= into > 0;
    }
    if (straight_up > 0) {
        advance(self, (vec3){0, straight_up, 0});
        move.y = 0;
    }
    return move;
}

static bool is_square_on_slope(const actor *self, const course *ahead, vec3 wanted)
{
    if (ahead->move.binding == 0) {
        return false;
    }
    const capsule_contact *wall = ahead->wall_contacts[lowest_bit(ahead->move.binding)];
    return wall->normal.y > 0.3f && !tr_is_lip(self, wall) &&
           v_dot(ahead->move.point, wanted) < square(SQUARE_ON) * v_length_squared(wanted);
}

static void cross(actor *self, leg *way)
{
    contact_set touching;
    course ahead;
    ahead.touching = &touching;
    float left = 1;
    for (uint32_t turn = 0; turn < MOST_TURNS && left > 0; turn++) {
        feel_around(self, &touching);
        ahead.floors = find_floors(self, way, &touching);
        ahead.steps = 0;
        uint32_t judged = 0;
        do {
            tr_plot_course(self, &ahead, v_scale(way->move, left));
        } while (find_steps(self, way, &ahead, &judged));
        if (ahead.move.binding != 0) {
            way->is_turned_aside = true;
            vec3 level = {way->velocity.x, self->state->carry.y, way->velocity.z};
            tr_run_into(self, level, ahead.wall_contacts, ahead.walls, ahead.wall_count);
        }
        if (is_square_on_slope(self, &ahead, v_scale(way->move, left))) {
            self->velocity = self->state->carry;
            return;
        }
        for (uint32_t i = 0; i < ahead.wall_count && turn == 0; i++) {
            way->was_sunk |= ahead.walls[i].offset > 0 && ahead.wall_contacts[i]->gap < -GAP_NOISE;
        }
        left *= 1 - advance(self, climb_steps(self, way, &ahead));
    }
}

// A steep contact holds it if it is part of a step. Going down, that takes a floor below, or it
// would hang from the edge of every drop.
static bool holds(const actor *self, const leg *way, const capsule_contact *found)
{
    if (found->normal.y <= 1e-4f || found->gap > 2 * GAP_NOISE || found->gap < -TOUCHING) {
        return false;
    }
    if (way->from.is_steep && v_is_zero(way->move)) {
        return true;
    }
    return tr_leads_to_tread(self, found, highest_tread(self, way, found->point)) &&
           (v_dot(way->move, found->normal) <= 0 || tr_has_floor_below(self, found));
}

static bool find_step_footing(const actor *self, const leg *way, const contact_set *touching,
                              footing *found)
{
    for (uint32_t i = 0; i < touching->count; i++) {
        if (holds(self, way, &touching->at[i])) {
            *found = tr_footing_on(self, &touching->at[i]);
            return true;
        }
    }
    return false;
}

static bool stand_here(actor *self, const leg *way, contact_set *touching)
{
    footing found;
    feel_around(self, touching);
    if ((!tr_find_footing(self, touching, &found) &&
         !find_step_footing(self, way, touching, &found)) ||
        found.point.y < lowest_tread(self, way, found.point) ||
        (way->has_risen && found.point.y > highest_tread(self, way, found.point))) {
        return false;
    }
    tr_stand(self, touching, found);
    return true;
}

// Where a floor curves away beside a steep side, a leg ends a little way up that side.
static bool slip_down(actor *self, leg *way, contact_set *touching)
{
    way->is_turned_aside = true;
    float left = v_length(way->move) + 4 * TOUCHING;
    for (uint32_t turn = 0; turn < 3 && left > 0; turn++) {
        plane planes[MOST_CONTACTS];
        for (uint32_t i = 0; i < touching->count; i++) {
            planes[i] = (plane){touching->at[i].normal, least_move(&touching->at[i])};
        }
        left *=
            1 - advance(self, tr_slide_along((vec3){0, -left, 0}, planes, touching->count).point);
        if (stand_here(self, way, touching)) {
            return true;
        }
    }
    return false;
}

// On failure it has not moved.
static bool come_down(actor *self, leg *way)
{
    contact_set touching;
    if (stand_here(self, way, &touching)) {
        return !tr_runs_off(self, &self->state->ground);
    }
    dvec3 above = self->feet;
    float depth = maxf(self->shape.radius / 3 - lowest_tread(self, way, VEC3_ZERO), 0);
    if (advance(self, (vec3){0, -depth, 0}) < 1 &&
        (stand_here(self, way, &touching) ? !tr_runs_off(self, &self->state->ground)
                                          : slip_down(self, way, &touching))) {
        return true;
    }
    self->feet = above;
    return false;
}

// At a step the new point is above the old ground and the old point below the new, or the reverse.
// In a hollow each is above the other's ground, and on a crest below.
static void note_step(actor *self, const leg *way)
{
    const footing *ground = &self->state->ground;
    vec3 between = v_sub(ground->point, old_foothold(self, way));
    float over_old = between.y - rise_along(way->from.surface, between);
    float under_new = between.y - rise_along(ground->surface, between);
    if (minf(over_old, under_new) > LEAST_STEP || maxf(over_old, under_new) < -LEAST_STEP) {
        self->news->stepped_onto = ground->entity;
        self->news->step_height += over_old;
    }
    vec3 moved = d_relative(self->feet, way->start);
    self->state->lift += moved.y - rise_along(way->from.surface, moved);
}

// Returns whether it got anywhere. A leg that gains nothing is taken back, so that no corner can
// make it shake.
static bool take_leg(actor *self, leg *way)
{
    cross(self, way);
    bool stands = has_gained(self, way) && come_down(self, way);
    bool gains = has_gained(self, way);
    if (!gains) {
        self->feet = way->start;
        self->velocity = v_is_zero(way->move) ? self->velocity : self->state->carry;
        way->has_risen = false;
        way->move = VEC3_ZERO;
        stands = come_down(self, way);
    }
    if (stands) {
        note_step(self, way);
    } else {
        self->state->ground = NO_FOOTING;
    }
    return gains;
}

// Over a rail it may come back down to the height that it had, and fall from there.
static bool clears_crest(actor *self, const leg *way)
{
    vec3 back = {0, minf(d_relative(way->start, self->feet).y, 0), 0};
    contact_set touching;
    if (advance(self, back) < 1) {
        return false;
    }
    feel_around(self, &touching);
    for (uint32_t i = 0; i < touching.count; i++) {
        if (touching.at[i].normal.y > 0.01f && v_dot(touching.at[i].normal, way->move) < 0) {
            return false;
        }
    }
    return true;
}

// A climb that ends with no footing is taken back, and tried without steps, and then without
// moving. Were it to slip instead, it would climb and slip for ever.
static bool walk_leg(actor *self, vec3 move)
{
    const leg fresh = {move, self->feet, self->state->ground, self->velocity, .may_step = true};
    for (uint32_t tries = 0;; tries++) {
        leg way = fresh;
        way.may_step = tries == 0;
        way.move = tries < 2 ? move : VEC3_ZERO;
        bool gains = take_leg(self, &way);
        if (is_grounded(self) || tries == 2 || !is_climbing(&way) || clears_crest(self, &way)) {
            return gains;
        }
        self->feet = fresh.start;
        self->velocity = tries == 0 ? fresh.velocity : self->state->carry;
        self->state->ground = fresh.from;
    }
}

vec3 tr_walk(actor *self, vec3 move)
{
    uint32_t legs = (uint32_t)(v_length(move) / (self->shape.radius / 2)) + 1;
    vec3 each = v_scale(move, 1 / (float)legs);
    while (legs > 0 && is_grounded(self)) {
        legs = walk_leg(self, each) ? legs - 1 : 0;
    }
    return v_scale(each, (float)legs);
}
