// Moving a character between its rows and the actor that works on it.
#include "character/actor.h"

#include <tread/query.h>

void tr_actor_set_stance(actor *self, bool crouched)
{
    self->ref.body->second_shape = crouched;
    self->ref = character_at(self->now->world, id_slot(self->state->id));
    self->model = (const character_model *)self->ref.model;
    float radius = self->model->radius;
    self->shape = (upright){{0, radius, 0}, self->model->height - 2 * radius, radius};
}

void tr_actor_load(actor *self, const tick *now, uint32_t slot_index, patch *near,
                   character_news *news)
{
    body_ref ref = character_at(now->world, slot_index);
    *self = (actor){.now = now,
                    .ref = ref,
                    .state = ref.state,
                    .tuning = tuning_of(now->world, ref.body),
                    .near = near,
                    .news = news,
                    .pushes = !now->alone,
                    .may_land = true,
                    .feet = ref.collider->position,
                    .velocity = ref.collider->velocity,
                    .old_velocity = ref.collider->velocity};
    self->push_left = self->tuning->push_force * now->seconds;
    tr_actor_set_stance(self, ref.body->second_shape);
}

void tr_actor_look_around(actor *self, float travel)
{
    float radius = self->shape.radius;
    box3 room = box_grow(upright_bounds(self->shape), minf(travel, radius) + 4 * TOUCHING);
    room.min.y -= is_grounded(self) ? self->tuning->step_height + radius / 2 : 0;
    tr_patch_begin(self->near, self->now->world, &self->ref,
                   (patch_filter){.sorts = ANY_SORT, .has_bodies = self->has_company}, room);
}

void tr_actor_store(actor *self)
{
    character *state = self->state;
    collider *entity = self->ref.collider;
    entity->position = keep_in_world(d_add(self->feet, (dvec3){0, 0, 0}));
    entity->velocity = plain(v_limit(self->velocity, TREAD_MAX_SPEED));
    entity->spin = VEC3_ZERO;
    self->ref.body->grounded = is_grounded(self);

    footing *ground = &state->ground;
    state->anchor = (dvec3){0, 0, 0};
    if (find_entity(self->now->world, carrier_of(state)) != NULL) {
        dvec3 anchor = place_in(collider_at(self->now->world, id_slot(carrier_of(state))),
                                d_offset(entity->position, self->shape.base));
        state->anchor = d_add(state->anchor, anchor);
    }
    ground->point = plain(ground->point);
    ground->surface = plain(ground->surface);
    if (is_holding(state)) {
        hold *held = &state->held;
        *held =
            (hold){held->feature,      held->frame,       held->along + 0.0f, held->across + 0.0f,
                   held->speed + 0.0f, held->turn + 0.0f, plain(held->out),   plain(held->edge),
                   plain(held->way),   held->by_grab,     held->reversed,     0};
    }
    state->carry = plain(v_limit(state->carry, TREAD_MAX_SPEED));
    state->lift = clampf(state->lift, -LONGEST_MOVE, LONGEST_MOVE) + 0.0f;
}

vec3 tr_velocity_at(const actor *self, const collider *entity, vec3 point)
{
    if (v_is_zero(entity->spin)) {
        return entity->velocity;
    }
    dvec3 pivot = entity->position;
    if (id_kind(entity->id) != TREAD_KIND_PLACEMENT) {
        body_ref ref = body_at(self->now->world, id_slot(entity->id));
        pivot = center_of_mass(&ref);
    }
    vec3 lever = v_add(d_relative(self->feet, pivot), point);
    return v_limit(v_add(entity->velocity, v_cross(entity->spin, lever)), TREAD_MAX_SPEED);
}

vec3 tr_ground_velocity(const actor *self, tread_id ground)
{
    return tr_velocity_at(self, collider_at(self->now->world, id_slot(ground)), VEC3_ZERO);
}

uint32_t tr_contact_material(const actor *self, const capsule_contact *found)
{
    const tread_world *world = self->now->world;
    return found->triangle == TREAD_NO_TRIANGLE
               ? found->entity->material
               : material_at(world, found->entity, piece_at(world, id_slot(found->entity->id)),
                             found->triangle);
}
