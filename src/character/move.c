// The slide-and-step move, for the controller and for the game.
#include "base/error.h"
#include "base/fields.h"
#include "base/memory.h"
#include "character/actor.h"

// It may land and then walk off an edge, or the reverse, within one move.
void tr_slide_and_step(actor *self, vec3 move)
{
    for (uint32_t part = 0; part < 3 && (part == 0 || !v_is_zero(move)); part++) {
        move = is_grounded(self) ? tr_walk(self, level_part(move)) : tr_fly(self, move);
    }
}

typedef struct move_data {
    vec3 displacement;
} move_data;

#define HOLDER move_data
static const tread_field MOVE_FIELDS[] = {
    VECTOR_FIELD(displacement, "m", LONGEST_MOVE, "how far to go"),
};
static const tread_table MOVE_TABLE = FIELD_TABLE("move_character", MOVE_FIELDS);
#undef HOLDER

static bool ground_is_there(const actor *self)
{
    const collider *ground = find_entity(self->now->world, self->state->ground.entity);
    return ground != NULL && ground->enabled;
}

static void move_at_once(actor *self, vec3 displacement)
{
    character *state = self->state;
    vec3 nudge;
    if (state->placed) {
        tr_settle(self);
    }
    if (displacement.y > 0 || !ground_is_there(self)) {
        state->ground = NO_FOOTING;
    }
    tr_actor_look_around(self, v_length(displacement));
    const vec3 velocity = self->velocity;
    const tread_id old_ground = state->ground.entity;
    self->velocity = v_step(state->carry, displacement, 1 / self->now->seconds);
    if (tr_leave_overlap(self, &nudge)) {
        tr_slide_and_step(self, displacement);
    }
    if (is_grounded(self) && state->ground.entity != old_ground) {
        state->carry = tr_ground_velocity(self, state->ground.entity);
    }
    if (state->mode <= TREAD_MODE_AIR) {
        state->mode = is_grounded(self) ? TREAD_MODE_WALK : TREAD_MODE_AIR;
    }
    self->velocity = velocity;
    tr_actor_store(self);
}

static tread_status move_character(tread_world *world, command *order, tread_error *error)
{
    uint32_t slot_index = id_slot(order->target);
    body_ref ref = character_at(world, slot_index);
    if (ref.body->proxy || !ref.collider->enabled) {
        return tr_fail(error, TREAD_WRONG_KIND, "id %llu is %s, and cannot be moved like this",
                       (unsigned long long)order->target,
                       ref.body->proxy ? "a proxy" : "switched off");
    }
    tick now = tr_tick(world, true);
    character_news unheard = {0};
    actor self;
    tr_wake_around(world, slot_index);
    tr_actor_load(&self, &now, slot_index, world->scratch, &unheard);
    self.has_company = true;
    dvec3 start = self.feet;
    move_at_once(&self, ((const move_data *)order->data)->displacement);
    tr_update_bounds(world, slot_index);
    tr_wake_around(world, slot_index);

    if (order->outcome != NULL) {
        *(tread_move_result *)order->outcome =
            (tread_move_result){.obstacle = self.obstacle != NULL ? self.obstacle->id : 0,
                                .normal = self.obstacle_normal,
                                .moved = d_relative(ref.collider->position, start),
                                .grounded = is_grounded(&self)};
    }
    return TREAD_OK;
}

const command_type tr_move_character = {"move_character", KIND_BIT(TREAD_KIND_CHARACTER), OWN_DATA,
                                        &MOVE_TABLE, move_character};

tread_status tread_character_move(tread_world *world, tread_id id, tread_vec3 displacement,
                                  tread_move_result *result, size_t size, tread_error *error)
{
    tread_move_result whole = {0};
    command order = {.type = &tr_move_character,
                     .target = id,
                     .data = &(move_data){displacement},
                     .outcome = &whole};
    TRY(tr_submit(world, &order, error));
    if (result != NULL) {
        tr_copy_out(result, size, &whole, sizeof whole);
    }
    return TREAD_OK;
}
