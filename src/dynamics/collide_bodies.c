// Contacts within an island.
#include "dynamics/collide.h"
#include "dynamics/plan.h"

static bool spheres_can_meet(const convex *own, vec3 other_center, float other_reach, vec3 motion,
                             float margin)
{
    float reach = own->reach + other_reach + v_length(motion) + margin;
    return v_length_squared(v_sub(other_center, own->center)) <= square(reach);
}

static void turn_manifold(manifold *found, const mat3 *axes)
{
    found->normal = m_apply(axes, found->normal);
    found->advance = m_apply(axes, found->advance);
    for (uint32_t i = 0; i < found->count; i++) {
        found->points[i].point = m_apply(axes, found->points[i].point);
    }
}

static uint32_t parts_that_meet(const body_ref *own, const body_ref *other)
{
    return other->model->mass < own->model->mass ? own->model->part_count
                                                 : own->model->firm_part_count;
}

// The work is done in the mover's own axes, where its parts already are.
static void collide_pair(group *bodies, mover *moving, const obstacle *other, uint32_t limit)
{
    const tick *now = bodies->tick;
    const collider *own = moving->ref.collider;
    const body_model *model = moving->ref.model;
    mat3 rotation = m_from_quat(q_multiply(q_conjugate(own->rotation), other->collider->rotation));
    vec3 offset = m_unapply(&moving->axes, d_relative(other->pivot, moving->center));
    vec3 motion =
        m_unapply(&moving->axes, v_scale(v_sub(own->velocity, other->velocity), now->seconds));
    float margin = CONTACT_MARGIN + swing_margin(now, own->spin, model) +
                   swing_margin(now, other->spin, other->ref.model);
    box3 swept = box_sweep(box_grow(model->solid_bounds, margin), motion);
    mat3 back = m_transpose(&rotation);
    if (!box_overlaps(swept, box_transform(other->ref.model->solid_bounds, &rotation, offset)) ||
        !box_overlaps(box_transform(swept, &back, m_unapply(&rotation, v_negate(offset))),
                      other->ref.model->solid_bounds)) {
        return;
    }

    uint32_t own_parts = parts_that_meet(&moving->ref, &other->ref);
    uint32_t other_parts = parts_that_meet(&other->ref, &moving->ref);
    for (uint32_t second = 0; second < other_parts; second++) {
        convex placed;
        tr_convex_transform(&other->ref.model->parts[second], &rotation, offset, &placed);
        for (uint32_t first = 0; first < own_parts; first++) {
            touch found = {.parts = first * TREAD_MAX_PARTS + second,
                           .material = other->collider->material};
            if (!spheres_can_meet(&model->parts[first], placed.center, placed.reach, motion,
                                  margin) ||
                !tr_collide(&model->parts[first], &placed, motion, margin, &found.manifold)) {
                continue;
            }
            if (bodies->contact_count < limit) {
                turn_manifold(&found.manifold, &moving->axes);
                tr_contact_add(bodies, moving, other, &found);
            } else {
                bodies->dropped_contacts++;
            }
        }
    }
}

// The level comes first and has a share of its own, so that running out of contacts in a heap
// never drops a body through the floor.
void tr_island_collide(group *bodies, island whole)
{
    const member *members = bodies->plan->members + whole.first;
    uint32_t per_body = world_settings(bodies->tick->world)->contacts_per_body;
    uint32_t limit = bodies->contact_count + whole.count * per_body;
    for (uint32_t i = 0; i < whole.count; i++) {
        mover *moving = &bodies->movers[members[i].lane];
        if (!moving->ref.body->proxy) {
            tr_collide_with_level(bodies, moving, per_body);
        }
    }
    for (uint32_t i = 0; i < whole.count; i++) {
        mover *moving = &bodies->movers[members[i].lane];
        for (uint32_t index = 0; index < members[i].neighbour_count; index++) {
            // Two members make one pair, which the lower slot collides.
            const neighbour *near = neighbour_of(bodies->plan, moving, index);
            if (near->member == NONE || near->slot > members[i].slot) {
                obstacle other;
                tr_neighbour(bodies, moving, index, &other);
                collide_pair(bodies, moving, &other, limit);
            }
        }
    }
}
