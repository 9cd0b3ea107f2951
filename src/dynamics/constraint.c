// Turns a manifold into a constraint, and starts it from what it needed last tick.
#include "dynamics/solver.h"
#include "world/contacts.h"

// Points within this distance (m) of the deepest share in placing the centre of friction.
static const float BEARING_DEPTH = 0.005f;

// The cosine of the widest turn of a normal over which last tick's impulses still help.
static const float SAME_CONTACT = 0.9f;

// What every row of one constraint needs.
typedef struct pair {
    const obstacle *other;
    float inverse_mass;
    mat3 inverse_inertia[2];
    vec3 to_second; // added to a lever on the first body, it gives the lever on the second
} pair;

static constraint_row make_row(const pair *sides, vec3 arm_first, vec3 arm_second, vec3 direction)
{
    constraint_row row = {.arm = {arm_first, arm_second}};
    float response = sides->inverse_mass * v_length_squared(direction);
    for (uint32_t side = 0; side < 2; side++) {
        row.turn[side] = m_apply(&sides->inverse_inertia[side], row.arm[side]);
        response += v_dot(row.arm[side], row.turn[side]);
    }
    row.mass = response > 0 ? 1 / response : 0;
    return row;
}

static constraint_row push_row(const pair *sides, vec3 point, vec3 direction)
{
    vec3 lever = v_add(point, sides->to_second);
    constraint_row row =
        make_row(sides, v_cross(point, direction), v_cross(lever, direction), direction);
    if (sides->other->lane == NONE) {
        row.surface_speed = v_dot(velocity_at_lever(sides->other, lever), direction);
    }
    return row;
}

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

// A body that is wedged in the level is pushed from both sides, ever harder. Were that stress kept,
// it would fire the body off as soon as one side let go. So deep in an overlap, a point keeps no
// more than would change its speed by this much (m/s) in a substep.
static float share_to_keep(const constraint *fresh)
{
    const float most_change = 0.5f;
    float share = 1;
    for (const constraint_point *point = fresh->points; point < fresh->points + fresh->point_count;
         point++) {
        float most = point->row.mass * most_change;
        if (point->gap < -CONTACT_MARGIN && point->row.impulse > most) {
            share = minf(most / point->row.impulse, share);
        }
    }
    return share;
}

// Each old impulse goes to the nearest new point. So the sum is kept however the points change,
// as they do whenever a body slides across a seam.
static void warm_start(constraint *fresh, const contact *now, const contact *old)
{
    for (const contact_point *was = old->points; was < old->points + old->point_count; was++) {
        uint32_t nearest = 0;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < now->point_count; i++) {
            float distance = v_length_squared(v_sub(now->points[i].anchor, was->anchor));
            nearest = distance < least ? i : nearest;
            least = minf(distance, least);
        }
        fresh->points[nearest].row.impulse += maxf(was->impulse, 0);
        fresh->was_pressed |= was->impulse > 0;
    }
    float share = share_to_keep(fresh);
    for (uint32_t i = 0; i < fresh->point_count; i++) {
        fresh->points[i].row.impulse *= share;
    }
    for (uint32_t i = 0; i < 2; i++) {
        fresh->slides[i].impulse = share * v_dot(old->friction, fresh->tangents[i]);
    }
    fresh->twist.impulse = share * old->twist;
}

static void set_surface(const tread_world *world, const mover *moving, const obstacle *other,
                        uint32_t material, constraint *fresh)
{
    const body_model *own = moving->ref.model;
    const body_model *second = other->piece == NULL ? other->ref.model : own;
    fresh->friction = sqrtf(own->friction * second->friction) *
                      world_material(world, material)->grip *
                      world_material(world, moving->ref.collider->material)->grip;
    fresh->bounce = maxf(own->bounce, second->bounce);
}

void tr_contact_add(group *bodies, mover *moving, const obstacle *other, const touch *found)
{
    const tread_world *world = bodies->tick->world;
    const manifold *shape = &found->manifold;
    const collider *own = moving->ref.collider;
    const mover *second = other->lane != NONE ? &bodies->movers[other->lane] : NULL;
    constraint *fresh = &bodies->constraints[bodies->contact_count];
    contact_record *record = &bodies->records[bodies->contact_count++];

    *fresh = (constraint){
        .lanes = {moving->member->lane, other->lane},
        .inverse_mass = {moving->inverse_mass, second != NULL ? second->inverse_mass : 0},
        .normal = shape->normal,
        .tangents = {v_perpendicular(shape->normal)},
        .point_count = shape->count,
        .center = center_of_friction(shape)};
    fresh->tangents[1] = v_cross(shape->normal, fresh->tangents[0]);
    set_surface(world, moving, other, found->material, fresh);
    *record =
        (contact_record){.memory = {.first = own->id,
                                    .second = other->collider->id,
                                    .parts = found->parts,
                                    .normal = shape->normal,
                                    .point_count = shape->count},
                         .point = d_offset(moving->center, v_add(fresh->center, shape->advance)),
                         .material = found->material};

    pair sides = {other,
                  fresh->inverse_mass[0] + fresh->inverse_mass[1],
                  {tr_mover_inverse_inertia(moving),
                   second != NULL ? tr_mover_inverse_inertia(second) : m_diagonal(VEC3_ZERO)},
                  v_add(d_relative(moving->center, other->pivot), shape->advance)};
    for (uint32_t i = 0; i < shape->count; i++) {
        vec3 point = shape->points[i].point;
        constraint_row row = push_row(&sides, point, shape->normal);
        float opening = v_dot(v_sub(own->velocity, other->velocity), shape->normal) +
                        v_dot(own->spin, row.arm[0]) - v_dot(other->spin, row.arm[1]);
        fresh->points[i] = (constraint_point){row, shape->points[i].gap, -opening,
                                              v_length(v_sub(point, fresh->center)), 0};
        record->memory.points[i].anchor = v_limit(m_unapply(&moving->axes, point), 1e5f);
    }
    for (uint32_t i = 0; i < 2; i++) {
        fresh->slides[i] = push_row(&sides, fresh->center, fresh->tangents[i]);
    }
    fresh->twist = make_row(&sides, shape->normal, shape->normal, VEC3_ZERO);
    fresh->twist.surface_speed = second == NULL ? v_dot(other->spin, shape->normal) : 0;

    const contact *old = recall(world, moving, &record->memory);
    if (old != NULL) {
        warm_start(fresh, &record->memory, old);
    }
}
