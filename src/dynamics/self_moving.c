// Between the solver's bodies and those that move themselves.
#include "dynamics/dynamics.h"

void tr_settle_the_rest(const tick *now, uint32_t only_slot)
{
    for (uint32_t kind = TREAD_KIND_PROP; kind < BODY_KINDS_END; kind++) {
        const kind_def *def = now->world->engine->kinds[kind];
        if (def->settle != NULL) {
            def->settle(now, only_slot);
        }
    }
}

void tr_move_the_rest(const tick *now, const tick_plan *plan, uint32_t only_slot)
{
    for (uint32_t kind = TREAD_KIND_PROP; kind < BODY_KINDS_END; kind++) {
        const kind_def *def = now->world->engine->kinds[kind];
        if (def->move != NULL) {
            def->move(now, plan, only_slot);
        }
    }
}

void tr_push_body(tread_world *world, const body_ref *ref, tread_id by, vec3 lever, vec3 impulse)
{
    collider *entity = ref->collider;
    vec3 twist = v_cross(lever, impulse);
    if (ref->body->proxy) {
        tr_raise_pushed(world, ref, by, impulse, twist);
    }
    if (is_kinematic(ref->body)) {
        return;
    }
    float mass = felt_mass(ref);
    vec3 turn = m_apply(&ref->model->inverse_inertia, q_unrotate(entity->rotation, twist));
    entity->velocity = v_limit(v_step(entity->velocity, impulse, 1 / mass), TREAD_MAX_SPEED);
    entity->spin =
        v_limit(v_step(entity->spin, q_rotate(entity->rotation, turn), ref->model->mass / mass),
                TREAD_MAX_SPIN);
    // The solver decides whether this keeps it awake: a steady weight does not.
    ref->body->rest_time = ref->body->asleep ? 0 : ref->body->rest_time;
    ref->body->asleep = false;
    tr_update_bounds(world, id_slot(entity->id));
}

void tr_wake_leaning(tread_world *world, const body_ref *ref)
{
    const box_tree *tree = &world->trees[TREE_BODIES];
    tree_search search;
    search_begin(&search, tree, tree_box(tree, id_slot(ref->body->id)));
    for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
        body_ref other = body_at(world, found);
        vec3 velocity;
        if (other.body->asleep && layers_meet(ref->collider, other.collider) &&
            kind_of(world, ref->body->id)->stops(ref, &other, &velocity)) {
            wake(other.body);
        }
    }
}
