// Moving walkers between their rows and their lanes.
#include "walker/block.h"

#include "walker/gait.h"

#include <string.h>

// Less time in the air (s) than this is a bump, not a landing.
static const float LANDING_TIME = 0.2f;

// The height of a plane that no strut can reach (m).
static const float NO_GROUND = 1e6f;

static const float LN_2 = 0.69314718f;

static decays decays_of(const tick *now, const tread_walker_tuning *tuning)
{
    return (decays){tread_exp(-LN_2 * now->seconds / tuning->blocked_half_life),
                    tread_exp(-now->seconds / tuning->turn_response),
                    tread_exp(-now->substep_seconds / tuning->shove_time),
                    tread_exp(-now->substep_seconds / tuning->gyro_time),
                    tread_exp(-now->substep_seconds / tuning->upright_time)};
}

static vec3 packed(flat_motion motion)
{
    return (vec3){motion.velocity.x, -motion.turn, motion.velocity.z};
}

static void load_struts(walker_block *block, uint32_t lane)
{
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        const footing *found = &block->footings[lane][i];
        strut_block *struts = &block->struts[i];
        block_set(&struts->normal, lane, found->normal);
        block_set(&struts->ground_velocity, lane, found->velocity);
        struts->height[lane] = found->ground != 0 ? -v_dot(found->normal, found->stop) : NO_GROUND;
        struts->on_body |= found->lane != NONE ? 1u << lane : 0;
        block->on_body |= struts->on_body;
    }
}

static void note_footing(const control *self)
{
    const underfoot *under = &self->under;
    walker *state = self->state;
    member *own = self->moving->member;
    if (under->grips && state->air_time >= LANDING_TIME) {
        vec3 ground_velocity = v_step(state->carry.velocity, VEC3_UP, under->lift);
        vec3 closing = v_sub(ground_velocity, self->moving->ref.collider->velocity);
        own->news |= WALKER_LANDED;
        own->landing_speed = maxf(v_dot(closing, under->normal), 0);
    }
    if (under->ground != 0 && id_kind(under->ground) != TREAD_KIND_PLACEMENT) {
        own->news |= WALKER_ON_BODY;
    }
    state->air_time = under->grips ? 0 : minf(state->air_time + self->seconds, MAX_AIR_TIME);
}

static void load_walker(const batch *walkers, uint32_t lane)
{
    walker_block *block = walkers->memory;
    const tick *now = walkers->group->tick;
    mover *moving = &walkers->movers[lane];
    control self = {.bodies = walkers->group,
                    .moving = moving,
                    .state = moving->ref.state,
                    .tuning = block->tuning,
                    .model = walker_model_of(&moving->ref),
                    .keep = &block->keep,
                    .seconds = now->seconds,
                    .heading = heading_from_back(moving->axes.z),
                    .back = v_normalize(level_part(moving->axes.z), (vec3){0, 0, 1})};
    intent wish = tr_walker_decide(&self, block->footings[lane]);
    note_footing(&self);

    load_struts(block, lane);
    block->sag[lane] = self.model->sag - crouch_drop(self.state, self.tuning);
    block->grips[lane] = self.under.grips;
    block->hold[lane] = tr_walker_is_braced(&self) ? self.tuning->anchor_hold : 0;
    block_set(&block->slope, lane, self.state->slope);
    block_set(&block->balance, lane, self.under.balance);
    block_set(&block->asked, lane, packed(wish.last));
    block_set(&block->next, lane, packed(wish.start));
    block_set(&block->change, lane,
              v_scale(v_sub(packed(wish.end), packed(wish.start)), 1 / (float)now->substeps));
}

void tr_walker_prepare(const batch *walkers)
{
    const tick *now = walkers->group->tick;
    walker_block *block = walkers->memory;
    memset(block, 0, offsetof(walker_block, footings));
    block->tuning = tuning_of(now->world, walkers->movers->ref.body);
    block->keep = decays_of(now, block->tuning);
    for (uint32_t lane = 0; lane < walkers->count; lane++) {
        load_walker(walkers, lane);
    }
}

void tr_walker_push_ground(const batch *walkers, const vec3_block *driven)
{
    const walker_block *block = walkers->memory;
    float seconds = walkers->group->tick->substep_seconds;
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        for (uint32_t bits = block->struts[i].on_body; bits != 0; bits &= bits - 1) {
            uint32_t lane = lowest_bit(bits);
            const mover *moving = &walkers->movers[lane];
            const footing *found = &block->footings[lane][i];
            float lift = block->struts[i].lift[lane];
            if (lift > 0) {
                vec3 change = v_step(v_scale(block_get(driven, lane), 1.0f / (float)STRUT_COUNT),
                                     found->normal, lift * seconds);
                tr_footing_push(walkers->group, moving, found,
                                v_scale(change, -moving->ref.model->mass));
            }
        }
    }
}

static void store_walker(const batch *walkers, uint32_t lane)
{
    const walker_block *block = walkers->memory;
    mover *moving = &walkers->movers[lane];
    walker *state = moving->ref.state;
    float lift = 0;
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        lift += block->struts[i].lift[lane];
    }
    state->load = minf(lift * moving->ref.model->mass, MAX_LEG_LOAD);
    state->propped = moving->grounded;
    moving->grounded |= block->grips[lane] > 0;

    if (block->grips[lane] > 0) {
        gait going =
            gait_on_ground(&moving->ref, block->tuning, block_get(&walkers->motion->velocity, lane),
                           v_dot(block_get(&walkers->motion->spin, lane), moving->axes.y));
        if (tr_gait_advance(&state->gait, &going, walkers->group->tick->seconds)) {
            moving->member->news |= WALKER_STEPPED;
        }
    }
    moving->restless |=
        state->gait.stepping || state->command.turn != 0 || !v_is_zero(state->command.velocity);
}

void tr_walker_finish(const batch *walkers)
{
    for (uint32_t lane = 0; lane < walkers->count; lane++) {
        store_walker(walkers, lane);
    }
}
