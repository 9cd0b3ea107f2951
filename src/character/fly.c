// Moving through the air, and landing.
#include "character/actor.h"

enum {
    MOST_TURNS = 8
};

// A long move is taken in legs of this length (m), so that each gathers few triangles.
static const float LONGEST_LEG = 2;

// `left` is the share of the tick that is still to come.
static bool land(actor *self, const contact_set *touching, float left)
{
    footing found;
    vec3 heading = v_sub(self->velocity, self->state->carry);
    if (touching->count == 0 || !self->may_land ||
        !(tr_find_footing(self, touching, &found) ||
          (heading.y <= 0 && tr_find_kerb(self, touching, heading, &found)))) {
        return false;
    }
    vec3 carry = tr_ground_velocity(self, found.entity);
    vec3 own = v_sub(self->velocity, carry);
    float closing = -v_dot(own, found.surface);
    vec3 along = v_step(own, found.surface, closing);
    if (closing < -1e-4f || along.y > self->tuning->skim_speed || tr_runs_off(self, &found)) {
        return false;
    }
    float to_come = v_dot(v_sub(self->old_velocity, self->velocity), found.surface) * left;
    self->news->landed_on = found.entity;
    self->news->landing_speed = maxf(closing - to_come, 0);
    // Only the friction model turns a fall onto a slope into speed down it.
    if (self->tuning->ground_model == TREAD_GROUND_FRICTION) {
        self->velocity = v_add(along, carry);
    }
    tr_stand(self, touching, found);
    return true;
}

// The round foot would make a ramp of a lip, and turn speed into height. So it rises over a kerb as
// it would on foot, and meets a higher lip as it would a wall.
// `*onward` is a move of which the contacts leave what the next leg should be.
static vec3 slide(actor *self, const contact_set *touching, vec3 wanted, vec3 velocity,
                  vec3 *onward)
{
    plane planes[MOST_PLANES];
    const capsule_contact *contacts[MOST_PLANES];
    uint32_t count = 0;
    for (const capsule_contact *each = touching->at; each < touching->at + touching->count;
         each++) {
        float into = -v_dot(level_part(wanted), each->normal);
        bool meets_lip = self->may_land && into > 0 && tr_is_lip(self, each);
        if (meets_lip && tr_is_kerb(self, each)) {
            wanted.y = maxf(wanted.y, (into + least_move(each)) / each->normal.y);
            wanted = v_scale(wanted, minf(maxf(each->point.y, v_length(*onward)) / wanted.y, 1));
            continue;
        }
        contacts[count] = each;
        planes[count++] = (plane){each->normal, least_move(each)};
        if (meets_lip) {
            contacts[count] = each;
            planes[count++] = (plane){v_normalize(level_part(each->normal), VEC3_ZERO), 0};
        }
    }
    allowed move = tr_slide_along(wanted, planes, count);
    if (move.binding != 0) {
        tr_run_into(self, velocity, contacts, planes, count);
        for (uint32_t i = 0; i < count; i++) {
            planes[i].offset = 0;
        }
        *onward = tr_slide_along(*onward, planes, count).point;
    }
    return move.point;
}

// At each turn it is the move and the velocity that it came with that are fitted to what it touches
// there. Passing them on from wall to wall would swing it to and fro in a wide corner.
// `*move` becomes what the next leg should be. Returns the share that is left on landing.
static float fly_leg(actor *self, vec3 *move, float legs_left, float legs)
{
    const vec3 wanted = *move;
    const vec3 velocity = self->velocity;
    float left = 1;
    for (uint32_t turn = 0; turn < MOST_TURNS && left > 0; turn++) {
        contact_set touching;
        feel_around(self, &touching);
        // A floor that shoved it has got here first, and it may be about to outrun that.
        bool outruns = v_dot(wanted, self->shove) > GAP_NOISE * v_length(self->shove);
        if (!outruns && land(self, &touching, (legs_left - 1 + left) / legs)) {
            return left;
        }
        vec3 ahead = v_scale(wanted, left);
        if (touching.count > 0) {
            *move = wanted;
            ahead = slide(self, &touching, ahead, velocity, move);
        }
        left *= 1 - advance(self, ahead);
    }
    return 0;
}

static void reach_for_ground(actor *self)
{
    dvec3 above = self->feet;
    float reach = self->state->control.external ? 0 : self->tuning->landing_reach;
    if (reach > 0 && advance(self, (vec3){0, -reach, 0}) == 1) {
        self->feet = above;
        return;
    }
    contact_set touching;
    feel_around(self, &touching);
    if (!land(self, &touching, 0)) {
        self->feet = above;
    }
}

vec3 tr_fly(actor *self, vec3 move)
{
    uint32_t legs = (uint32_t)(v_length(move) / LONGEST_LEG) + 1;
    vec3 each = v_scale(move, 1 / (float)legs);
    for (uint32_t to_go = legs; to_go > 0; to_go--) {
        float left = fly_leg(self, &each, (float)to_go, (float)legs);
        if (is_grounded(self)) {
            return v_scale(each, (float)(to_go - 1) + left);
        }
    }
    if (self->may_land) {
        reach_for_ground(self);
    }
    return VEC3_ZERO;
}
