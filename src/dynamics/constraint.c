// Gives a manifold a lane in the solver, and starts it from what it needed last tick.
#include "dynamics/collide.h"
#include "dynamics/contact_block.h"
#include "world/contacts.h"

#include <string.h>

// Points within this distance (m) of the deepest share in placing the centre of friction.
static const float BEARING_DEPTH = 0.005f;

// The cosine of the widest turn of a normal over which last tick's impulses still help.
static const float SAME_CONTACT = 0.9f;

static vec3 center_of_friction(const manifold *found)
{
    float deepest = tr_manifold_gap(found);
    vec3 sum = VEC3_ZERO;
    float count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->points[i].gap <= deepest + BEARING_DEPTH) {
            sum = v_add(sum, found->points[i].point);
            count++;
        }
    }
    return v_scale(sum, 1 / maxf(count, 1));
}

// Each old contact serves only once, or the sum of their impulses could grow from tick to tick.
static const contact *recall(const tread_world *world, mover *moving, const contact *fresh)
{
    contact_range range = contacts_of(world, id_slot(fresh->first));
    const contact *best = NULL;
    uint64_t best_bit = 0;
    float best_cosine = SAME_CONTACT;
    for (uint32_t i = 0; i < range.count; i++) {
        const contact *old = table_row(&world->tables[TABLE_CONTACTS], range.first + i);
        // Past 64, a body's contacts are with so many others that they seldom share a pair.
        uint64_t bit = i < 64 ? (uint64_t)1 << i : 0;
        if (old->first == fresh->first && old->second == fresh->second &&
            old->parts == fresh->parts && (moving->recalled & bit) == 0 &&
            v_dot(old->normal, fresh->normal) > best_cosine) {
            best_cosine = v_dot(old->normal, fresh->normal);
            best = old;
            best_bit = bit;
        }
    }
    moving->recalled |= best_bit;
    return best;
}

// Each old impulse goes to the nearest new point. So the sum is kept however the points change,
// as they do whenever a body slides across a seam.
static void warm_start(contact_block *c, uint32_t lane, const contact *now, const contact *old)
{
    for (const contact_point *was = old->points; was < old->points + old->point_count; was++) {
        if (!(was->impulse > 0)) {
            continue;
        }
        uint32_t nearest = 0;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < now->point_count; i++) {
            float distance = v_length_squared(v_sub(now->points[i].anchor, was->anchor));
            nearest = distance < least ? i : nearest;
            least = minf(distance, least);
        }
        c->points[nearest].row.impulse[lane] += was->impulse;
        c->was_pressed[lane] = 1;
    }
    for (uint32_t i = 0; i < 2; i++) {
        c->slides[i].impulse[lane] = v_dot(old->friction, block_get(&c->tangents[i], lane));
    }
    c->twist.impulse[lane] = old->twist;
}

// The block whose next lane the contact takes. `second` is NULL if it cannot be pushed.
static contact_block *block_for(group *bodies, mover *first, mover *second)
{
    uint32_t taken = first->colours | (second != NULL ? second->colours : 0);
    uint32_t colour = lowest_bit(~taken | 1u << SHARED_COLOUR);
    first->colours |= 1u << colour;
    if (second != NULL) {
        second->colours |= 1u << colour;
    }
    contact_list *list = &bodies->colours[colour];
    if (list->last == NULL || list->last->count == LANE_COUNT) {
        contact_block *fresh = &bodies->contact_blocks[bodies->contact_block_count++];
        memset(fresh, 0, sizeof *fresh);
        *(list->last != NULL ? &list->last->next : &list->first) = fresh;
        list->last = fresh;
    }
    return list->last;
}

static void set_side(side_block *side, uint32_t lane, const mover *moving)
{
    mat3 inverse_inertia = tr_mover_inverse_inertia(moving);
    side->lanes[lane] = moving->member->lane;
    side->inverse_mass[lane] = moving->inverse_mass;
    tensor_set(&side->inverse_inertia, lane, &inverse_inertia);
}

static void set_sides(const group *bodies, contact_block *c, uint32_t lane, const mover *moving,
                      const obstacle *other)
{
    set_side(&c->sides[0], lane, moving);
    if (other->lane != NONE) {
        set_side(&c->sides[1], lane, &bodies->movers[other->lane]);
    } else {
        c->sides[1].lanes[lane] = NONE;
        block_set(&c->surface_velocity, lane, other->velocity);
        block_set(&c->surface_spin, lane, other->spin);
    }
}

static void set_surface(const tread_world *world, contact_block *c, uint32_t lane,
                        const mover *moving, const obstacle *other, uint32_t material)
{
    const body_model *own = moving->ref.model;
    const body_model *second = other->piece == NULL ? other->ref.model : own;
    c->friction[lane] = sqrtf(own->friction * second->friction) *
                        world_material(world, material)->grip *
                        world_material(world, moving->ref.collider->material)->grip;
    c->bounce[lane] = maxf(own->bounce, second->bounce);
}

static void set_points(contact_block *c, uint32_t lane, const manifold *shape, vec3 center)
{
    vec3 tangent = v_perpendicular(shape->normal);
    block_set(&c->normal, lane, shape->normal);
    block_set(&c->tangents[0], lane, tangent);
    block_set(&c->tangents[1], lane, v_cross(shape->normal, tangent));
    block_set(&c->center, lane, center);
    c->point_count[lane] = (float)shape->count;
    c->most_points = maxu(shape->count, c->most_points);
    for (uint32_t i = 0; i < shape->count; i++) {
        block_set(&c->points[i].place, lane, shape->points[i].point);
        c->points[i].gap[lane] = shape->points[i].gap;
    }
}

void tr_contact_add(group *bodies, mover *moving, const obstacle *other, const touch *found)
{
    const tread_world *world = bodies->tick->world;
    const manifold *shape = &found->manifold;
    vec3 center = center_of_friction(shape);
    contact_record *record = &bodies->records[bodies->contact_count];
    *record = (contact_record){.memory = {.first = moving->ref.collider->id,
                                          .second = other->collider->id,
                                          .parts = found->parts,
                                          .normal = shape->normal,
                                          .point_count = shape->count},
                               .point = d_offset(moving->center, v_add(center, shape->advance)),
                               .material = found->material};
    for (uint32_t i = 0; i < shape->count; i++) {
        record->memory.points[i].anchor =
            v_limit(m_unapply(&moving->axes, shape->points[i].point), 1e5f);
    }

    contact_block *c =
        block_for(bodies, moving, other->lane != NONE ? &bodies->movers[other->lane] : NULL);
    uint32_t lane = c->count++;
    c->records[lane] = bodies->contact_count++;
    set_sides(bodies, c, lane, moving, other);
    set_surface(world, c, lane, moving, other, found->material);
    set_points(c, lane, shape, center);
    block_set(&c->to_second, lane, v_add(d_relative(moving->center, other->pivot), shape->advance));
    const contact *old = recall(world, moving, &record->memory);
    if (old != NULL) {
        warm_start(c, lane, &record->memory, old);
    }
}
