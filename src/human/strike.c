// Bodies that run into humans. Neither is deflected: what follows is up to the game, or to damage.
#include "geometry/distance.h"
#include "human/human.h"

typedef struct encounter {
    const body_ref *ref;
    human_volume volume;
    vec3 center; // the body's, from the human's position
    vec3 travel; // the body's in this tick, relative to the human
    float seconds;
} encounter;

static bool touched_before(const encounter *met)
{
    const collider *entity = met->ref->collider;
    quat back = tr_quat_from_turn(v_scale(entity->spin, -met->seconds));
    mat3 axes = m_from_quat(q_multiply(back, entity->rotation));
    for (uint32_t i = 0; i < met->ref->model->part_count; i++) {
        convex part;
        tr_convex_transform(&met->ref->model->parts[i], &axes, v_sub(met->center, met->travel),
                            &part);
        closest near = tr_closest(volume_cloud(&met->volume), VEC3_ZERO, convex_cloud(&part));
        if (near.cores_touch || near.gap <= 0) {
            return true;
        }
    }
    return false;
}

// The hit's normal points at the body.
static bool find_strike(const encounter *met, sweep_hit *first)
{
    mat3 axes = m_from_quat(met->ref->collider->rotation);
    *first = (sweep_hit){.distance = FLT_MAX};
    for (uint32_t i = 0; i < met->ref->model->part_count; i++) {
        convex part;
        tr_convex_transform(&met->ref->model->parts[i], &axes, v_sub(met->center, met->travel),
                            &part);
        sweep_hit hit;
        if (tr_sweep(convex_cloud(&part), v_normalize(met->travel, VEC3_UP), v_length(met->travel),
                     volume_cloud(&met->volume), &hit) &&
            hit.distance < first->distance) {
            *first = hit;
        }
    }
    return first->distance != FLT_MAX && !touched_before(met);
}

static void meet(tread_world *world, const body_ref *ref, vec3 travel, const human *row)
{
    // No part of a human is further than this (m) from its feet.
    const float tallest = 2 * WIDEST_HUMAN;
    encounter met = {.ref = ref,
                     .center = d_relative(center_of_mass(ref), human_position(world, row)),
                     .seconds = tick_seconds(world)};
    if (v_length(met.center) > ref->model->reach + v_length(travel) + tallest) {
        return;
    }
    collider victim = tr_human_collider(world, row);
    met.volume = tr_human_volume(world, row, victim.rotation);
    met.travel = v_step(travel, victim.velocity, -met.seconds);
    sweep_hit hit;
    if (!layers_meet(ref->collider, &victim) || !find_strike(&met, &hit)) {
        return;
    }
    vec3 swing = v_cross(ref->collider->spin, v_sub(hit.point, met.center));
    float speed = -v_dot(v_step(swing, met.travel, 1 / met.seconds), hit.normal);
    if (speed >= world_settings(world)->hit_speed) {
        tr_raise(world, (tread_event){.type = TREAD_EVENT_HIT,
                                      .entity = ref->body->id,
                                      .other = row->id,
                                      .point = d_offset(victim.position, hit.point),
                                      .speed = speed,
                                      .normal = hit.normal,
                                      .material = victim.material});
    }
}

void tr_humans_report_strikes(tread_world *world, const tick_plan *plan)
{
    const table *bodies = &world->tables[TABLE_BODIES];
    uint32_t humans = human_table(world)->count;
    for (uint32_t i = 0; i < bodies->count && humans > 0; i++) {
        uint32_t slot_index = id_slot(table_owner(bodies, i));
        if (v_is_zero(plan->travel[i]) || !tree_holds(&world->trees[TREE_BODIES], slot_index)) {
            continue;
        }
        body_ref ref = body_at(world, slot_index);
        box3 box =
            box_sweep(tree_box(&world->trees[TREE_BODIES], slot_index), v_negate(plan->travel[i]));
        uint32_t count = tr_crowd_list(world, box, plan->human_keys, plan->human_keys + humans);
        for (uint32_t j = 0; j < count; j++) {
            meet(world, &ref, plan->travel[i], human_at(world, (uint32_t)plan->human_keys[j]));
        }
    }
}
